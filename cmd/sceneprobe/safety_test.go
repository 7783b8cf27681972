package main

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/samber/lo"
)

func TestNoCommandOverwritesItsInput(t *testing.T) {
	t.Setenv("SCENEPROBE_METEOR", "off")
	d := samples(t, "data")
	d.write(t, "scannetv2_val.txt", d.read("split.txt"))
	d.write(t, "scannetv2-labels.combined.tsv", d.read("labels.csv"))
	const mesh = "scan/scene0001_00_vh_clean_2.ply"
	for _, c := range [][2]string{
		{"index @objects.jsonl -o FILE", "objects.jsonl"},
		{"index @scan -o FILE", "scan/scene0001_00.aggregation.json"},
		{"index @scan -o FILE", "scan/scene0001_00_vh_clean_2.0.010000.segs.json"},
		{"index @scan -o FILE", mesh},
		{"index @scan -o FILE", "scannetv2_val.txt"},
		{"index @scan -o FILE", "scannetv2-labels.combined.tsv"},
		{"points @scan -o FILE", mesh},
		{"points @scan -o FILE", "scan/scene0001_00.txt"},
		{"bias --scenes @objects.csv --weights FILE", "objects.csv"},
		{"bias --scenes @objects.jsonl --qa @scanqa.json @questions.csv -o FILE", "questions.csv"},
		{"relations --scenes @objects.jsonl --check @facts.jsonl -o FILE", "facts.jsonl"},
		{"probe qa --qa @sqa/v1_balanced_questions_val_scannetv2.json -o FILE", "sqa/v1_balanced_sqa_annotations_val_scannetv2.json"},
		{"probe rephrase --qa @probes.jsonl --from @rewordings.csv -o FILE", "rewordings.csv"},
		{"audit @pope3d.json --items FILE", "pope3d.json"},
		{"export @probes.jsonl --to scanqa -o FILE", "probes.jsonl"},
		{"run @probes.jsonl --model oracle -o FILE", "probes.jsonl"},
		{"run @probes.jsonl --model exec:fakemodel --scenes @objects.jsonl --scene-as graph -o FILE", "scannetv2_val.txt"},
		{"score @probes.jsonl @answers.csv --items FILE", "answers.csv"},
		{"report @probes.jsonl ours=@answers.jsonl,@answers.csv -o FILE", "answers.csv"},
	} {
		before := d.read(c[1])
		got, code := d.run(strings.Replace(c[0], "FILE", "@"+c[1], 1))
		if code != exitUsage || !strings.Contains(got, "both input and output") || d.read(c[1]) != before {
			t.Errorf("%s with %s: exit code %d: %s", c[0], c[1], code, got)
		}
	}
	if got, _ := d.run("audit @pope3d.json --items @out.jsonl -o @out.jsonl"); !strings.Contains(got, "name the same file") {
		t.Errorf("two outputs in one file: %s", got)
	}
}

func TestTextInCSVIsNoFormula(t *testing.T) {
	t.Setenv("SCENEPROBE_METEOR", "off")
	d := samples(t, "data")
	risky := strings.NewReplacer("décor", "=1+1", "café table", "@sum(a1)", "café", "-1+a1", "scene0001_00", "+cmd|a1", `"7"`, `"=a7"`, "What is in", "=What is in")
	for _, name := range []string{"probes.jsonl", "answers.jsonl", "objects.jsonl", "facts.jsonl", "pope3d.json"} {
		d.write(t, name, risky.Replace(d.read(name)))
	}
	objects := d.read("objects.jsonl")
	for i := range 20 { // weights need classes that recur
		first, _, _ := strings.Cut(objects, "\n")
		objects += strings.NewReplacer("+cmd", "=cmd"+strconv.Itoa(i), "bed", []string{"bed", "desk"}[i%2]).Replace(first) + "\n"
	}
	d.write(t, "objects.jsonl", objects)
	for _, command := range []string{
		"index @objects.jsonl -o @t.csv",
		"bias --scenes @objects.jsonl -o @t.csv",
		"bias --scenes @objects.jsonl --weights @t.csv",
		"relations --scenes @objects.jsonl -o @t.csv",
		"relations --scenes @objects.jsonl --check @facts.jsonl -o @t.csv",
		"probe qa --qa @probes.jsonl -o @t.csv",
		"audit @pope3d.json --scenes @objects.jsonl --items @t.csv",
		"score @probes.jsonl @answers.jsonl --items @t.csv",
		"compare @probes.jsonl +a1=@answers.jsonl b=@answers.jsonl --format csv",
	} {
		d.write(t, "t.csv", "")
		got, code := d.run(command)
		if code != 0 {
			t.Fatalf("%s: %s", command, got)
		}
		if !strings.Contains(command, "--format") {
			got = d.read("t.csv")
		}
		r := csv.NewReader(strings.NewReader(got))
		r.FieldsPerRecord, r.LazyQuotes = -1, true
		guarded := false
		for _, row := range lo.Must(r.ReadAll()) {
			for _, cell := range row {
				if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
					t.Errorf("%s: the cell %q", command, cell)
				}
				guarded = guarded || strings.HasPrefix(cell, "'")
			}
		}
		if !guarded {
			t.Errorf("%s: no risky text reached the table:\n%s", command, got)
		}
	}
}

