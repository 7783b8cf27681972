package released

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/score"
)

// checkFilesOpen has today's build read the release's files and give them back. Every value must return.
func checkFilesOpen(t *testing.T, release, today build, printed map[string]string) {
	whole := func(name, written, returned string) {
		t.Helper()
		keeps(t, values(t, written).of(name), values(t, returned).of(name))
	}
	for _, source := range []string{"demo/scenes.parquet", "objects.jsonl", "edited", "dialogue-edited/edited_scenes.jsonl"} {
		line := inputs("index $OLD/" + source + " -o reopened.jsonl")
		release.run(t, line)
		today.run(t, line)
		whole(source, release.read(t, "reopened.jsonl"), today.read(t, "reopened.jsonl"))
	}
	for _, k := range kinds {
		for _, format := range []string{"probes", "answers"} {
			name := format + "/" + k.name + ".jsonl"
			whole(name, release.read(t, name), today.run(t, inputs("records "+format+" $OLD/"+name)))
		}
	}
	for job, document := range printed {
		switch strings.Fields(job)[0] {
		case "score":
			whole(job, document, throughGo[score.Result](t, document))
		case "compare":
			whole(job, document, throughGo[score.Comparison](t, document))
		}
	}

	// A folder's list of edits is read in order to add to it.
	const list = "kept/edits.jsonl"
	check(t, os.CopyFS(filepath.Join(today.dir, "kept"), os.DirFS(filepath.Join(release.dir, "dialogue-edited"))))
	today.run(t, inputs("probe dialogue $SCENES --split val --dialogues 5 --seed 1 --edited kept -o more.jsonl"))
	before, after := byScene(t, release.read(t, "dialogue-edited/edits.jsonl")), byScene(t, today.read(t, list))
	whole(list, before, after)
}

func throughGo[T any](t *testing.T, document string) string {
	var value T
	check(t, json.Unmarshal([]byte(document), &value))
	return string(must(json.Marshal(value))(t))
}

// byScene makes one document of a list of edits, so that new lines may come anywhere in it.
func byScene(t *testing.T, list string) string {
	edits := map[string]json.RawMessage{}
	for line := range strings.Lines(list) {
		var edit struct {
			Scene string `json:"scene_id"`
		}
		if check(t, json.Unmarshal([]byte(line), &edit)); edit.Scene == "" {
			t.Fatalf("an edit without a scene: %s", line)
		}
		edits[edit.Scene] = json.RawMessage(line)
	}
	return string(must(json.Marshal(edits))(t))
}

// checkRunsResume leaves a run of the release as a kill would, in the middle of a line, and has today's build finish it.
func checkRunsResume(t *testing.T, release, today build) {
	runs := []string{"$OLD/probes/spatial.jsonl --model blind --train $TRAIN", "$QA --model oracle"}
	for _, k := range kinds {
		runs = append(runs, "$OLD/probes/"+k.name+".jsonl --model noisy:0.3")
	}
	for i, run := range runs {
		name := fmt.Sprint("stopped", i, ".jsonl")
		line := inputs("run " + run + " -o " + name)
		release.run(t, line)
		all := slices.Collect(strings.Lines(release.read(t, name)))
		half := len(all) / 2
		// No model gives this answer, so it would be lost if the probe were asked again.
		all[0] = strings.Replace(all[0], `"answer":"`, `"answer":"kept `, 1)
		kept := strings.Join(all[:half], "")
		check(t, os.WriteFile(filepath.Join(today.dir, name), []byte(kept+all[half][:len(all[half])/2]), 0o600))

		today.run(t, line)
		resumed := today.read(t, name)
		if !strings.HasPrefix(resumed, kept) {
			t.Errorf("run %s changed the answers that it had", run)
		}
		if want, got := answered(t, strings.Join(all, "")), answered(t, resumed); !slices.Equal(want, got) {
			t.Errorf("run %s ended with %d answers, and not one for each of its %d probes", run, len(got), len(want))
		}
	}
}

// answered returns the ids of the answers, sorted.
func answered(t *testing.T, answers string) (ids []string) {
	walk(t, answers, func(_, key string, value any) {
		if key == ".id" {
			ids = append(ids, fmt.Sprint(value))
		}
	})
	slices.Sort(ids)
	return ids
}
