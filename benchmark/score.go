package benchmark

import (
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// Score reads the answer files of one run, such as its shards, joins them to the questions and scores them.
// It first gives the probes the tags of their benchmark's breakdowns, as do [Questions.Compare] and [NewReport].
// With no paths, it scores the replies in the questions' own files; see [Columns.SelfContained].
func (q *Questions) Score(o score.Options, paths ...string) (*score.Result, error) {
	if len(paths) == 0 {
		paths = q.ownReplies()
	}
	result, _, err := q.score(o, paths)
	return result, err
}

// score also returns the run that it read.
func (q *Questions) score(o score.Options, paths []string) (*score.Result, run, error) {
	q = q.suit(Model{Runs: [][]string{paths}})
	if err := q.prepare(&o); err != nil {
		return nil, run{}, err
	}
	r, err := q.readRun(paths, o.Partial)
	if err != nil {
		return nil, r, err
	}
	o.Malformed = r.Malformed
	result, err := score.Score(r.items, r.Answers, o)
	if err != nil {
		return nil, r, explained(err, r.Warnings)
	}
	result.Warnings = append(result.Warnings, r.Warnings...)
	return result, r, nil
}

// Compare scores several models, and sets each against the first, as [score.Compare] does.
func (q *Questions) Compare(o score.Options, models ...Model) (*score.Comparison, error) {
	return q.compare(score.Compare, o, models)
}

// Standings is [Questions.Compare] for one model or more.
func (q *Questions) Standings(o score.Options, models ...Model) (*score.Comparison, error) {
	return q.compare(score.Standings, o, models)
}

type comparer func([]record.Probe, []score.Contender, score.Options) (*score.Comparison, error)

func (q *Questions) compare(compare comparer, o score.Options, models []Model) (*score.Comparison, error) {
	q = q.suit(models...)
	if err := q.prepare(&o); err != nil {
		return nil, err
	}
	entrants, err := q.readModels(models, o.Partial)
	if err != nil {
		return nil, err
	}
	items, contenders := q.Probes, make([]score.Contender, len(entrants))
	var warnings []string
	for i, e := range entrants {
		if i > 0 && !sameItems(items, e.items) {
			return nil, errUnpaired(models[i].Runs[0][0], models[0].Runs[0][0])
		}
		items, contenders[i].Name = e.items, e.Name
		for _, r := range e.Runs {
			contenders[i].Runs, warnings = append(contenders[i].Runs, r.Answers), append(warnings, r.Warnings...)
			if len(r.Malformed) == 0 {
				continue
			}
			if !o.Partial {
				return nil, fmt.Errorf("%w; mend the line, or compare what is there with Options.Partial", r.Malformed[0])
			}
			warnings = append(warnings, fmt.Sprintf("%s left out, first %v", table.Plural(len(r.Malformed), "malformed line"), r.Malformed[0]))
		}
	}
	c, err := compare(items, contenders, o)
	if err != nil {
		return nil, explained(err, warnings)
	}
	c.Warnings = append(c.Warnings, lo.Uniq(warnings)...)
	return c, nil
}

// explained adds to a scorer's error its cure, and the warnings of the join, which often hold its cause.
func explained(err error, warnings []string) error {
	if e, ok := errors.AsType[*score.IncompleteError](err); ok && e.Counts.Answered > 0 {
		err = fmt.Errorf("%w\nComplete the run, or score what is there with Options.Partial", err)
	}
	for _, w := range warnings {
		err = fmt.Errorf("%w\nwarning: %s", err, w)
	}
	return err
}
