package benchmark

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// framedPair is one question about one room, whose two frames differ only in width.
func framedPair(t *testing.T) (probes []record.Probe, frames string) {
	t.Helper()
	frames = filepath.Join(t.TempDir(), "room")
	files := map[string]string{"intrinsic.txt": "9 0 8\n0 9 6\n0 0 1\n"}
	for i, answer := range []string{"yes", "no"} {
		var b bytes.Buffer
		if err := jpeg.Encode(&b, image.NewGray(image.Rect(0, 0, 17+i, 13)), nil); err != nil {
			t.Fatal(err)
		}
		name := fmt.Sprintf("%05d", i)
		files[name+".jpg"], files[name+".txt"] = b.String(), "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n"
		probes = append(probes, record.Probe{ID: answer, Group: "g", Kind: record.Exist, Role: []record.Role{record.Original, record.Variant}[i],
			SceneID: "room", Question: "Is there a bed?", Answers: []string{answer}, Frames: []string{name}})
	}
	if err := os.Mkdir(frames, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(frames, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return probes, frames
}

func TestLMMSTaskAndItsLog(t *testing.T) {
	probes, frames := framedPair(t)
	dir := filepath.Join(t.TempDir(), "task")
	if _, err := Export(dir, probes, ExportOptions{Format: "lmms-eval"}); err == nil || !strings.Contains(err.Error(), "would not be shown") {
		t.Errorf("without frames: %v", err)
	}
	if _, err := Export(dir, probes, ExportOptions{Format: "lmms-eval", Frames: []string{frames}}); err != nil {
		t.Fatal(err)
	}
	rows, err := fileio.ReadRecords(filepath.Join(dir, "questions.jsonl"))
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	var lines []string // as lmms-eval 0.7.3 logs a model that looks
	for i, r := range rows {
		data, _ := os.ReadFile(filepath.Join(dir, r.Text("files")))
		picture, err := jpeg.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf(`{"doc_id":%d,"target":%q,"filtered_resps":%q,"replies":%s,"input":%q}`+"\n",
			i, r.Text("target"), map[int]string{17: "Yes.", 18: "No."}[picture.Width], r.Text("probe"), r.Text("prompt")))
	}
	file := filepath.Join(t.TempDir(), "probes.jsonl")
	if err := fileio.WriteRecords(file, probes); err != nil {
		t.Fatal(err)
	}
	scored := func(questions, log string) (*score.Result, error) {
		q, err := ReadQuestions(questions)
		if err != nil {
			t.Fatal(err)
		}
		return q.Score(score.Options{}, log)
	}
	log := testenv.File(t, "samples.jsonl", lines[0]+lines[1])
	for _, questions := range []string{file, log} {
		if r, err := scored(questions, log); err != nil || r.Metrics["sight"].Value != 100 {
			t.Errorf("against %s: %+v, %v", questions, r, err)
		}
	}
	// The other side of the pair shows other frames, so it must not be lent this side's reply.
	for _, second := range []string{"", strings.Replace(lines[1], "No.", "[LMMS_EVAL_REQUEST_FAILED after 5 retries] no route", 1)} {
		if r, err := scored(file, testenv.File(t, "samples.jsonl", lines[0]+second)); err == nil && r.Counts.Answered != 1 {
			t.Errorf("with %q: %+v", second, r.Counts)
		}
	}
}
