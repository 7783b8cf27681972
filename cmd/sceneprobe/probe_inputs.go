package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// allQuestions reads the files of --qa.
func (p *prober) allQuestions() ([]record.Probe, error) {
	if len(p.qa) == 0 {
		return nil, usagef("missing --qa FILE, the questions to build from")
	}
	questions, err := p.readQuestions(p.qa...)
	if err != nil {
		return nil, err
	}
	return questions, benchmark.PlaceViewpoints(questions, p.scenes.paths...)
}

// questions reads the files of --qa, and keeps the questions about the scans of --split, if given.
func (p *prober) questions() ([]record.Probe, error) {
	questions, err := p.allQuestions()
	if err != nil || p.scenes.Split == "" {
		return questions, err
	}
	return p.inSplit(questions)
}

func (p *prober) inSplit(questions []record.Probe) ([]record.Probe, error) {
	split, err := p.splitPool()
	if err != nil {
		return nil, err
	}
	kept := split.Keep(questions)
	if left := len(questions) - len(kept); left > 0 {
		p.warn(table.Plural(left, "question") + " left out: not about a scan of the split " + p.scenes.Split)
	}
	return kept, nil
}

// anyQuestions is questions, for the kinds that also take questions about no scan. For those,
// --split names a split of the question file.
func (p *prober) anyQuestions() ([]record.Probe, error) {
	if len(p.qa) == 0 || p.scenes.Split == "" {
		return p.questions()
	}
	q, err := benchmark.ReadQuestions(p.qa...)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(q.Probes, func(q record.Probe) bool { return q.SceneID != "" }) {
		p.warn(q.Warnings...)
		if err := benchmark.PlaceViewpoints(q.Probes, p.scenes.paths...); err != nil {
			return nil, err
		}
		return p.inSplit(q.Probes)
	}
	if err := q.UseSplit(p.scenes.Split); err != nil {
		return nil, usagef("--split: %v", err)
	}
	p.warn(q.Warnings...)
	return q.Probes, nil
}

// fromQuestions adapts a generator that needs only the questions.
func (p *prober) fromQuestions(generate func([]record.Probe) probes.Set) func() (probes.Set, error) {
	return func() (probes.Set, error) {
		questions, err := p.questions()
		return generate(questions), err
	}
}

// splitPool returns the scans of --split, which needs no scenes where it is a list near the questions.
func (p *prober) splitPool() (probes.Pool, error) {
	if len(p.scenes.paths) > 0 {
		d, err := p.dataset()
		if err != nil {
			return nil, err
		}
		return probes.PoolOf(d.Scenes), nil
	}
	ids, err := dataset.FindSplit(p.scenes.Split, p.qa...)
	pool := probes.Pool{}
	for _, id := range ids {
		pool[id] = ""
	}
	return pool, err
}

// dataset reads --scenes, once.
func (p *prober) dataset() (_ *scene.Dataset, err error) {
	if len(p.scenes.paths) == 0 {
		return nil, usagef("missing --scenes S, the scenes to build from")
	}
	if p.loaded == nil {
		p.loaded, err = p.loadScenes(&p.scenes)
	}
	return p.loaded, err
}

// world reads --scenes and --lexicon.
func (p *prober) world() (*scene.Dataset, *scene.Lexicon, error) {
	d, err := p.dataset()
	if err != nil {
		return nil, nil, err
	}
	lexicon, err := p.lexicon.load()
	return d, lexicon, err
}

// onlyWorld is world for a kind that writes its own questions. It first reports what is invalid in the kind's options.
func (p *prober) onlyWorld(kind string, invalid error) (*scene.Dataset, *scene.Lexicon, error) {
	switch {
	case invalid != nil:
		return nil, nil, usageError{invalid}
	case len(p.qa) > 0:
		return nil, nil, usagef("%s writes its own questions; leave out --qa", kind)
	}
	return p.world()
}

// beyondSplit returns all the scenes of which d holds those of --split. It does not warn again.
func (f *sceneFlags) beyondSplit(d *scene.Dataset) (_ *scene.Dataset, err error) {
	if f.Split == "" {
		return d, nil
	}
	options := f.Options
	options.Split, options.Warn = "", func(string) {}
	f.unsplit, err = dataset.Load(f.paths, options)
	return f.unsplit, err
}

// readQuestions reads question files as one set, and prints their warnings.
func (a *app) readQuestions(paths ...string) ([]record.Probe, error) {
	q, err := benchmark.ReadQuestions(paths...)
	if err != nil {
		return nil, err
	}
	a.warn(q.Warnings...)
	return q.Probes, nil
}

// paired completes the command of a kind that has --pairing.
func (p *prober) paired(cmd *cobra.Command, paper func() (probes.Set, error),
	verified func(*scene.Dataset, *scene.Lexicon) (probes.Set, error),
) *cobra.Command {
	chosen := choice{what: "pairing", value: "paper", known: []string{"paper", "verified"}}
	cmd.Flags().Var(&chosen, "pairing", "`HOW` to pair: paper, or verified (needs --scenes: both answers are known and differ)")
	return p.kind(cmd, func() (probes.Set, error) {
		if chosen.value == "paper" {
			return paper()
		}
		d, lexicon, err := p.world()
		if err != nil {
			return probes.Set{}, err
		}
		return verified(d, lexicon)
	})
}
