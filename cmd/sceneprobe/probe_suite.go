package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) suiteCommand() *cobra.Command {
	name := choice{what: "suite", value: probes.CoreSuite, known: probes.SuiteNames()}
	cmd := p.kind(&cobra.Command{
		Use:   "suite",
		Short: "A whole suite of sets, as one file",
		Long: `Write a suite's probes as one file, in which the tag "set" tells the sets apart.

core-1 and quick-1 ask about ScanNet val. They are part of this program and never change,
so they need no data. With --scenes, the summary also says what context earns on them.
paper builds the random-scene, ScanQA-SR and opposite sets of Peng et al. from --qa.`,
		Example: `  sceneprobe probe suite --name core-1 -o core-1.jsonl
  sceneprobe probe suite --name paper --qa ScanQA_v1.0_val.json -o paper.jsonl`,
	}, func() (probes.Set, error) {
		if name.value != probes.PaperSuite {
			return p.frozenSuite(name.value)
		}
		questions, pool, err := p.questionsAndPool()
		if err != nil {
			return probes.Set{}, err
		}
		return probes.Suite(name.value, probes.SuiteOptions{Questions: questions, Seed: p.seed, Pool: pool})
	})
	cmd.Flags().Var(&name, "name", "the suite's `NAME`: core-1, quick-1 or paper")
	return cmd
}

// frozenSuite refuses the shared flags that would change a set, and reads any scenes for the guessers.
func (p *prober) frozenSuite(name string) (probes.Set, error) {
	if len(p.qa) > 0 || p.seed != 0 || p.repeat || p.scenes.Split != "" {
		return probes.Set{}, usagef("the suite %s is frozen; leave out --qa, --seed, --repeat and --split", name)
	}
	if len(p.scenes.paths) > 0 {
		if _, err := p.dataset(); err != nil {
			return probes.Set{}, err
		}
	}
	return probes.Suite(name, probes.SuiteOptions{})
}
