package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/version"
)

// formatVersion is the version of the page's structure, which it carries in a meta element.
const formatVersion = 1

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// A page is what the template shows.
type page struct {
	Title, Note, Scope, Key string
	Findings                []finding
	Remarks                 []remark
	Sections                []section
	Absent                  []section // left out for want of input
	Warnings                []string

	Policy, Version string
	Format          int
	Style           template.CSS
}

type remark struct{ About, Text string }

// A section is one part of the page. One with nothing to show is left out, and its Cure is listed.
type section struct {
	ID, Title, Intro, Cure string
	Figures                []inlineFigure
	Tables                 []table.Table
	Folds                  []fold
	Body                   template.HTML
}

// A fold is tables that are closed until the reader opens them.
type fold struct {
	Title  string
	Tables []table.Table
}

type inlineFigure struct {
	Title, Caption string
	SVG            template.HTML
}

func (s section) empty() bool { return len(s.Figures)+len(s.Tables)+len(s.Folds)+len(s.Body) == 0 }

// WriteHTML writes the page.
func (r *Report) WriteHTML(w io.Writer) error {
	p := r.page
	p.Policy, p.Version, p.Format, p.Style, p.Warnings = policy(p.Sections), version.String(), formatVersion, template.CSS(pageStyle), r.Warnings
	return template.Must(template.New("page").Funcs(template.FuncMap{"grid": gridOf}).Parse(pageSource)).Execute(w, p)
}

var script = regexp.MustCompile(`(?s)<script(?: type="module")?>(.*?)</script>`)

// policy returns a Content-Security-Policy under which the page can fetch nothing, and can run no
// script but the sections' own, which it names by their hashes.
func policy(sections []section) string {
	var hashes []string
	for _, s := range sections {
		for _, match := range script.FindAllStringSubmatch(string(s.Body), -1) {
			sum := sha256.Sum256([]byte(strings.ReplaceAll(match[1], "\r\n", "\n"))) // as a browser reads it
			hashes = append(hashes, "'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'")
		}
	}
	text := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'"
	if len(hashes) > 0 {
		text += "; script-src " + strings.Join(hashes, " ")
	}
	return text
}

// A grid is a table whose cells know their alignment.
type grid struct {
	Title  string
	Header []gridCell
	Rows   [][]gridCell
	Notes  []string
}

type gridCell struct {
	Text, Interval string
	Number         bool
}

var numberCell = regexp.MustCompile(`^([-~]?|[-+<]?[\d,.]+%?(?: ± [\d.]+|-[\d,]+)?) ?(\[[-\d., ]+\])?$`)

// gridOf aligns the columns of numbers, and sets their intervals apart.
func gridOf(t table.Table) grid {
	words := map[int]bool{0: true}
	for _, row := range t.Rows {
		for i, text := range row {
			words[i] = words[i] || !numberCell.MatchString(text)
		}
	}
	cells := func(row []string) []gridCell {
		out := make([]gridCell, len(row))
		for i, text := range row {
			out[i] = gridCell{Text: text, Number: !words[i]}
			if match := numberCell.FindStringSubmatch(text); match != nil && !words[i] {
				out[i].Text, out[i].Interval = match[1], match[2]
			}
		}
		return out
	}
	return grid{t.Title, cells(t.Header), lists.Map(t.Rows, cells), t.Notes}
}