// The ids of what edit, render and probe dialogue write are tested beside their writers.
func TestASceneIDLeadsNowhereOutsideItsFolder(t *testing.T) {
	d := samples(t, "data")
	d.write(t, "pope.jsonl", strings.ReplaceAll(d.read("pope.jsonl"), "a.jpg", "../split.txt"))
	d.write(t, "up.jsonl", strings.ReplaceAll(d.read("probes.jsonl"), "scene0001_00", "../scan"))
	for command, want := range map[string]string{
		"run @pope.jsonl --model exec:fakemodel --images @sqa -o @a/b/1.jsonl":                "lies outside",
		"run @up.jsonl --model exec:fakemodel --scenes @scan --scene-as path -o @a/b/2.jsonl": "../scan",
	} {
		if got, code := d.run(command); code == 0 || !strings.Contains(got, want) {
			t.Errorf("%s: exit code %d: %s", command, code, got)
		}
	}
}

func TestAMistakenCallGetsASuggestion(t *testing.T) {
	d := samples(t, "data")
	for command, want := range map[string]string{
		"score @answers.jsonl @probes.jsonl":                "name the question file first",
		"compare @answers.jsonl @answers.csv @probes.jsonl": "name the question file first",
		"report @answers.jsonl @probes.jsonl -o @r.html":    "name its answers next",
		"score @probes.jsonl @answers.jsonl --itmes x":      `did you mean "--items"`,
		"score @probes.jsonl @anwsers.jsonl":                `did you mean "answers.jsonl"`,
		"score @probes.jsonl @answers.jsonl --format latx":  `did you mean "latex"`,
		"scroe":       "score",
		"probe exsit": `did you mean "exist"`,
		"run @probes.jsonl --model orcale -o @out.jsonl":        `did you mean "oracle"`,
		"export @probes.jsonl --to scnaqa -o @out.jsonl":        `did you mean "scanqa"`,
		"relations --scenes @objects.jsonl --scene scene001_00": `did you mean "scene0001_00"`,
		"show scene001_00 --scenes @objects.jsonl":              `did you mean "scene0001_00"`,
		"probe qa --qa @objects.jsonl -o @out.jsonl":            "holds scenes",
		"audit @objects.jsonl --scenes @probes.jsonl":           "holds scenes",
	} {
		if got, code := d.run(command); code == 0 || !strings.Contains(got, want) {
			t.Errorf("%s: exit code %d, and no %q in: %s", command, code, want, got)
		}
	}
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	const chair = `{"id":1,"label":"chair","min":[0,0,0],"max":[1,1,1]}`
	d := samples(t, "data")
	const many = 5_000_001
	for _, c := range [][3]string{
		{asQuestions, strings.Repeat("1\n", many), "5 million lines"},
		{asQuestions, strings.Repeat("{}\n", many), "5 million lines"},
		{asScenes, "[" + strings.Repeat("1,", many) + "1]", "5 million lines"},
		{asQuestions, strings.Repeat("[", 101), "limit of 100"},
		{asQuestions, "question\n" + strings.Repeat("a", 4<<20+1), "limit of 4 MiB"},
		{asQuestions, "question" + strings.Repeat(",", 2000), "2000 columns"},
		{asQuestions, "question" + strings.Repeat(",", 1999) + strings.Repeat("\na", 25_001), "50 million values"},
		{asQuestions, "question\n" + strings.Repeat("a", 1<<20+1), "limit of 1048576 bytes"},
		{readers["split.txt"], strings.Repeat("\x80\n", 600_000), "limit of 2 MiB"},
		{readers["split.txt"], strings.Repeat("1\r", 1_100_000), "limit of 2 MiB"},
		{asQuestions, `{"id":1,"question":"?","choices":["a"` + strings.Repeat(`,"a"`, 26) + "]}", "limit of 26"},
		{asScenes, `{"scene_id":"a","objects":[` + chair + strings.Repeat(","+chair, 10_000) + "]}", "limit of 10,000"},
		{readers["split.txt"], gzipped(strings.Repeat("1\n", 3<<20)), "limit of 4 MiB"},
		{"points FILE -o @out.npy", "ply\nformat ascii 1.0\nelement vertex 200000001\n", "from 0 to 200000000"},
		{"probe choices --qa FILE -o @out.jsonl", `{"question":"Which?","choices":["a","b","c","d","e","f","g","h"],"answer":"a"}`, "5,040"},
	} {
		d.write(t, "large", c[1])
		if got, code := d.run(strings.Replace(c[0], "FILE", "@large", 1)); code == 0 || !strings.Contains(got, c[2]) {
			t.Errorf("%.30q: exit code %d, and no %q in: %.300s", c[1], code, c[2], got)
		}
	}
	lo.Must(0, os.Truncate(d.path("large"), 512<<20+1))
	if got, _ := d.run("index @large -o @out.jsonl"); !strings.Contains(got, "limit of 512 MiB") {
		t.Error(got)
	}
}

func TestAScanAddsItsPointsToAnObjectTable(t *testing.T) {
	d := samples(t, "data")
	measured, _ := d.run(asScan)
	_, measured, _ = strings.Cut(measured, "{")
	for _, sources := range []string{"@scan @objects.jsonl", "@objects.jsonl @scan"} {
		if got, _ := d.run("index -o @out.jsonl " + sources); !strings.Contains(got, "those of the points") || !strings.Contains(got, measured) {
			t.Errorf("%s: %s", sources, got)
		}
	}
	d.write(t, "objects.jsonl", strings.Replace(d.read("objects.jsonl"), "bed", "sofa", 1))
	if got, code := d.run("index -o @out.jsonl @scan @objects.jsonl"); code == 0 || !strings.Contains(got, "the two differ") {
		t.Errorf("another label: %s", got)
	}
}
