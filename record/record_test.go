package record

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// opensWhole checks that reading a fixture and writing it again loses nothing.
func opensWhole[T any](t *testing.T, path string, read func(string) ([]T, error)) []T {
	t.Helper()
	records, err := read(path)
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	want, _ := os.ReadFile(path)
	if err := fileio.EncodeLines(&got, records); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("%s came back as (%v)\n%s", path, err, &got)
	}
	return records
}

func TestVersion1Opens(t *testing.T) {
	opensWhole(t, "../testdata/v1/answers.jsonl", ReadAnswers)
	probes := opensWhole(t, "../testdata/v1/probes.jsonl", ReadProbes)
	// Answer files carry this hash, so it may never change.
	if got := Hash(probes); got != "62c304f0c9d0" {
		t.Errorf("hash %s", got)
	}
}

func TestProbesSurviveEveryFormat(t *testing.T) {
	want, _ := ReadProbes("../testdata/v1/probes.jsonl")
	for _, name := range []string{"p.csv", "p.parquet", "p.jsonl.gz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := WriteProbes(path, want); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadProbes(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n%+v", name, err, got)
		}
	}
}

func TestHashSeesContentAndNotOrder(t *testing.T) {
	a, b := Probe{ID: "a", Question: "x"}, Probe{ID: "b", Question: "y"}
	moved := b
	moved.SceneID = "elsewhere"
	if Hash([]Probe{a, b}) != Hash([]Probe{b, a}) || Hash([]Probe{a, b}) == Hash([]Probe{a, moved}) {
		t.Error("the hash follows the order, or misses a change of scene")
	}
}

func TestBadProbes(t *testing.T) {
	for line, want := range map[string]string{
		`{"v":2,"id":"a","question":"q"}`:                                             "upgrade",
		`{"id":"a"}`:                                                                  `no "question"`,
		`{"id":"a","question":"q","role":"variants"}`:                                 `did you mean "variant"`,
		`{"id":"a","question":"q","objects":["lamp"]}`:                                "whole numbers",
		`{"id":"a","question":"q","choices":["x"],"answers":["y"]}`:                   "not among its choices",
		`{"id":"a","question":"q","choices":["x","y"],"order":[0,0]}`:                 "each position",
		`{"id":"a","question":"q","choices":[` + strings.Repeat(`"x",`, 26) + `"y"]}`: "letters",
	} {
		_, err := ReadProbes(testenv.File(t, "p.jsonl", "\n"+line))
		if err == nil || !strings.Contains(err.Error(), "p.jsonl:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestAnswersStayAsTyped(t *testing.T) {
	for value, want := range map[string]string{`"None"`: "None", `"NA"`: "NA", `null`: "", `NaN`: "", `2`: "2", `2.5`: "2.5", `["x"]`: "x"} {
		got, err := ReadAnswers(testenv.File(t, "a.jsonl", `{"id":7,"answer":`+value+`}`))
		if err != nil || got[0].ID != "7" || got[0].Answer != want {
			t.Errorf("%s: got %+v, %v", value, got, err)
		}
	}
}

// FuzzRecords checks that what is read as a probe or an answer is written so that it reads the same.
func FuzzRecords(f *testing.F) {
	for _, path := range []string{"../testdata/v1/probes.jsonl", "../testdata/v1/answers.jsonl"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			f.Add(line)
		}
	}
	f.Add(`{"ID":7.0,"question":"Which?","choices":"['a', 'b']","order":"[1, 0]","answer":[2],"error":false,"seed":"3"}`)
	f.Add(`{"v":1,"id":"a","question":"How far?","form":"number","unit":"m","viewpoint":{"position":[1,2,0],"heading":90},"frames":["01"]}`)
	f.Add(`{"v":1,"scene_id":"s","frame":7,"pixels":"{\"57\":21}"}`)
	f.Fuzz(func(t *testing.T, line string) {
		if utf8.ValidString(line) { // as the text of every file is
			settles[Probe](t, line)
			settles[Answer](t, line)
			settles[Frame](t, line)
		}
	})
}

func settles[T any](t *testing.T, line string) {
	t.Helper()
	var first, second T
	if json.Unmarshal([]byte(line), &first) != nil {
		return
	}
	written, err := json.Marshal(first)
	if err == nil {
		err = json.Unmarshal(written, &second)
	}
	if again, _ := json.Marshal(second); err != nil || !bytes.Equal(written, again) {
		t.Errorf("%s came back as %s (%v)", written, again, err)
	}
}
