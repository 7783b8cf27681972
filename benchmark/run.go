package benchmark

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/report"
	"github.com/sceneprobe/sceneprobe/record"
)

// Model names the answer files of a model.
type Model struct {
	// Name is by default that of the first file, or its whole path where two models' files share a name.
	Name string
	// Runs holds, for each run, the paths of its shards. Several runs, such as training seeds, stand as one.
	Runs [][]string
}

// files spells a model's files out: shards joined by "+", and runs by ",".
func (m Model) files() string {
	runs := make([]string, len(m.Runs))
	for i, shards := range m.Runs {
		runs[i] = strings.Join(shards, "+")
	}
	return strings.Join(runs, ",")
}

func (m Model) stem() string {
	name := filepath.Base(m.Runs[0][0])
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// A run is the content of one run's answer files, joined to the questions.
type run struct {
	report.Run
	// items are what was answered: the probes, or one for each description where a scene has several.
	items         []record.Probe
	questionFiles []string
}

// readRun is the one way from answer files to the scorer. Replies that are known to be about other
// questions are never scored: they are refused, or with partial left out.
func (q *Questions) readRun(shards []string, partial bool) (run, error) {
	set := *cmp.Or(q.file, &formats.Questions{})
	if set.Probes = q.Probes; q.whole != nil {
		set.Probes = q.whole
	}
	answers, err := readers().ReadAnswers(&set, shards...)
	if err != nil {
		return run{}, err
	}
	r := run{Run: report.Run{Malformed: answers.Malformed, Warnings: answers.Warnings}, questionFiles: q.paths}
	if answers.OtherSet != nil {
		if !partial || len(answers.Answers) == 0 {
			return r, fmt.Errorf("%w\nScore them against the questions that were asked, or leave them out with Options.Partial", answers.OtherSet)
		}
		r.Warnings = append(r.Warnings, answers.OtherSet.Error()+" They are left out")
	}
	answers.Answers = q.withinSubset(answers.Answers)
	r.items, r.Answers = answers.Spread(q.Probes)
	if q.Judge != nil {
		err = q.Judge.mark(&r, shards[0], q.rules.mark, partial)
	}
	if q.rules.settle != nil && err == nil {
		err = q.rules.settle(&r, partial)
	}
	return r, err
}

// runRules are what a benchmark does to a run under one protocol. Each may be left out.
type runRules struct {
	text   string                           // the protocol of its text metrics
	mark   markRule                         // in place of plainMark
	settle func(r *run, partial bool) error // changes the answers, once they are marked
}

// An entrant is a model whose files have been read. Its runs answer the same items.
type entrant struct {
	report.Model
	items []record.Probe
}

func (q *Questions) readModels(models []Model, partial bool) ([]entrant, error) {
	if slices.ContainsFunc(models, func(m Model) bool { return len(m.Runs) == 0 || len(m.Runs[0]) == 0 }) {
		return nil, errors.New("a model has no answer file")
	}
	entrants := make([]entrant, len(models))
	for i, m := range models {
		e := &entrants[i]
		e.Name = cmp.Or(m.Name, m.stem())
		if m.Name == "" && slices.ContainsFunc(models, func(o Model) bool { return o.stem() == m.stem() && o.files() != m.files() }) {
			e.Name = m.files()
		}
		for _, shards := range m.Runs {
			r, err := q.readRun(shards, partial)
			if err != nil {
				return nil, err
			}
			if e.Runs != nil && !sameItems(e.items, r.items) {
				return nil, errUnpaired(shards[0], m.Runs[0][0])
			}
			e.items, e.Runs = r.items, append(e.Runs, r.Run)
		}
	}
	return entrants, nil
}

// sameItems reports whether two runs have the same items with the same references, in any order.
func sameItems(a, b []record.Probe) bool {
	references := make(map[string][]string, len(a))
	for i := range a {
		references[a[i].ID] = a[i].Answers
	}
	return len(a) == len(b) && !slices.ContainsFunc(b, func(p record.Probe) bool {
		theirs, ok := references[p.ID]
		return !ok || !slices.Equal(theirs, p.Answers)
	})
}

func errUnpaired(path, first string) error {
	return fmt.Errorf("%s: its descriptions do not pair with those of %s, in number or in the references that they repeat; score each alone, or use report", path, first)
}
