// Package report puts scores, figures and failures on one HTML page that needs no network.
//
// [Build] scores each model beside the blind and oracle reference models, words the findings and
// lays out the sections. The same input gives the same bytes.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// Input is all that a report is made from. Any part may be absent.
type Input struct {
	Title string
	Note  string // shown under the title
	Sets  []Set
	// Train holds the questions that the blind reference model learns from.
	Train []record.Probe
	// Scenes are all the scenes, and Unedited those of them that bias is counted in.
	Scenes, Unedited *scene.Dataset
	Bias             *bias.Result
	Lexicon          *scene.Lexicon
	// Locate returns the file of a scene's points.
	Locate func(sceneID string) (path string, ok bool)
	// NoGeometry leaves points and floor plans out.
	NoGeometry bool
}

// Set is a question file and the models that answered it.
type Set struct {
	Name    string
	Probes  []record.Probe
	Options score.Options
	Models  []Model
}

// Model is one model's answers to a set. Several runs, such as seeds, stand as one.
type Model struct {
	Name string
	Runs []Run
}

// Run is the content of one run's answer files.
type Run struct {
	Answers   []record.Answer
	Malformed []error
	Warnings  []string
}

// Report is a page, ready to be written.
type Report struct {
	// Warnings are those of the scores and analyses, which the page lists too.
	Warnings []string

	in    Input
	sets  []*scoredSet
	plots []plot
	page  page
}

// Build scores the sets and lays out the page.
func Build(in Input) (*Report, error) {
	r := &Report{in: in}
	for _, set := range in.Sets {
		scored, err := scoreSet(set, in.Train)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", set.Name, err)
		}
		r.sets = append(r.sets, scored)
	}
	if err := r.diagnose(); err != nil {
		return nil, err
	}
	r.Warnings = r.warnings()
	r.draw()
	r.page = page{Title: cmp.Or(in.Title, say("title", r.modelNames())), Note: in.Note, Scope: r.scope(), Findings: r.findings(), Remarks: r.remarks(), Key: r.key()}
	return r, r.layOut()
}

// warnings gives each warning once, followed by the runs that it is about.
func (r *Report) warnings() []string {
	var texts []string
	about := map[string][]string{}
	for s, m := range r.each() {
		texts = append(texts, m.warnings...)
		for _, w := range m.warnings {
			about[w] = append(about[w], m.name+" on "+s.Name)
		}
	}
	texts = lists.Map(lo.Uniq(texts), func(w string) string { return w + " (" + strings.Join(lo.Uniq(about[w]), "; ") + ")" })
	if r.in.Bias != nil {
		texts = append(texts, r.in.Bias.Warnings...)
	}
	return texts
}
