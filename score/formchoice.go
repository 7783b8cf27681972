package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
)

// choiceForm reads a reply as an option's exact text, since two may differ only in case or punctuation.
var choiceForm = &form{
	read: func(it *item) (answer, rule string) {
		at, rule := meaning.Choice(it.run.lexicon(), it.Question, it.final, it.Choices)
		if at >= 0 {
			answer = it.Choices[at]
		}
		return answer, rule
	},
	credit: func(it *item, truth *record.Probe) float64 {
		return oneIf(it.answer != "" && slices.Contains(truth.Answers, it.answer))
	},
	closed: true,
}
