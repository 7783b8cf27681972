package score

import (
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// yesNoForm reads a reply as "yes" or "no".
var yesNoForm = &form{
	read: func(it *item) (string, string) { return meaning.YesNo(it.run.lexicon(), it.Question, it.final) },
	credit: func(it *item, truth *record.Probe) float64 {
		return oneIf(it.answer != "" && it.answer == reply.Label(truth.Answers))
	},
	closed: true,
}
