package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/samber/lo"
)

func TestNoCommandDestroysAFileThatItCannotMakeAgain(t *testing.T) {
	t.Setenv("SCENEPROBE_METEOR", "off")
	for command, file := range map[string]string{
		"export @probes.jsonl --to scanqa -o FILE":        "ScanQA_v1.0_val.json",
		"score @probes.jsonl @answers.jsonl --items FILE": "old.jsonl",
		"audit @pope3d.json --items FILE":                 "old.csv",
		"probe qa --qa @probes.jsonl -o FILE":             "old.jsonl",
		"index @objects.jsonl -o FILE":                    "old.parquet",
		"points @scan -o FILE":                            "old.npy",
		"bias --scenes @objects.jsonl -o FILE":            "old.json",
		"relations --scenes @objects.jsonl -o FILE":       "old.jsonl",
		"report @probes.jsonl @answers.jsonl -o FILE":     "old.html",
	} {
		d := samples(t, "data")
		d.write(t, file, d.read("answers.jsonl"))
		for _, first := range []bool{true, false} {
			got, code := d.run(strings.Replace(command, "FILE", "@"+file, 1))
			kept := lo.Must(filepath.Glob(d.path("*.kept-*")))
			if code != 0 || strings.Contains(got, file+".kept-1") != first || len(kept) != 1 || d.read(file+".kept-1") != d.read("answers.jsonl") {
				t.Errorf("%s: exit code %d, kept %q: %.300s", command, code, kept, got)
			}
		}
	}
}

func TestARerunWithOtherOptionsLeavesNoCopy(t *testing.T) {
	d := samples(t, "data")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	d.run("probe qa --qa @probes.jsonl -o @p.jsonl")
	before := d.read("p.jsonl")
	d.run("probe qa --qa @scanqa.json -o @p.jsonl")
	if kept := lo.Must(filepath.Glob(d.path("*.kept-*"))); len(kept) > 0 || d.read("p.jsonl") == before {
		t.Errorf("kept %q, or wrote nothing new", kept)
	}
}

func TestARunResumesOnlyOnTheSameFiles(t *testing.T) {
	const mesh, matrix = "scan/scene0001_00_vh_clean_2.ply", "scan/scene0001_00.txt"
	for _, c := range [][2]string{
		{"--scenes @scan --scene-as path", mesh},
		{"--scenes @scan --scene-as path", matrix},
		{"--scenes @scan --scene-as views --views-cache @views", mesh},
		{"--images @pictures", "pictures/a.jpg"},
	} {
		d := samples(t, "data")
		lo.Must(0, os.Mkdir(d.path("pictures"), 0o750))
		d.write(t, "pictures/a.jpg", "a picture")
		d.write(t, "q.jsonl", `{"id":"1","scene_id":"scene0001_00","image":"a.jpg","question":"What?"}`+"\n"+
			`{"id":"2","scene_id":"scene0001_00","image":"a.jpg","question":"Where?"}`)
		expect := func(more string, want int, text string) {
			t.Helper()
			if got, code := d.run("run @q.jsonl --model exec:fakemodel -o @a.jsonl " + c[0] + more); code != want || !strings.Contains(got, text) {
				t.Errorf("%s%s with %s: exit code %d, and no %q in: %s", c[0], more, c[1], code, text, got)
			}
		}
		expect(" --limit 1", 0, "")
		stopped, original := d.read("a.jsonl"), d.read(c[1])
		d.write(t, c[1], original+"\n")
		expect("", exitFailed, "have changed since 1 was answered")
		expect(" --resume=false", 0, "kept as")
		if d.read("a.jsonl.kept-1") != stopped || strings.Count(d.read("a.jsonl"), "\n") != 2 {
			t.Errorf("%s: starting afresh lost the old answers, or did not ask all", c[0])
		}
		d.write(t, c[1], original)
		d.write(t, "a.jsonl", stopped)
		expect(" --json", 0, `"resumed":1,"answered":1`)
		d.write(t, "a.jsonl", regexp.MustCompile(`,"inputs":"\w+"`).ReplaceAllString(stopped, "")) // as 0.1.0 wrote it
		expect("", 0, "taken to be unchanged")
	}
}

func TestAStoredReplyPastTheLimitIsScored(t *testing.T) {
	t.Setenv("SCENEPROBE_METEOR", "off")
	d := samples(t, "data")
	d.write(t, "q.jsonl", `{"id":"1","scene_id":"s","question":"Is there a bed?","answers":["yes"]}`)
	d.write(t, "a.jsonl", `{"v":1,"id":"1","answer":"`+strings.Repeat("bed ", 1<<18+1)+`","finish":"stop"}`)
	if got, code := d.run("score @q.jsonl @a.jsonl"); code != 0 || !strings.Contains(got, "1 of 1 answers are cut") {
		t.Errorf("exit code %d: %.300s", code, got)
	}
}

func TestAProgramThatRepliesUnderAnotherKeyIsStopped(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip("needs /bin/sh")
	}
	d := samples(t, "data")
	d.write(t, "q.jsonl", `{"id":"1","scene_id":"s","question":"What?"}`)
	var out strings.Builder
	code := execute([]string{"run", d.path("q.jsonl"), "-o", d.path("a.jsonl"), "--model", `exec:read l; echo '{"id":"1","text":"a"}'; read l`}, &out, &out)
	if code != exitFailed || !strings.Contains(out.String(), `has "text" but no "answer"`) {
		t.Errorf("exit code %d: %s", code, &out)
	}
}
