package main

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

// written runs a command that takes -o, and returns the file and the warnings.
func written(t *testing.T, name string, args ...string) (path, warnings string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	path = filepath.Join(t.TempDir(), name)
	if code := execute(append(args, "-o", path), &stdout, &stderr); code != 0 {
		t.Fatalf("exit %d: %s", code, &stderr)
	}
	return path, stderr.String()
}

func TestLLaVA3DProtocol(t *testing.T) {
	const dir = "../../testdata/cases/llava3d-protocol/"
	got := scoreJSON(t, dir+"q.json", dir+"a.jsonl", "--protocol", "llava-3d", "--meteor-data", "off").Metrics
	for _, key := range []string{"em", "em_refined", "rouge_l"} {
		if got[key].Value != 100 {
			t.Errorf("%s is %v", key, got[key].Value)
		}
	}
}

func TestSQA3DScoresAsItsCopy(t *testing.T) {
	source := testenv.File(t, "v1_balanced_questions_val_scannetv2.json", `{"questions":[
		{"question_id":1,"scene_id":"scene9000_00","situation":"I sit.","question":"Which way is the crib?"},
		{"question_id":2,"scene_id":"scene9001_00","situation":"I stand.","question":"How many easels are behind me?"}]}`)
	if err := os.WriteFile(strings.Replace(source, "_questions_", "_sqa_annotations_", 1), []byte(`{"annotations":[
		{"question_id":1,"scene_id":"scene9000_00","answers":[{"answer":"right"}]},
		{"question_id":2,"scene_id":"scene9001_00","answers":[{"answer":"2"}]}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	answers := testenv.File(t, "a.jsonl", `{"question_id":1,"text":"Right."}`+"\n"+`{"question_id":2,"text":"2"}`)
	copied, _ := written(t, "probes.jsonl", "probe", "qa", "--qa", source)
	text, err := os.ReadFile(copied)
	if err != nil {
		t.Fatal(err)
	}
	released := testenv.File(t, "old.jsonl", strings.ReplaceAll(string(text), `,"benchmark":"sqa3d"`, ""))
	for _, protocol := range score.Protocols() {
		scored := func(questions string) (string, map[string]float64) {
			r, values := scoreJSON(t, questions, answers, "--protocol", protocol, "--meteor-data", "off"), map[string]float64{}
			for key, m := range r.Metrics {
				values[key] = m.Value
			}
			return r.Signature, values
		}
		signature, want := scored(source)
		if protocol == "video-3d-llm" && want["em"] != 100 {
			t.Errorf("%s: em is %v", protocol, want["em"])
		}
		if s, got := scored(copied); s != signature || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the copy has %v, %s; want %v, %s", protocol, got, s, want, signature)
		}
		if s, got := scored(released); s == signature && !reflect.DeepEqual(got, want) {
			t.Errorf("%s: a copy by 0.1.0 has other numbers under the same signature", protocol)
		}
	}
}

func TestScenesKeepTheirSignatureInAnyFormatOrFrame(t *testing.T) {
	const dir = "../../testdata/cases/units/"
	probes := testenv.File(t, "q.jsonl", `{"v":1,"id":"d","kind":"describe","scene_id":"r","question":"Describe the room."}`)
	answers := testenv.File(t, "a.jsonl", `{"id":"d","answer":"A lamp is on the table."}`)
	signature := func(scenes ...string) string {
		return scoreJSON(t, append([]string{probes, answers, "--scenes"}, scenes...)...).Signature
	}
	want := signature(dir + "m.jsonl")
	index, _ := written(t, "s.parquet", "index", dir+"mm.jsonl", "--units", "mm")
	flat, _ := written(t, "s.csv", "index", dir+"m.jsonl")
	for _, scenes := range [][]string{{index}, {flat}, {dir + "yup.jsonl", "--up", "y"}} {
		if got := signature(scenes...); got != want {
			t.Errorf("%v: got %s, want %s", scenes, got, want)
		}
	}
	if signature(dir+"mm.jsonl") == want {
		t.Error("other boxes have the same signature")
	}
	if _, warnings := written(t, "facts.jsonl", "relations", "--scenes", dir+"mm.jsonl"); !strings.Contains(warnings, "give --units mm") {
		t.Errorf("the warnings are %q", warnings)
	}
}
