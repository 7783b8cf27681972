package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/score"
)

// version1 lists the fixtures in ../../testdata/v1. Each is what its command wrote from the files in
// its folder input, to the file named or else to standard output.
var version1 = []struct{ fixture, command, written string }{
	{"objects.jsonl", "index rooms.jsonl -o objects.jsonl", "objects.jsonl"},
	{"facts.jsonl", "relations --scenes rooms.jsonl -o facts.jsonl", "facts.jsonl"},
	{"bias.json", "bias --scenes rooms.jsonl --qa questions.csv --json", ""},
	{"weights.json", "bias --scenes rooms.jsonl --weights weights.json", "weights.json"},
	{"audit.json", "audit questions.csv --scenes rooms.jsonl --json", ""},
	{"audit_items.jsonl", "audit questions.csv --scenes rooms.jsonl --items audited.jsonl", "audited.jsonl"},
	{"items.jsonl", "score questions.csv a.csv --items items.jsonl", "items.jsonl"},
	{"comparison.json", "compare questions.csv a.csv b.csv --json", ""},
	{"edits.jsonl", editRooms, "edited/edits.jsonl"},
	{"edit_plan.jsonl", editPictures, "pictures/edit_plan.jsonl"},
	{"scan.edit.json", "edit SCAN --blank --id blank -o scans", "scans/blank/blank.edit.json"},
}

const (
	editRooms    = "probe spatial --scenes rooms.jsonl --types color --edited edited -o minimal.jsonl"
	editPictures = "probe dialogue --scenes graphs.json --dialogues 2 --controls 0 --edited pictures -o dialogues.jsonl"
)

func version1Inputs(t *testing.T) (dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/v1/input")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestVersion1KeysAreStillWritten(t *testing.T) {
	t.Parallel()
	dir := version1Inputs(t)
	if _, err := rooms.Write(filepath.Join(dir, "data"), rooms.Options{Train: 1, Val: 1}); err != nil {
		t.Fatal(err)
	}
	scans, _ := filepath.Glob(filepath.Join(dir, "data", "scans", "*"))
	for _, f := range version1 {
		args := strings.Fields(f.command)
		if args[1] == "SCAN" {
			args[1] = scans[0]
		}
		today := string(typeIn(t, dir, args...))
		if f.written != "" {
			today = readPage(t, filepath.Join(dir, f.written))
		}
		written := keysOf(t, today)
		for key := range keysOf(t, readPage(t, "../../testdata/v1/"+f.fixture)) {
			if !written[key] {
				t.Errorf("%s no longer writes %s", f.command, key)
			}
		}
	}
}

// keysOf returns the path and type of each value in a stream of version-1 JSON records.
func keysOf(t *testing.T, text string) map[string]bool {
	keys := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		keys[fmt.Sprintf("%s (%T)", path, value)] = true
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				if strings.Trim(key, "0123456789") == "" {
					key = "ID"
				}
				walk(path+"."+key, child)
			}
		case []any:
			for _, child := range value {
				walk(path+"[]", child)
			}
		}
	}
	for records := json.NewDecoder(strings.NewReader(text)); records.More(); {
		var record map[string]any
		if err := records.Decode(&record); err != nil || record["v"] != 1.0 {
			t.Fatalf("not a version-1 record (%v): %v", err, record)
		}
		walk("", record)
	}
	if len(keys) == 0 {
		t.Fatal("no records")
	}
	return keys
}

func TestVersion1Opens(t *testing.T) {
	t.Parallel()
	dir := version1Inputs(t)
	fixture := func(name string) string { return readPage(t, "../../testdata/v1/"+name) }
	place := func(name, folder string) string {
		path := filepath.Join(dir, folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		copyFile(t, "../../testdata/v1/"+name, path)
		return path
	}

	typeIn(t, dir, "index", place("objects.jsonl", ""), "-o", "again.jsonl")
	if again := readPage(t, filepath.Join(dir, "again.jsonl")); again != fixture("objects.jsonl") {
		t.Errorf("the object table came back as\n%s", again)
	}

	checked := typeIn(t, dir, "relations", "--scenes", "objects.jsonl", "--check", place("facts.jsonl", ""))
	if strings.Count(string(checked), `"holds":true`) != strings.Count(fixture("facts.jsonl"), "\n") {
		t.Errorf("not all the facts hold:\n%s", checked)
	}

	var comparison score.Comparison
	err := json.Unmarshal([]byte(fixture("comparison.json")), &comparison)
	if again, _ := json.Marshal(comparison); err != nil || string(again) != strings.TrimSpace(fixture("comparison.json")) {
		t.Errorf("the comparison came back (%v) as\n%s", err, again)
	}

	// Known edits keep their names, so the list does not grow.
	edits := place("edits.jsonl", "edited")
	typeIn(t, dir, strings.Fields(editRooms)...)
	if again := readPage(t, edits); again != fixture("edits.jsonl") {
		t.Errorf("the list of edits came back as\n%s", again)
	}

	// An earlier edit stays in the plan where its picture exists.
	plan := place("edit_plan.jsonl", "pictures")
	copyFile(t, plan, filepath.Join(dir, "pictures", "earlier.png"))
	typeIn(t, dir, strings.Fields(editPictures)...)
	if again := readPage(t, plan); !strings.Contains(again, fixture("edit_plan.jsonl")) {
		t.Errorf("the plan came back as\n%s", again)
	}
}
