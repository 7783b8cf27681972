package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// fromQuestions adapts a generator that needs only the questions.
func (p *prober) fromQuestions(generate func([]record.Probe) probes.Set) func() (probes.Set, error) {
	return func() (probes.Set, error) {
		questions, err := p.questions()
		return generate(questions), err
	}
}

func (p *prober) qaCommand() *cobra.Command {
	return p.kind(&cobra.Command{
		Use:     "qa",
		Short:   "The questions as they are, tagged with their type",
		Example: "  sceneprobe probe qa --qa ScanQA_v1.0_val.json -o qa.jsonl",
	}, p.fromQuestions(probes.QA))
}

func (p *prober) srCommand() *cobra.Command {
	var llm llmFlags
	cmd := p.kind(&cobra.Command{
		Use:     "sr",
		Short:   "Spatial questions, turned so that the answer is an object (ScanQA-SR)",
		Example: "  sceneprobe probe sr --qa ScanQA_v1.0_val.json -o sr.jsonl",
	}, func() (probes.Set, error) {
		if llm.spec == "" {
			return p.fromQuestions(probes.SR)()
		}
		questions, err := p.questions()
		if err != nil {
			return probes.Set{}, err
		}
		lexicon, err := p.lexicon.load()
		if err != nil {
			return probes.Set{}, err
		}
		return p.withLLM(&llm, func(m probes.LanguageModel) (probes.Set, error) {
			return probes.SRByModel(interrupted, questions, m, probes.SROptions{Lexicon: lexicon})
		})
	})
	llm.register(cmd)
	return cmd
}

// pairing is the value of --pairing: how the two sides of a pair are chosen.
type pairing string

const (
	paperPairing    pairing = "paper"
	verifiedPairing pairing = "verified"
)

func (p *pairing) String() string { return string(*p) }
func (p *pairing) Type() string   { return "pairing" }

func (p *pairing) Set(name string) error {
	if *p = pairing(name); *p != paperPairing && *p != verifiedPairing {
		return suggest.Unknown("pairing", name, []string{string(paperPairing), string(verifiedPairing)})
	}
	return nil
}

// paired completes the command of a kind that has --pairing.
func (p *prober) paired(cmd *cobra.Command, paper func() (probes.Set, error),
	verified func(*scene.Dataset, *scene.Lexicon) (probes.Set, error),
) *cobra.Command {
	chosen := paperPairing
	cmd.Flags().Var(&chosen, "pairing", "`HOW` to pair: paper, or verified (needs --scenes: both answers are known and differ)")
	return p.kind(cmd, func() (probes.Set, error) {
		if chosen == paperPairing {
			return paper()
		}
		d, err := p.dataset()
		if err != nil {
			return probes.Set{}, err
		}
		lexicon, err := p.lexicon.load()
		if err != nil {
			return probes.Set{}, err
		}
		return verified(d, lexicon)
	})
}

func (p *prober) oppositeCommand() *cobra.Command {
	return p.paired(&cobra.Command{
		Use:   "opposite",
		Short: "Each spatial question beside its inverse, in the same scene",
		Example: `  sceneprobe probe opposite --qa ScanQA_v1.0_val.json -o opposite.jsonl
  sceneprobe probe opposite --pairing verified --qa ScanQA_v1.0_val.json --scenes scenes.parquet -o verified.jsonl`,
	}, p.fromQuestions(probes.Opposite), func(d *scene.Dataset, lexicon *scene.Lexicon) (probes.Set, error) {
		questions, err := p.allQuestions() // d holds only the scans of --split
		return probes.VerifiedOpposite(questions, d, probes.VerifiedOptions{Lexicon: lexicon}), err
	})
}

func (p *prober) randomSceneCommand() *cobra.Command {
	return p.paired(&cobra.Command{
		Use:   "random-scene",
		Short: "Each question in its own scan and in a scan of another room",
		Long: `Ask each question in its own scan and in one scan of another room, drawn uniformly.

The scan is drawn from --split; else from --scenes, within the questions' split where
that is known; else from the scans that the questions are about. With --pairing verified,
it is drawn among those where the scene graph answers the question, and differently.`,
		Example: `  sceneprobe probe random-scene --qa ScanQA_v1.0_val.json --seed 1 -o random.jsonl
  sceneprobe probe random-scene --pairing verified --qa ScanQA_v1.0_val.json --scenes scenes.parquet -o verified.jsonl`,
	}, func() (probes.Set, error) {
		questions, pool, err := p.questionsAndPool()
		return probes.RandomScene(questions, probes.RandomSceneOptions{Seed: p.seed, Pool: pool}), err
	}, func(d *scene.Dataset, lexicon *scene.Lexicon) (probes.Set, error) {
		questions, pool, err := p.questionsAndPool()
		return probes.VerifiedRandomScene(questions, d, probes.VerifiedOptions{Seed: p.seed, Pool: pool, Lexicon: lexicon}), err
	})
}

// questionsAndPool returns every question, and the scans that its other scene is drawn from.
func (p *prober) questionsAndPool() (questions []record.Probe, pool probes.Pool, err error) {
	if questions, err = p.allQuestions(); err != nil {
		return nil, nil, err
	}
	switch asked, _ := probes.PoolFor(questions, nil); {
	case p.scenes.Split != "":
		pool, err = p.splitPool()
	case len(p.scenes.paths) > 0:
		pool, err = p.datasetPool(questions, len(asked))
	default:
		pool = asked
	}
	if err != nil {
		return nil, nil, err
	}
	if outside := len(questions) - len(pool.Keep(questions)); outside > 0 {
		p.warn(fmt.Sprintf("the scans drawn from do not include those of %s; a model's loop may load only one split's",
			table.Plural(outside, "question")))
	}
	return questions, pool, nil
}

// datasetPool returns the pool for questions about so many scans, and says which of --scenes it holds.
func (p *prober) datasetPool(questions []record.Probe, scans int) (probes.Pool, error) {
	d, err := p.dataset()
	if err != nil {
		return nil, err
	}
	pool, split := probes.PoolFor(questions, d)
	if split != "" {
		fmt.Fprintf(p.stderr, "drawing from the %s of the questions' split, %s\n", table.Plural(len(pool), "scan"), split)
	} else if len(pool) > scans {
		p.warn("no split list holds the questions' scans, so scans are drawn from all of --scenes; give --split to keep training scans out")
	}
	return pool, nil
}
