package probes

import (
	"cmp"

	"github.com/sceneprobe/sceneprobe/internal/generate/distractors"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// withOptions gives options to the open questions that can have some, and counts the rest as skipped.
// Questions that have options already pass through.
func (s *Set) withOptions(questions []record.Probe, o ChoicesOptions) []record.Probe {
	graphs := map[string]*relations.Graph{}
	var kept, open []record.Probe
	var read []distractors.Question
	for _, q := range questions {
		scan := o.Scenes.Scene(q.SceneID)
		switch {
		case len(q.Choices) > 0:
			kept = append(kept, q)
		case scan == nil:
			s.skip(errNoScan.Error())
		case len(q.Answers) == 0:
			s.skip("the question has no answer")
		default:
			if graphs[q.SceneID] == nil {
				graphs[q.SceneID] = relations.New(scan, relations.Options{Lexicon: o.Lexicon})
			}
			if r, err := distractors.Read(&q, graphs[q.SceneID]); err != nil {
				s.skip(err.Error())
			} else {
				open, read = append(open, q), append(read, r)
			}
		}
	}
	prior := distractors.NewPrior(questions, cmp.Or(o.Lexicon, scene.DefaultLexicon()))
	for i, drawn := range distractors.Draw(read, prior, o.Choices, o.Seed) {
		if drawn.Err != nil {
			s.skip(drawn.Err.Error())
			continue
		}
		q := open[i]
		q.Choices, q.Answers, q.Seed = drawn.Options, []string{read[i].Answer()}, &o.Seed
		kept = append(kept, q)
	}
	return kept
}
