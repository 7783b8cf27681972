package distractors

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// A guesser is a way to rank a question's options without looking at the scene.
type guesser struct {
	scores []float64 // by option
	// lean moves the aim from ranks that are all as likely (0) to a top rank that is never right (1). What is
	// learnt from one file is noisy: where it rates two options alike, other data still favours the right one.
	lean float64
}

// guessers returns those that the options must mislead.
func (p *Prior) guessers(q *Question, options []string) []guesser {
	byWords, byTopics := p.plausibility(q, wordCues(q.text), options), p.plausibility(q, p.topics(q.text), options)
	byCompany, byAll := p.plausibility(q, p.company(q.text), options), make([]float64, len(options))
	for i := range byAll {
		const floor = 0.02
		byAll[i] = (byWords[i] + floor) * (byTopics[i] + floor) * (byCompany[i] + floor)
	}
	asked := english.Words(q.text)
	echo := func(option string) float64 {
		return float64(len(slices.DeleteFunc(english.Words(option), func(w string) bool { return !slices.Contains(asked, w) })))
	}
	return []guesser{
		{byAll, 1}, {byWords, 1}, {byTopics, 1}, {byCompany, 1},
		{p.plausibility(q, []string{""}, options), 0.5}, // the commonest answer
		{lists.Map(options, size), 0},
		{lists.Map(options, echo), 0},
		{lists.Map(options, func(o string) float64 { return float64(q.instances[o]) }), 0}, // a list of the room's objects
	}
}

// size is a number's value, or a text's length.
func size(option string) float64 {
	if n, ok := english.ParseNumber(option); ok {
		return float64(n)
	}
	return float64(len(option))
}
