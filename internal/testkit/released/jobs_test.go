package released

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// inputs expands the short names in a command line. Whichever build runs it, it reads what the release wrote.
var inputs = strings.NewReplacer(
	"$SCENES", "--scenes ../release/demo/scenes.parquet",
	"$SCANS", "../release/demo/data/scans",
	"$QA", "../release/demo/data/questions_val.json",
	"$TRAIN", "../release/demo/data/questions_train.json",
	"$OLD", "../release",
).Replace

// kinds gives the options of each kind of probe.
var kinds = []struct{ name, options string }{
	{"qa", "--qa $QA"},
	{"random-scene", "--qa $QA --repeat"},
	{"sr", "--qa $QA"},
	{"opposite", "--qa $QA"},
	{"spatial", "$SCENES --split val --pairs 60 --edited spatial-edited"},
	{"exist", "$SCENES --split val"},
	{"describe", "$SCENES --split val"},
	{"choices", "--qa $QA $SCENES --choices 4"},
	{"rephrase", "--qa $QA"},
	{"dialogue", "$SCENES --split val --dialogues 20 --edited dialogue-edited"},
}

func probeJob(kind, options string) string {
	return "probe " + kind + " " + options + " --json -o probes/" + kind + ".jsonl"
}

// jobs lists command lines that between them print and write each kind of JSON.
func jobs() []string {
	lines := []string{
		"index $SCANS/scene9000_00 $SCANS/scene9001_00 --json -o objects.jsonl",
		"show scene9000_00 $SCENES --json",
		"edit $SCANS/scene9000_00 --recolor 5=red --json -o edited",
		"relations --scenes $OLD/objects.jsonl --json -o facts.jsonl",
		"relations --scenes $OLD/objects.jsonl --check $OLD/facts.jsonl --json -o checked.jsonl",
	}
	for _, k := range kinds {
		probes, answers := "$OLD/probes/"+k.name+".jsonl", "answers/"+k.name+".jsonl"
		lines = append(lines, probeJob(k.name, k.options),
			"run "+probes+" --model noisy:0.3 --json -o "+answers,
			"score "+probes+" $OLD/"+answers+" $SCENES --json --items items/"+k.name+".jsonl")
	}
	return append(lines,
		"run $OLD/probes/spatial.jsonl --model blind --train $TRAIN --json -o blind.jsonl",
		"compare $OLD/probes/spatial.jsonl $OLD/answers/spatial.jsonl $OLD/blind.jsonl --json",
		"score $OLD/demo/probes/describe.jsonl $OLD/demo/answers/describe.narrator.jsonl $SCENES --json",
		"audit $QA $SCENES --json --items audited.jsonl",
		"audit $OLD/probes/exist.jsonl $SCENES --json",
		"bias $SCENES --qa $TRAIN --json --weights weights.json",
		"bias $SCENES --questions $OLD/probes/exist.jsonl --answers $OLD/answers/exist.jsonl --json",
		"export $OLD/probes/random-scene.jsonl --to scanqa --json -o export/scanqa.json",
		"export $OLD/probes/random-scene.jsonl --to chat-scene --json -o export/chat-scene.json",
		"export $OLD/probes/random-scene.jsonl --to llava3d --json -o export/llava3d.json",
		"export $OLD/probes/exist.jsonl --to 3d-pope --json -o export/3d-pope.json",
	)
}

// runJobs returns what each job printed.
func runJobs(t *testing.T, b build) map[string]string {
	for _, folder := range []string{"probes", "answers", "items", "export"} {
		check(t, os.Mkdir(b.dir+"/"+folder, 0o750))
	}
	printed := map[string]string{}
	for _, job := range jobs() {
		printed[job] = b.run(t, inputs(job))
	}
	return printed
}

// checkKeys has today's build do the release's jobs, and looks for each key that they printed or wrote.
func checkKeys(t *testing.T, release, today build, printed map[string]string) {
	now := runJobs(t, today)
	for _, job := range jobs() {
		keeps(t, keys(t, printed[job]).of(job), keys(t, now[job]).of(job))
	}
	check(t, fs.WalkDir(os.DirFS(release.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "demo" {
			return fs.SkipDir
		}
		if slices.Contains([]string{".json", ".jsonl"}, path.Ext(name)) {
			keeps(t, keys(t, release.read(t, name)).of(name), keys(t, today.read(t, name)).of(name))
		}
		return err
	}))
}

// of says where the facts are from.
func (all facts) of(source string) facts {
	named := facts{}
	for name, fact := range all {
		named[source+": "+name] = fact
	}
	return named
}
