package model

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestALongReplyIsCutAndMarked(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.jsonl")
	long := scripted(func(*Request) record.Answer {
		return record.Answer{Answer: strings.Repeat("椅", 1<<19), Finish: "stop"}
	})
	if _, err := Run(t.Context(), long, numberedProbes(1), path, RunOptions{}); err != nil {
		t.Fatal(err)
	}
	got, err := record.ReadAnswers(path)
	if err != nil {
		t.Fatal(err)
	}
	if a := got[0]; len(a.Answer) != 1<<20-1 || !utf8.ValidString(a.Answer) || a.Finish != "length" {
		t.Errorf("%d bytes, finish %q", len(a.Answer), a.Finish)
	}
}
