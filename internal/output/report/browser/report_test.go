// Package browser tests the report in headless Chromium. It is a module of its own, and knows
// sceneprobe only as a command, so that the browser's driver is no dependency of the library.
//
// Run it here with "go test -count=1": a cached pass would not notice a change to the page.
package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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

// makeReports writes points.html, plans.html and bare.html on generated rooms. The model "parrot"
// always says "teapot", and "markup" answers the first pair with markup. It returns the number of pairs.
func makeReports(t *testing.T, dir string) int {
	const scans, index, pairs = "demo/data/scans", "demo/scenes.parquet", 60
	run := command(t, dir)
	run("demo", "-o", "demo")
	run("probe", "random-scene", "--qa", "demo/data/questions_val.json", "--scenes", index, "-o", "all.jsonl")
	all, err := os.ReadFile(filepath.Join(dir, "all.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for i, line := range bytes.SplitAfter(all, []byte("\n"))[:2*pairs] {
		var probe struct{ ID string }
		if err := json.Unmarshal(line, &probe); err != nil {
			t.Fatal(err)
		}
		files["pairs"] = append(files["pairs"], line...)
		for model, said := range map[string]string{"parrot": "teapot", "markup": map[bool]string{true: markup, false: "kettle"}[i < 2]} {
			files[model] = fmt.Appendf(files[model], "{\"id\":%q,\"answer\":%q}\n", probe.ID, said)
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name+".jsonl"), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	report := []string{"report", "pairs.jsonl", "parrot=parrot.jsonl", "markup=markup.jsonl", "--scenes"}
	run(append(report, scans, "-o", "points.html")...)
	run(append(report, index, "-o", "plans.html")...)
	run(append(report, scans, "--no-geometry", "-o", "bare.html")...)
	return pairs
}

func (t *tab) awaitCount(text string) {
	t.Helper()
	t.await(`document.getElementById("ex-count").textContent.endsWith(` + strconv.Quote(text) + `)`)
}

// openFirst opens the first failure, and waits for its two sides.
func (t *tab) openFirst() {
	t.Helper()
	t.do(chromedp.Evaluate[chromedp.Void](`document.querySelector("#ex-list summary").scrollIntoView({behavior: "instant", block: "center"})`),
		chromedp.Click(chromedp.CSS("#ex-list summary")))
	t.await(`document.querySelectorAll(".ex-side").length === 2`)
}

// awaitDrawn waits until two canvases of a class each have a twentieth of their pixels painted.
func (t *tab) awaitDrawn(class string) {
	t.Helper()
	t.await(`[...document.querySelectorAll("canvas.` + class + `")].filter((c) =>
		c.getContext("2d").getImageData(0, 0, c.width, c.height).data.filter((v, i) => i % 4 === 3 && v).length > c.width * c.height / 20
	).length === 2`)
}

// checkTurns fails the test unless an action changes the first room's pixels.
func (t *tab) checkTurns(action chromedp.Action[chromedp.Void]) {
	t.Helper()
	const pixels = `document.querySelector(".ex-cloud").toDataURL()`
	t.do(chromedp.Evaluate[chromedp.Void]("window.before = "+pixels), action)
	t.await(pixels + " !== window.before")
}

func TestReport(t *testing.T) {
	chromium(t)
	dir := t.TempDir()
	pairs := makeReports(t, dir)

	t.Run("points", func(t *testing.T) {
		page := open(t, filepath.Join(dir, "points.html"))
		page.awaitCount(fmt.Sprintf("1–20 of %d failures", 2*pairs))
		page.do(chromedp.Focus(chromedp.CSS("#ex-next")), chromedp.KeyEvent(kb.Enter))
		page.awaitCount(fmt.Sprintf("21–40 of %d failures", 2*pairs))
		page.do(chromedp.SendKeys(chromedp.CSS("#ex-model"), "m"))
		page.awaitCount(fmt.Sprintf("1–20 of %d failures", pairs))
		page.do(chromedp.SendKeys(chromedp.CSS("#ex-search"), "ONERROR"))
		page.awaitCount("of 1 failure")

		page.openFirst()
		page.await(`[...document.querySelectorAll(".ex-side dd")].filter((dd) => dd.textContent.startsWith(` + strconv.Quote(markup) + `)).length === 2`)
		page.await(`!document.querySelector("img[onerror]") && document.title !== "ran"`)
		page.awaitDrawn("ex-cloud")
		at := evaluate[[]float64](page, `(() => {
			const canvas = document.querySelector(".ex-cloud");
			canvas.scrollIntoView({behavior: "instant", block: "center"});
			const box = canvas.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		})()`)
		page.checkTurns(chromedp.DragAndDropXY(at[0], at[1], at[0]+80, at[1], 1))
		page.checkTurns(chromedp.KeyEvent(kb.ArrowUp))

		page.do(chromedp.EmulateViewport(375, 700))
		page.await(`document.documentElement.scrollWidth <= 375`)
		page.checkQuiet()
	})
	t.Run("plans", func(t *testing.T) {
		page := open(t, filepath.Join(dir, "plans.html"))
		page.openFirst()
		page.awaitDrawn("ex-plan")
		page.checkQuiet()
	})
	t.Run("no geometry", func(t *testing.T) {
		page := open(t, filepath.Join(dir, "bare.html"))
		page.openFirst()
		page.await(`!document.querySelector("canvas") && document.getElementById("ex-rooms").textContent === "{}"`)
		page.checkQuiet()
	})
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
	page := open(b, filepath.Join(dir, "report.html"))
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
