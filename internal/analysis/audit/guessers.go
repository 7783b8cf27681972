package audit

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// About this many probes are guessed at most, so that measuring a set takes less time than building it.
// Existence questions cost little, and a sample would upset their balance.
const (
	maxGuessed   = 5000
	maxExistence = 25000
)

// Guessers measures the accuracy of the blind guesser on a set and, with scenes, the accuracy and the sight of
// the context guesser. It returns nil where no probe has a short answer.
func Guessers(set []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) (*summary.Guessers, error) {
	var all []*record.Probe // a probe is large, so only the sample is copied
	for i := range set {
		if set[i].Role != record.Repeat && guessable(set[i]) {
			all = append(all, &set[i])
		}
	}
	asked := lo.FromSlicePtr(sampleGroups(all))
	if !slices.ContainsFunc(asked, func(p record.Probe) bool { return len(p.Answers) > 0 }) {
		return nil, nil
	}
	g := &summary.Guessers{Probes: len(asked), Sampled: len(asked) < len(all), Metrics: score.Metrics{}}
	var blind score.Metric
	var err error
	tasks := []func(){func() { blind = accuracy(asked, guess.Blind(asked, nil)) }}
	if scenes != nil {
		tasks = append(tasks, func() {
			guesses := guess.Context(asked, nil, scenes, lexicon)
			g.Metrics["context_accuracy"] = accuracy(asked, guesses)
			err = addSight(g.Metrics, asked, guesses, lexicon)
		})
	}
	parallel.Do(tasks...)
	if err != nil {
		return nil, err
	}
	g.Metrics["blind_accuracy"] = blind
	return g, nil
}

// sampleGroups keeps a fixed draw of the groups of a set that is too large.
func sampleGroups(set []*record.Probe) []*record.Probe {
	if len(set) <= maxGuessed || len(set) <= maxExistence && set[0].Kind == record.Exist {
		return set
	}
	part, draw, kept := float64(maxGuessed)/float64(len(set)), seeded.Rand(0, "guessers"), map[string]bool{}
	return lists.Filter(set, func(p *record.Probe) bool {
		if _, drawn := kept[groupOf(p)]; !drawn {
			kept[groupOf(p)] = draw.Float64() < part
		}
		return kept[groupOf(p)]
	})
}

func accuracy(asked []record.Probe, guesses []string) score.Metric {
	var right stats.Sample
	for i := range asked {
		if p := &asked[i]; len(p.Answers) > 0 {
			right.Add(p.RoomID(), guess.Credit(p, guesses[i]), 1)
		}
	}
	return share(&right)
}

// addSight scores only the groups that put a question to several scenes, since no other bears on sight.
func addSight(m score.Metrics, asked []record.Probe, guesses []string, lexicon *scene.Lexicon) error {
	firstScene, repeated, groups := map[string]string{}, map[string]bool{}, map[string]bool{}
	for i := range asked {
		p := &asked[i]
		firstScene[p.Question] = cmp.Or(firstScene[p.Question], p.SceneID)
		repeated[p.Question] = repeated[p.Question] || firstScene[p.Question] != p.SceneID || p.Kind == record.Seen
	}
	for i := range asked {
		groups[groupOf(&asked[i])] = groups[groupOf(&asked[i])] || repeated[asked[i].Question]
	}
	scored := make([]record.Probe, 0, len(asked))
	var replies []string
	for i, form := range record.Forms(asked) {
		if p := asked[i]; groups[groupOf(&p)] {
			p.Form, p.Tags = form, lo.PickByKeys(p.Tags, []string{record.PairTag}) // other tags only add breakdowns
			if p.Kind == record.Seen {
				p.Tags = asked[i].Tags // in few rooms, its classes are the units
			}
			scored, replies = append(scored, p), append(replies, guesses[i])
		}
	}
	if len(scored) == 0 {
		return nil
	}
	result, err := score.Score(scored, guess.Answers(scored, replies), score.Options{Lexicon: lexicon})
	if err != nil {
		return err
	}
	if sight, measured := result.Metrics[score.Sight]; measured {
		m["context_sight"] = sight
	}
	return nil
}
