package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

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
