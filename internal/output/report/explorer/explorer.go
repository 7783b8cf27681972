// Package explorer builds the report's list of failures: a fragment of HTML that holds its own data,
// style and script, and needs no network.
package explorer

import (
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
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
	// Edits says how each edited scene was made, by its id.
	Edits map[string]edit.Made
	// Frames are the folders of the scans' frames.
	Frames []string
	// NoGeometry leaves out all points, boxes, floor plans and frames.
	NoGeometry bool
	// Lexicon says which words name a class. Nil means the default.
	Lexicon *scene.Lexicon
}

// formatVersion is the version of the data in the fragment.
const formatVersion = 1

// sectionBudget is the size in bytes beyond which a fragment takes no more points.
const sectionBudget = 10 << 20

//go:embed explorer.html
var markup string

// assets are the fragment's style sheets and scripts. The scripts share one scope, and do nothing until
// start is called, so their order does not matter.
//
//go:embed style script
var assets embed.FS

// Section returns the list of the runs' failures, without a heading. A page may hold only one.
// The same arguments give the same bytes.
func Section(runs []Run, o Options) (template.HTML, error) {
	if o.Lexicon == nil {
		o.Lexicon = scene.DefaultLexicon()
	}
	c := collect(runs, o)
	if len(c.Failures) == 0 {
		return template.HTML("<p>" + c.whyEmpty() + "</p>"), nil
	}
	frames, err := newAlbum(c, o, mostThumbnails)
	if err != nil {
		return "", err
	}
	data := dataElement("ex-failures", c) + dataElement("ex-frames", frames.pictures)
	a := newAtlas(c, o, sectionBudget-len(data))
	note := strings.Join(lo.Compact([]string{c.unjudgedNote(), a.note, frames.note}), " ")
	return template.HTML(fmt.Sprintf(
		"<div id=\"explorer\">\n<style>\n%s</style>\n%s<p class=\"ex-note\">%s</p>\n%s%s<script>\n(() => {\n\"use strict\";\n%sstart();\n})();\n</script>\n</div>\n",
		joined("style"), markup, template.HTMLEscapeString(note), data, dataElement("ex-rooms", a.rooms), joined("script"))), nil
}

// dataElement holds a value as JSON. Marshal writes <, > and & as escapes, so no text can end the element.
func dataElement(id string, value any) string {
	return fmt.Sprintf("<script type=\"application/json\" id=%q>%s</script>\n", id, lo.Must(json.Marshal(value))) // of strings and integers
}

// joined returns the files of a folder of the assets, one after another.
func joined(folder string) string {
	var all strings.Builder
	for _, name := range lo.Must(fs.Glob(assets, folder+"/*")) {
		all.Write(lo.Must(assets.ReadFile(name)))
	}
	return all.String()
}

// whyEmpty tells a model without failures from one whose answers could not be judged.
func (c *catalog) whyEmpty() string {
	switch c.unjudged {
	case 0:
		return "No answer failed."
	case c.answers:
		return "No answer could be judged, since these questions have no reference answers."
	}
	return "None of the answers that could be judged failed. " + c.unjudgedNote()
}

func (c *catalog) unjudgedNote() string {
	if c.unjudged == 0 {
		return ""
	}
	return fmt.Sprintf("Not judged, for want of a reference answer: %s of %s.", table.Count(c.unjudged), table.Plural(c.answers, "answer"))
}
