package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/version"
)

// formatVersion is the version of the page's structure, which it carries in a meta element.
const formatVersion = 1

// pageFiles are the page's templates and style sheets.
//
//go:embed page
var pageFiles embed.FS

// styleSheets are in the order in which they override each other.
var styleSheets = []string{"base", "verdicts", "findings", "parts", "print"}

// A page is what the template shows.
type page struct {
	Title, Note, Scope, Key string
	Context                 bool // whether the context guesser has a column
	Verdicts                []verdict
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
	Linked                 []grid // tables whose rows lead to failures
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
	File           download
}

func (s section) empty() bool {
	return len(s.Figures)+len(s.Tables)+len(s.Linked)+len(s.Folds)+len(s.Body) == 0
}

// WriteHTML writes the page.
func (r *Report) WriteHTML(w io.Writer) error {
	p := r.page
	p.Policy, p.Version, p.Format, p.Warnings = policy(p.Sections), version.String(), formatVersion, r.Warnings
	for _, name := range styleSheets {
		sheet, err := pageFiles.ReadFile("page/" + name + ".css")
		if err != nil {
			return err
		}
		p.Style += template.CSS(sheet)
	}
	return template.Must(template.New("page.html").Funcs(template.FuncMap{"grid": gridOf}).ParseFS(pageFiles, "page/*.html")).Execute(w, p)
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
