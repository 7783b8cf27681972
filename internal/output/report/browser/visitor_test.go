package browser

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A browser does what a reader does. Its methods fail the test that started it.
type browser interface {
	visit(address string) // as from another page
	reload()
	click(selector string)
	write(selector, text string)
	text(expression string) string
	print() []byte
	downloads() string // the folder that files are saved in
}

// A visitor is a test of story.html that any browser can run.
type visitor struct {
	*testing.T
	browser
}

// centred returns a script that scrolls an element clear of the bar of contents.
func centred(selector string) string {
	return `document.querySelector(` + strconv.Quote(selector) + `).scrollIntoView({block: "center"})`
}

// eventually reports whether a condition comes to hold.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func (v visitor) expect(expression, want string) {
	v.Helper()
	if !eventually(func() bool { return v.text(expression) == want }) {
		v.Fatalf("%s is %q, want %q", expression, v.text(expression), want)
	}
}

const (
	total = `document.getElementById("ex-count").textContent.match(/of (\d+)/)?.[1]`
	// shown is all that the list shows: its controls, its count, and which rows are open and filled.
	shown = `[...document.querySelectorAll(".ex-filters :is(input, select)")].map((c) => c.value).join("|") +
		document.getElementById("ex-count").textContent + [...document.querySelectorAll("#ex-list details")].map((d) => +(d.open && d.children.length === 2))`
	openInView = `Math.abs(document.querySelector("#ex-list [open]")?.getBoundingClientRect().top - innerHeight / 2) <= innerHeight / 2`
)

func testLinks(v visitor) {
	class, times := v.text(`document.querySelector(".classes td a").textContent`), v.text(`document.querySelector(".classes td b").textContent`)
	v.click(".classes td a")
	v.expect(total, times)
	v.expect(`document.getElementById("ex-class").value`, class)
	v.expect(`Math.abs(document.getElementById("ex-count").getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2`, "true")

	page := v.text(`location.href.split("#")[0]`)
	v.visit(page + "#failures?model=ours&label=contradicted")
	v.expect(total+` + document.querySelector("#ex-list .ex-against").textContent`, "1label contradicted")

	v.visit(page + "#failures?page=3")
	v.click("#ex-list details:nth-child(4) summary")
	v.expect(`location.hash.includes("open=")`, "true")
	want := v.text(shown)
	v.visit(v.text(`document.querySelector("#ex-list [open] .ex-note a").href`)) // which names no page
	v.expect(shown, want)
	v.expect(openInView, "true")

	v.visit(page + "#failures?model=gone&page=x")
	v.expect(`document.getElementById("ex-model").value + ": " + document.getElementById("ex-count").textContent`, "gone: No failure matches.")
}

func testHistory(v visitor) {
	states := []string{v.text(shown)}
	for _, step := range []func(){
		func() { v.write("#ex-model", "o") },
		func() { v.write("#ex-search", "yes") },
		func() { v.click("#ex-next") },
		func() { v.click("#ex-list summary") },
	} {
		address := v.text("location.href")
		step()
		v.expect("location.href !== "+strconv.Quote(address), "true")
		states = append(states, v.text(shown))
	}
	last := states[len(states)-1]
	if !strings.HasPrefix(last, "yes|ours|") || !strings.Contains(last, "21–40") || !strings.Contains(last, "failures1,0") {
		v.Fatalf("the list shows %q", last)
	}
	v.reload()
	v.expect(shown, last)
	for i := len(states) - 2; i >= 0; i-- {
		v.text("history.back()")
		v.expect(shown, states[i])
	}
	v.text("history.forward()")
	v.expect(shown, states[1])
}

func testSaving(v visitor) {
	for selector, start := range map[string]string{
		`#sight a[download$=".csv"]`: "questions,verdict,items,rooms,sight,sight low,sight high",
		`#sight a[download$=".tex"]`: "% ours on exist\n",
		`#data a[download$=".svg"]`:  "<svg xmlns=",
	} {
		path := filepath.Join(v.downloads(), v.text(fmt.Sprintf("document.querySelector(%q).download", selector)))
		v.click(selector)
		if !eventually(func() bool {
			content, _ := os.ReadFile(path)
			return strings.HasPrefix(string(content), start)
		}) {
			v.Errorf("%s was not saved, or does not start with %q", path, start)
		}
	}
}

var pdfPage = regexp.MustCompile(`/Type\s*/Page\b`)

// pagesOf counts the pages of a PDF file. Firefox keeps their objects in compressed streams.
func pagesOf(pdf []byte) int {
	n := len(pdfPage.FindAll(pdf, -1))
	for _, stream := range bytes.Split(pdf, []byte("stream\n")) {
		if packed, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			objects, _ := io.ReadAll(packed)
			n += len(pdfPage.FindAll(objects, -1))
		}
	}
	return n
}

// testPrint prints the folded tables alone, each on a sheet of its own, and counts the sheets.
func testPrint(v visitor) {
	v.text(`document.body.replaceChildren(...document.querySelectorAll("#provenance .fold:not([open])"))`)
	v.text(`document.querySelectorAll(".table").forEach((t) => { t.style.breakBefore = "page"; })`)
	tables, _ := strconv.Atoi(v.text(`document.querySelectorAll(".fold .table").length`))
	if pages := pagesOf(v.print()); tables < 2 || pages < tables {
		v.Errorf("%d folded tables were printed on %d pages", tables, pages)
	}
}
