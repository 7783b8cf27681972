package benchmark

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func scoreFiles(t *testing.T, q *Questions, o score.Options, paths ...string) *score.Result {
	t.Helper()
	r, err := q.Score(o, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantValues(t *testing.T, got score.Metrics, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if m, ok := got[key]; !ok || !(math.Abs(m.Value-value) <= 0.005) {
			t.Errorf("%s is %v (present: %v), want %v", key, m.Value, ok, value)
		}
	}
}

func TestSQA3DKeepsItsStandpoint(t *testing.T) {
	questions := testenv.File(t, "q.json", `{"questions":[{"question_id":7,"scene_id":"s","situation":"I sit.","question":"Isn't it?"}]}`)
	beside := func(name, text string) record.Probe {
		if err := os.WriteFile(filepath.Join(filepath.Dir(questions), name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return mustRead(t, questions).Probes[0]
	}
	raw := beside("a.json", `{"annotations":[{"question_id":7,"answers":[{"answer":"no"}],"position":{"x":2,"y":0,"z":0},"rotation":{"_x":0,"_y":0,"_z":0,"_w":1}}]}`)
	if raw.Viewpoint != nil || *raw.SourcePose != (record.Pose{Position: [3]float64{2}, Rotation: [4]float64{3: 1}}) || raw.Tags["type"] != "Is" {
		t.Errorf("without an alignment: %+v", raw)
	}
	placed := beside(matricesFile, `{"s":[0,-1,0,5, 1,0,0,6, 0,0,1,0, 0,0,0,1]}`)
	if want := (record.Viewpoint{Position: [3]float64{0, 2}, Heading: 270, Estimated: true}); *placed.Viewpoint != want {
		t.Errorf("got %+v, want %+v", placed.Viewpoint, want)
	}
	bare := placed
	if bare.Viewpoint, bare.SourcePose = nil, nil; record.Hash([]record.Probe{bare}) != record.Hash([]record.Probe{placed}) {
		t.Error("the standpoint changes the hash, so a stopped run would not resume")
	}
	for _, name := range []string{"p.jsonl", "p.csv", "p.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		if err := record.WriteProbes(path, []record.Probe{placed}); err != nil {
			t.Fatal(err)
		}
		if got := mustRead(t, path).Probes[0]; !reflect.DeepEqual(got, placed) {
			t.Errorf("%s: got %+v, want %+v", name, got, placed)
		}
	}
	if beside(matricesFile, `{"s":[1,2]}`).Viewpoint != nil {
		t.Error("a broken matrix gave a viewpoint")
	}
}

func TestListsAreJoinedOnlyByProof(t *testing.T) {
	q := mustRead(t, testenv.File(t, "q.csv", "id,scene_id,question,answer\na,s,A?,red\nb,t,B?,two\nc,u,C?,two\nd,s,D?,left\ne,t,E?,up\nf,v,F?,down\ng,w,G?,down\n"))
	for truths, want := range map[string]string{
		`"red","two","left","down","down"`: "[a c d f g]",
		`"red","two","left","down"`:        "do not settle",
		`"red","left","two"`:               "are not those",
	} {
		r, err := q.Score(score.Options{Partial: true}, testenv.File(t, "a.json", `{"set":{"preds":[`+truths+`],"gt_actions":[`+truths+`]}}`))
		got := fmt.Sprint(err)
		if err == nil {
			var ids []string
			for _, it := range r.Items() {
				ids = append(ids, it.Probe.ID)
			}
			got = fmt.Sprint(ids)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", truths, got, want)
		}
	}
}

func TestReal3DQA(t *testing.T) {
	replies := [][]string{ // of each question, by heading; the truth is "no"
		{`"no"`, `"No."`, `"no"`, `"no"`},
		{`"no"`, `"I don't know"`, `""`, `["yes","no"]`},
		{`"yes"`, `[]`, `"no"`, `"yes"`},
		{`"yes"`, `"yes"`, `"yes"`, `"yes"`},
		{`"no"`, `"no"`, `"no"`},
	}
	for name, suffixes := range map[string][]string{"suffixed": {"", "01", "02", "03"}, "same ids": {"", "", "", ""}, "one file": {"", "01", "02", "03"}} {
		t.Run(name, func(t *testing.T) {
			var paths, sets []string
			for k, suffix := range suffixes {
				var rows []string
				for i, said := range replies {
					if k < len(said) {
						rows = append(rows, fmt.Sprintf(`{"question_id":%d%s,"response_gt":["no"],"response_pred":%s}`, i+1, suffix, said[k]))
					}
				}
				sets = append(sets, strings.Join(rows, ","))
				paths = append(paths, testenv.File(t, "turn.json", "["+sets[k]+"]"))
			}
			if name == "one file" {
				paths = []string{testenv.File(t, "all.json", "["+strings.Join(sets, ",")+"]")}
			}
			r := scoreFiles(t, mustRead(t, paths...), score.Options{Protocol: "real-3dqa"}, paths...)
			wantValues(t, r.Metrics, map[string]float64{"turns_1": 75, "turns_2": 50, "turns_3": 50, "turns_4": 50, "vrs": 56.25, "overall": 56.25})
			for _, want := range []string{"an empty answer", "characters, not words", "the best counts", "left out of turns_1"} {
				if !strings.Contains(fmt.Sprint(r.Warnings), want) {
					t.Errorf("no warning of %q in %q", want, r.Warnings)
				}
			}
			r = scoreFiles(t, mustRead(t, paths...), score.Options{}, paths...)
			wantValues(t, r.Metrics, map[string]float64{"turns_1": 75, "turns_2": 25, "turns_4": 25, "overall": 37.5})
		})
	}
	debiased := testenv.File(t, "p.json", `[{"response_gt":["two"],"response_pred":"2"},{"response_gt":["red"],"response_pred":"dark red"}]`)
	wantValues(t, scoreFiles(t, mustRead(t, debiased), score.Options{Protocol: "real-3dqa"}, debiased).Metrics, map[string]float64{"overall": 50, "em_refined": 100})
}

func TestMSQA(t *testing.T) {
	row := func(index int, kind, truths, said string) string {
		return fmt.Sprintf(`{"scan_id":"s","index":%d,"type":%q,"response_gt":[%s],"response_pred":%q,"instruction":`+
			`"You are somewhere in a 3D scene. I sit.Objects (including you) in the scene: ## USER: What of %d? ASSISTANT:"}`, index, kind, truths, said, index)
	}
	log := testenv.File(t, "log.json", `{"scannet":[`+row(1, "existence", `"no"`, "I don't know")+","+row(2, "attribute-color", `"red","pink"`, "pink")+
		`],"RScan":[`+row(1, "counting", `"2"`, "two")+","+row(2, "refer", `"bed"`, "")+`]}`)
	if !(Columns{}).SelfContained(log) || (Columns{}).SelfContained(log, log) {
		t.Error("a log is scored alone, unless it is named as the questions of another file")
	}
	q := mustRead(t, log)
	if p := q.Probes[1]; p.Context != "I sit." || p.Question != "What of 2?" || p.Tags["type"] != "attribute_description" {
		t.Errorf("got %+v", p)
	}
	wantValues(t, scoreFiles(t, q, score.Options{Protocol: "msqa"}, log).Metrics, map[string]float64{"overall": 75, "em": 25})
	wantValues(t, scoreFiles(t, q, score.Options{}, log).Metrics, map[string]float64{"overall": 50})
	clock := testenv.File(t, "log.json", `{"scannet":[`+row(1, "navigation", `"at your 6 o'clock"`, "at your 9 o'clock")+`]}`)
	wantValues(t, scoreFiles(t, mustRead(t, clock), score.Options{}, clock).Metrics, map[string]float64{"overall": 0})
}
