package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// The blind model fails every pair, so no model's list of failures is longer.
func TestReportOnAllScanQAPairsIsSmallEnoughToSend(t *testing.T) {
	questions, scenes := testenv.Data(t, "scanqa/ScanQA_v1.0_val.json"), testenv.Data(t, "scannet/objects.jsonl")
	dir := t.TempDir()
	probes, answers, page := filepath.Join(dir, "random.jsonl"), filepath.Join(dir, "blind.jsonl"), filepath.Join(dir, "report.html")
	for _, args := range [][]string{
		{"probe", "random-scene", "--qa", questions, "-o", probes},
		{"run", probes, "--model", "blind", "-o", answers},
		{"report", "-o", page, probes, answers, "--scenes", scenes, "--meteor-data", "off"},
	} {
		var stderr strings.Builder
		if execute(args, io.Discard, &stderr) != 0 {
			t.Fatal(stderr.String())
		}
	}
	html, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	if len(html) >= 15e6 {
		t.Errorf("the report has %d bytes, want under 15 MB", len(html))
	}
	if !strings.Contains(string(html), "9,350 questions") {
		t.Error("the report is not on all 4,675 pairs")
	}
}
