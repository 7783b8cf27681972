package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

func scoreJSON(tb testing.TB, args ...string) score.Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	var result score.Result
	if code := execute(append([]string{"score", "--json"}, args...), &stdout, &stderr); code != 0 {
		tb.Fatalf("exit %d: %s", code, &stderr)
	}
	if err := json.Unmarshal(stdout.Bytes(), &result); err != nil {
		tb.Fatal(err)
	}
	return result
}

// TestProtocols checks the manual's table, whose rows were first computed with pycocoevalcap.
func TestProtocols(t *testing.T) {
	questions, answers := testenv.Data(t, "scanqa/ScanQA_v1.0_val.json"), testenv.Data(t, "scanqa/llava3d_val_answers.json")
	meteor := testenv.Meteor(t)
	page, err := os.ReadFile("../../docs/evidence.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(strings.NewReplacer("`", "", " ", "").Replace(string(page)), "|Protocol|")
	lines := strings.Split(table, "\n")
	keys := strings.Split(strings.TrimSuffix(lines[0], "|"), "|")
	for _, line := range lines[2 : 2+len(score.Protocols())] {
		cells := strings.Split(line, "|")[1:]
		got := scoreJSON(t, questions, answers, "--partial", "--protocol", cells[0], "--meteor-data", meteor).Metrics
		for i, key := range keys {
			want, err := strconv.ParseFloat(cells[i+1], 64)
			if m, ok := got[key]; ok != (err == nil) || math.Abs(m.Value-want) > 0.0051 {
				t.Errorf("%s: %s is %v, want %q", cells[0], key, m.Value, cells[i+1])
			}
		}
	}
}

func TestPublishedClosedQuestions(t *testing.T) {
	for split, want := range map[string][2]float64{"random": {57.99, 70.07}, "popular": {52.92, 67.63}, "adversarial": {52.28, 67.36}} {
		got := scoreJSON(t, testenv.Data(t, "3dpope/"+split+".json"), testenv.Data(t, "3dpope/leo_"+split+"_answers.json")).Metrics
		if math.Abs(got["accuracy"].Value-want[0]) > 0.005 || math.Abs(got["f1"].Value-want[1]) > 0.005 {
			t.Errorf("3D-POPE %s: %v, want %v", split, got, want)
		}
	}
	accuracy := scoreJSON(t, testenv.Data(t, "scienceqa/test.jsonl"), testenv.Data(t, "scienceqa/llava_13b_answers.json")).Metrics["accuracy"]
	if right := math.Round(accuracy.Value / 100 * float64(accuracy.N)); accuracy.N != 4241 || math.Abs(right-3855) > 2 {
		t.Errorf("ScienceQA: %v of %d right, want 3855", right, accuracy.N)
	}
}
