// Package report puts scores, figures and failures on one HTML page that needs no network.
//
// [Build] scores each model beside the reference models, words the findings and
// lays out the sections. The same input gives the same bytes.
package report

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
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
	// Edits says how each edited scene was made, and Frames are the folders of the scans' frames.
	Edits  map[string]edit.Made
	Frames []string
	// NoGeometry leaves points, floor plans and frames out.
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
	files []*scoredSet // as they were given
	sets  []*scoredSet // the same, but with a file of several sets divided
	plots []plot
	page  page
}

// Build scores the sets and lays out the page.
func Build(in Input) (*Report, error) {
	in.Lexicon = cmp.Or(in.Lexicon, scene.DefaultLexicon())
	r := &Report{in: in}
	for _, set := range r.namedApart(in.Sets) {
		if err := r.add(set); err != nil {
			return nil, fmt.Errorf("%s: %w", set.Name, err)
		}
	}
	if err := r.diagnose(); err != nil {
		return nil, err
	}
	r.Warnings = append(r.Warnings, r.warnings()...)
	r.draw()
	r.page = page{
		Title: cmp.Or(in.Title, say("title", r.modelNames())), Note: in.Note, Scope: r.scope(),
		Verdicts: r.verdicts(), Findings: r.findings(), Remarks: r.remarks(), Key: r.key(), Context: r.hasContext(),
	}
	return r, r.layOut()
}

// namedApart numbers each model that takes the name of another on the same questions, and warns of it.
func (r *Report) namedApart(sets []Set) []Set {
	taken := map[[2]string]bool{}
	return lists.Map(sets, func(s Set) Set {
		s.Models = lists.Map(s.Models, func(m Model) Model {
			given := m.Name
			for n := 2; taken[[2]string{s.Name, m.Name}]; n++ {
				m.Name = fmt.Sprintf("%s (%d)", given, n)
			}
			if taken[[2]string{s.Name, m.Name}] = true; m.Name != given {
				r.Warnings = append(r.Warnings, fmt.Sprintf("two models on %s are named %q, so the later is shown as %q; give each its own name", s.Name, given, m.Name))
			}
			return m
		})
		return s
	})
}

// add scores a question file, and studies each of its sets.
func (r *Report) add(set Set) error {
	if open := set.Options.Meteor; open != nil {
		set.Options.Meteor = sync.OnceValues(open) // since the sets are studied side by side
	}
	file, err := scoreFile(set)
	if err != nil {
		return err
	}
	if r.in.Scenes != nil {
		file.contradicted = audit.Contradicted(set.Probes, r.in.Scenes, r.in.Lexicon)
	}
	if err := file.divide(r.prefix(set.Name)); err != nil {
		return err
	}
	sets := file.sets()
	r.files, r.sets = append(r.files, file), append(r.sets, sets...)
	problems := make([]error, len(sets))
	parallel.For(len(sets), func(i int) { problems[i] = r.study(sets[i]) })
	return cmp.Or(cmp.Or(problems...), file.judgeAbilities())
}

// prefix tells the parts of a file from those of others, where there are others.
func (r *Report) prefix(file string) string { return lo.Ternary(len(r.in.Sets) > 1, file+"/", "") }

// study sets each model of a set beside the reference models, and finds what it invents.
func (r *Report) study(s *scoredSet) error {
	refs, err := s.askReferences(r.in.Train, r.in.Lexicon)
	if err != nil {
		return err
	}
	for _, m := range s.models {
		if err := s.setBeside(m, refs); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		m.items = m.first.Items()
		m.invented = s.countInventions(m, refs, r.in.Lexicon)
	}
	return nil
}

// warnings gives each warning once, followed by the runs that it is about.
func (r *Report) warnings() []string {
	var texts []string
	about := map[string][]string{}
	for s, m := range modelsOf(r.withPools()) {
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
