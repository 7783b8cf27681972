// Package browser tests the report in headless Chromium, and in Firefox where there is one. It is a module of its own, and knows
// sceneprobe only as a command, so that the browser's driver is no dependency of the library.
//
// Run it here with "go test -count=1": a cached pass would not notice a change to the page.
package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const markup = `</script><img src=x onerror="document.title='ran'"><!--`

// command builds sceneprobe, and returns a function that runs it in dir.
func command(tb testing.TB, dir string) func(args ...string) {
	program := filepath.Join(dir, "sceneprobe.exe")
	if out, err := exec.Command("go", "build", "-C", "../../../..", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./cmd/sceneprobe").CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return func(args ...string) {
		tb.Helper()
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			tb.Fatalf("sceneprobe %q: %v\n%s", args, err, out)
		}
	}
}

// The pairs of points.html, and the questions of story.html.
const pairs, questions = 30, 120

// makeReports writes four reports on generated rooms.
//
//   - In points.html and bare.html, "parrot" always says "teapot", and "markup" answers the first pair with markup.
//   - In story.html, two models say that everything is there, and one "yes" is mislabelled "no".
//   - In edited.html, a model says yes throughout some dialogues.
func makeReports(t *testing.T, dir string) {
	run := command(t, dir)
	run("demo", "-o", "demo")
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, name+".jsonl"), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	take := func(set string, n int) (lines [][]byte) {
		all, err := os.ReadFile(filepath.Join(dir, "demo", "probes", set+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		lines = slices.DeleteFunc(bytes.SplitAfter(all, []byte("\n")), func(line []byte) bool { return bytes.Contains(line, []byte(`"repeat"`)) })[:n]
		write(set, bytes.Replace(slices.Concat(lines...), []byte(`"answers":["yes"]`), []byte(`"answers":["no"]`), 1))
		return lines
	}
	answer := func(name string, probes [][]byte, first, others string) {
		var answers []byte
		for i, line := range probes {
			var probe struct{ ID string }
			if err := json.Unmarshal(line, &probe); err != nil {
				t.Fatal(err)
			}
			answers = fmt.Appendf(answers, "{\"id\":%q,\"answer\":%q}\n", probe.ID, map[bool]string{true: first, false: others}[i < 2])
		}
		write(name, answers)
	}
	paired := take("random-scene", 2*pairs)
	answer("parrot", paired, "teapot", "teapot")
	answer("markup", paired, markup, "kettle")
	answer("yes", take("exist", questions), "yes", "yes")
	answer("turns", take("dialogue", 10), "yes", "yes")

	report := []string{"report", "random-scene.jsonl", "parrot=parrot.jsonl", "markup=markup.jsonl", "--scenes"}
	run(append(report, "demo/data/scans", "-o", "points.html")...)
	run(append(report, "demo/scenes.parquet", "--no-geometry", "-o", "bare.html")...)
	run("report", "exist.jsonl", "ours=yes.jsonl", strings.Repeat("checkpoint_", 12)+"=yes.jsonl", "--scenes", "demo/scenes.parquet", "-o", "story.html")
	run("report", "dialogue.jsonl", "turns.jsonl", "--scenes", "demo/scenes.parquet", "--scenes", "demo/edited", "-o", "edited.html")
}

func (t *tab) awaitCount(text string) {
	t.Helper()
	t.await(`document.getElementById("ex-count").textContent.endsWith(` + strconv.Quote(text) + `)`)
}

func TestReport(t *testing.T) {
	chromium(t)
	dir := t.TempDir()
	makeReports(t, dir)
	story := addressOf(dir, "story.html")
	inAnyBrowser := func(t *testing.T, b browser) {
		for name, test := range map[string]func(visitor){"links": testLinks, "history": testHistory, "saving": testSaving, "print": testPrint} {
			b.visit(story)
			t.Run(name, func(t *testing.T) { test(visitor{t, b}) })
		}
	}
	t.Run("chromium", func(t *testing.T) {
		page := startChromium(t)
		inAnyBrowser(t, page)
		page.visit(story)
		page.checkMedia()
		page.visit(addressOf(dir, "points.html"))
		page.checkList()
		page.checkSteering("ex-cloud")
		page.visit(addressOf(dir, "edited.html"))
		page.checkEditedRoom()
		page.visit(addressOf(dir, "bare.html"))
		page.openFirst()
		page.await(`!document.querySelector("canvas") && document.getElementById("ex-rooms").textContent === "{}"`)
		page.checkQuiet()
	})
	t.Run("firefox", func(t *testing.T) { inAnyBrowser(t, startFirefox(t)) })
}

func addressOf(dir, name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, name)), "/")}).String()
}

// BenchmarkFilter times a search, with layout, in the report on the blind model's ScanQA pairs.
func BenchmarkFilter(b *testing.B) {
	chromium(b)
	root := os.Getenv("SCENEPROBE_DATA")
	if root == "" {
		b.Skip("needs real data: set SCENEPROBE_DATA")
	}
	data := func(name string) string {
		path, err := filepath.Abs(filepath.Join(root, name))
		if err != nil {
			b.Fatal(err)
		}
		return path
	}
	questions, scenes, dir := data("scanqa/ScanQA_v1.0_val.json"), data("scannet/objects.jsonl"), b.TempDir()
	run := command(b, dir)
	run("probe", "random-scene", "--qa", questions, "--scenes", scenes, "-o", "pairs.jsonl")
	run("run", "pairs.jsonl", "--model", "blind", "--train", questions, "-o", "blind.jsonl")
	run("report", "pairs.jsonl", "blind.jsonl", "--scenes", scenes, "-o", "report.html")
	page := startChromium(b)
	page.visit(addressOf(dir, "report.html"))
	page.awaitCount("of 4,675 failures")
	for b.Loop() {
		evaluate[int](page, `(() => {
			const search = document.getElementById("ex-search");
			search.value = search.value === "chair" ? "what table" : "chair";
			search.dispatchEvent(new Event("input"));
			return document.body.offsetHeight;
		})()`)
	}
}
