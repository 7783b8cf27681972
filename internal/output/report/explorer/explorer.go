// Package explorer builds the report's list of failures: a fragment of HTML that holds its own data,
// style and script, and needs no network.
package explorer

import (
	_ "embed" // for the fragment's files
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// Run is one model's scored answers to one probe set.
type Run struct {
	Set, Model string
	Items      []score.Item
	// Invented gives the absent classes that a reply claims, and Contradicted the annotation's evidence
	// against a label. Both are by probe id.
	Invented     map[string][]string
	Contradicted map[string]string
}

// Options says where the rooms come from. With the zero value, failures show no room.
type Options struct {
	Scenes *scene.Dataset
	// Locate gives the file or folder that holds a scene's points. It may be nil.
	Locate func(sceneID string) (path string, ok bool)
	// NoGeometry leaves out all points, boxes and floor plans.
	NoGeometry bool
	// Lexicon says which words name a class. Nil means the default.
	Lexicon *scene.Lexicon
}

// formatVersion is the version of the data in the fragment.
const formatVersion = 1

// sectionBudget is the size in bytes beyond which a fragment takes no more points.
const sectionBudget = 10 << 20

var (
	//go:embed explorer.html
	markup string
	//go:embed explorer.css
	style string
	//go:embed room.js
	roomScript string
	//go:embed detail.js
	detailScript string
	//go:embed list.js
	listScript string
)

// Section returns the list of the runs' failures, without a heading. A page may hold only one.
// The same arguments give the same bytes.
func Section(runs []Run, o Options) (template.HTML, error) {
	if o.Lexicon == nil {
		o.Lexicon = scene.DefaultLexicon()
	}
	c := collect(runs, o)
	if len(c.Failures) == 0 {
		return "<p>No answer failed.</p>", nil
	}
	// Marshal writes <, > and & as escapes, so no text can end the script element that holds it.
	failures, err := json.Marshal(c)
	if err != nil {
		return "", fmt.Errorf("listing failures: %w", err)
	}
	a := newAtlas(c, o, sectionBudget-len(failures))
	rooms, err := json.Marshal(a.rooms)
	if err != nil {
		return "", fmt.Errorf("drawing rooms: %w", err)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "<div id=\"explorer\">\n<style>\n%s</style>\n%s", style, markup)
	fmt.Fprintf(&b, "<p class=\"ex-note\">%s</p>\n", template.HTMLEscapeString(a.note))
	fmt.Fprintf(&b, "<script type=\"application/json\" id=\"ex-failures\">%s</script>\n", failures)
	fmt.Fprintf(&b, "<script type=\"application/json\" id=\"ex-rooms\">%s</script>\n", rooms)
	fmt.Fprintf(&b, "<script>\n(() => {\n\"use strict\";\n%s%s%s})();\n</script>\n</div>\n", roomScript, detailScript, listScript)
	return template.HTML(b.String()), nil
}
