package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

// runOn runs the oracle on a file with the given content, and returns what the file then holds.
func runOn(t *testing.T, content string, probes []record.Probe, o RunOptions) (string, Summary, error) {
	path := testenv.File(t, "a.jsonl", content)
	s, err := Run(t.Context(), Oracle(probes), probes, path, o)
	after, _ := os.ReadFile(path)
	return string(after), s, err
}

func TestFileCutAtAnyByteIsMended(t *testing.T) {
	probes := numberedProbes(2)
	whole, _, _ := runOn(t, "", probes, RunOptions{})
	for n := range len(whole) + 1 {
		after, s, err := runOn(t, whole[:n], probes, RunOptions{})
		if err != nil || after != whole || s.Resumed != strings.Count(whole[:n], "}") {
			t.Fatalf("cut to %q: %+v, %v\n%s", whole[:n], s, err, after)
		}
	}
	if after, _, err := runOn(t, whole+"\x00\x00", probes, RunOptions{}); err != nil || after != whole {
		t.Errorf("zeros at the end: %v\n%q", err, after)
	}
	if _, s, err := runOn(t, "\ufeff"+strings.ReplaceAll(whole, "\n", "\r\n\r\n"), probes, RunOptions{}); err != nil || s.Resumed != 2 {
		t.Errorf("saved on Windows: %+v, %v", s, err)
	}
}

func TestOthersFilesAreLeftAlone(t *testing.T) {
	probes := numberedProbes(4)
	made := func(probes []record.Probe, o RunOptions) string {
		content, _, _ := runOn(t, "", probes, o)
		return content + `{"v":1,"id":"to`
	}
	for content, want := range map[string]string{
		"my notes":                                          "not an answer",
		`{"threshold": 0.5`:                                 "not an answer",
		`{"v":1,"id":"q0","group":"g`:                       "not an answer",
		`{"v":1,"id":"q0","question":"What?"}`:              "not an answer",
		`{"id":"q0","answer":"mine"}`:                       "run did not write",
		made(probes, RunOptions{}) + "\n":                   ":5: not an answer",
		made(probes[:3], RunOptions{}):                      "another probe set",
		made(probes, RunOptions{Shard: Shard{0, 2}}):        "another shard",
		made(probes, RunOptions{Settings: "scene-as=path"}): `"oracle scene-as=path", not "oracle"`,
	} {
		if after, _, err := runOn(t, content, probes, RunOptions{}); err == nil || !strings.Contains(err.Error(), want) || after != content {
			t.Errorf("%q: error %v, want %q; the file is now %q", content, err, want, after)
		}
	}
}

func TestWriterThatIgnoresTheLockIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.jsonl")
	j, err := openJournal(path, record.Answer{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := j.close(); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
}
