package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// probeKinds lists a command for each kind of probe.
func (p *prober) probeKinds() []*cobra.Command {
	return []*cobra.Command{
		p.suiteCommand(),
		p.qaCommand(),
		p.randomSceneCommand(),
		p.srCommand(),
		p.oppositeCommand(),
		p.spatialCommand(),
		p.situatedCommand(),
		p.measureCommand(),
		p.existCommand(),
		p.seenCommand(),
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
	frames         framesFlags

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
			kinds := lists.Map(cmd.Commands(), (*cobra.Command).Name)
			return suggest.Unknown("kind", append(args, "")[0], kinds)
		},
		Run: func(*cobra.Command, []string) {}, // never reached; without it, cobra would not check the kind
	}
	shared := &cobra.Command{}
	p.scenes.register(shared)
	p.frames.register(shared, fmt.Sprintf("keep only what `N` evenly spaced frames of each scan can answer (default %d)", dataset.DefaultShown))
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
		if len(p.frames.dirs) > 0 && len(p.scenes.paths) == 0 {
			return usagef("--frames needs --scenes, to tell what the frames show")
		}
		set, err := build()
		if err != nil {
			return err
		}
		if err := p.dropUnseen(&set); err != nil {
			return err
		}
		if p.repeat {
			set.Probes = probes.WithRepeats(set.Probes)
		}
		return p.write(set)
	}
	return cmd
}

// write saves the probes, and prints their summary.
func (p *prober) write(set probes.Set) error {
	if len(set.Probes) == 0 {
		return errors.New("no probe could be built" + summary.SummarizeProbes(p.output, set).Reasons())
	}
	var made summary.ProbeSummary
	var guessers *summary.Guessers
	var err, unmeasured error
	parallel.Do(
		func() { guessers, unmeasured = p.guessers(set.Probes) },
		func() { err = record.WriteProbes(p.output, set.Probes) },
		func() { made = summary.SummarizeProbes(p.output, set) },
	)
	if err != nil {
		return err
	}
	made.Guessers = guessers
	if unmeasured != nil {
		p.warn("what guessing earns was not measured: " + unmeasured.Error())
	}
	if p.asJSON {
		return p.printJSON(made)
	}
	return table.Print(p.stdout, made.Tables()...)
}

// guessers measures what guessing earns on the probes, with whichever scenes were read to build them.
func (p *prober) guessers(built []record.Probe) (*summary.Guessers, error) {
	lexicon, err := p.lexicon.load()
	if err != nil {
		return nil, err
	}
	return audit.Guessers(built, cmp.Or(p.scenes.unsplit, p.loaded), lexicon)
}
