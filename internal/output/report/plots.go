package report

import (
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/figures"
	"github.com/sceneprobe/sceneprobe/record"
)

// A plot is a figure and its place.
type plot struct {
	figures.Figure
	section string // its id
	file    string // unique in the report, without an extension
}

func (r *Report) draw() {
	taken := map[string]int{}
	add := func(section string, in figures.Input, names ...string) {
		for _, f := range figures.Build(in) {
			file := fileName(strings.Join(append(names, f.Name), "-"))
			if taken[file]++; taken[file] > 1 {
				file = fmt.Sprint(file, "-", taken[file])
			}
			r.plots = append(r.plots, plot{f, section, file})
		}
	}
	for s, m := range r.each() {
		section := "consistency"
		if s.has(record.Describe) {
			section = "descriptions"
		} else if s.has(record.Dialogue) {
			section = "dialogues"
		}
		add(section, figures.Input{Items: m.items, Model: m.caption(s)}, s.Name, m.name)
		add("causes", figures.Input{Diagnosis: m.diagnosis, Model: m.caption(s)}, s.Name, m.name)
	}
	add("data", figures.Input{Bias: r.in.Bias})
	slices.SortStableFunc(r.plots, func(a, b plot) int { return strings.Compare(paperNumber(a.Name), paperNumber(b.Name)) })
}

// fileName keeps a name's letters and digits, in lower case, with a hyphen for all that lies between.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words, "-")
}

func (r *Report) figuresOf(section string) []inlineFigure {
	var inline []inlineFigure
	for _, p := range r.plots {
		if p.section == section {
			svg := p.SVG()
			inline = append(inline, inlineFigure{p.Title + paperNumber(p.Name), p.Caption, template.HTML(svg), downloadOf("SVG", p.file+".svg", "image/svg+xml", svg)})
		}
	}
	return inline
}

// paperNumber returns the end of the title of a figure that the 3D paper has too.
func paperNumber(name string) string {
	switch {
	case name == "precision-recall":
		return " (the paper's Figure 2)"
	case strings.HasPrefix(name, "hallucination"):
		return " (the paper's Figure 3)"
	case strings.HasPrefix(name, "topk"):
		return " (the paper's Figure 5)"
	}
	return ""
}

// WriteFigures writes each figure into dir as SET-MODEL-FIGURE.svg and .pdf, and returns how many figures there are.
func (r *Report) WriteFigures(dir string) (int, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, err
	}
	for _, p := range r.plots {
		pdf, err := p.PDF()
		if err != nil {
			return 0, fmt.Errorf("%s.pdf: %w", p.file, err)
		}
		for extension, data := range map[string][]byte{".svg": p.SVG(), ".pdf": pdf} {
			err := fileio.WriteFile(filepath.Join(dir, p.file+extension), fileio.Bytes(data))
			if err != nil {
				return 0, err
			}
		}
	}
	return len(r.plots), nil
}
