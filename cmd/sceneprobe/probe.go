package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/layout"
	"github.com/sceneprobe/sceneprobe/internal/source"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// probeKinds lists a command for each kind of probe.
func (p *prober) probeKinds() []*cobra.Command {
	return []*cobra.Command{
		p.qaCommand(),
		p.randomSceneCommand(),
		p.srCommand(),
		p.oppositeCommand(),
		p.spatialCommand(),
		p.existCommand(),
		p.describeCommand(),
		p.choicesCommand(),
		p.rephraseCommand(),
		p.dialogueCommand(),
	}
}

// A prober holds the flags that all kinds of probe share.
type prober struct {
	*app
	qa             []string
	scenes         sceneFlags
	lexicon        lexiconFlag
	output         string
	seed           uint64
	repeat, asJSON bool

	loaded *scene.Dataset // see dataset
}

func (a *app) probeCommand() *cobra.Command {
	p := &prober{app: a}
	cmd := &cobra.Command{
		Use:   "probe KIND -o probes.jsonl",
		Short: "Build probes from questions, scenes or both",
		Long: `Build probes: questions made to show whether a model's answers depend on the scene.

Each KIND below reads questions (--qa), scenes (--scenes) or both, and has its own help.
Put the probes to a model with run or export, then give its answers to score.`,
		Example: "  sceneprobe probe random-scene --qa ScanQA_v1.0_val.json -o random.jsonl",
		Args: func(cmd *cobra.Command, args []string) error {
			var kinds []string
			for _, kind := range cmd.Commands() {
				kinds = append(kinds, kind.Name())
			}
			return suggest.Unknown("kind", append(args, "")[0], kinds)
		},
		Run: func(*cobra.Command, []string) {}, // never reached; without it, cobra would not check the kind
	}
	shared := &cobra.Command{}
	p.scenes.register(shared)
	flags := cmd.PersistentFlags()
	flags.AddFlagSet(shared.Flags())
	p.lexicon.register(flags)
	flags.StringArrayVar(&p.qa, "qa", nil, "a question `FILE` or a probe file; may be repeated")
	flags.StringVarP(&p.output, "output", "o", "", "the probe `FILE` to write")
	flags.Uint64Var(&p.seed, "seed", 0, "the seed of every random draw")
	flags.BoolVar(&p.repeat, "repeat", false, "add the repeat control: each original is asked a second time")
	flags.BoolVar(&p.asJSON, "json", false, "print the summary as JSON")
	cmd.AddCommand(p.probeKinds()...)
	return cmd
}

// kind completes a kind's command: it calls build, writes the probes and prints what became of the source.
func (p *prober) kind(cmd *cobra.Command, build func() (probes.Set, error)) *cobra.Command {
	cmd.Args = arguments()
	cmd.RunE = func(*cobra.Command, []string) error {
		if p.output == "" {
			return usagef("missing -o FILE, the probe file to write")
		}
		set, err := build()
		if err != nil {
			return err
		}
		if p.repeat {
			set.Probes = probes.WithRepeats(set.Probes)
		}
		summary := layout.SummarizeProbes(p.output, set)
		if len(set.Probes) == 0 {
			return errors.New("no probe could be built" + summary.Reasons())
		}
		if err := record.WriteProbes(p.output, set.Probes); err != nil {
			return err
		}
		if p.asJSON {
			return p.printJSON(summary)
		}
		return table.Print(p.stdout, summary.Tables()...)
	}
	return cmd
}

// allQuestions reads the files of --qa.
func (p *prober) allQuestions() ([]record.Probe, error) {
	if len(p.qa) == 0 {
		return nil, usagef("missing --qa FILE, the questions to build from")
	}
	return p.readQuestions(p.qa...)
}

// questions reads the files of --qa, and keeps the questions about the scans of --split, if given.
func (p *prober) questions() ([]record.Probe, error) {
	questions, err := p.allQuestions()
	if err != nil || p.scenes.Split == "" {
		return questions, err
	}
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

// splitPool returns the scans of --split, which needs no scenes where it is a list near the questions.
func (p *prober) splitPool() (probes.Pool, error) {
	if len(p.scenes.paths) > 0 {
		d, err := p.dataset()
		if err != nil {
			return nil, err
		}
		return probes.PoolOf(d.Scenes), nil
	}
	ids, err := source.FindSplit(p.scenes.Split, p.qa...)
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

// readQuestions reads question files as one set, and prints their warnings.
func (a *app) readQuestions(paths ...string) ([]record.Probe, error) {
	q, err := formats.ReadAllQuestions(paths...)
	if err != nil {
		return nil, err
	}
	a.warn(q.Warnings...)
	return q.Probes, nil
}
