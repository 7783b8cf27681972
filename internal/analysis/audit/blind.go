package audit

import (
	"math"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// guessable reports whether a probe asks for a short answer. No guesser draws a box or writes a description.
func guessable(p record.Probe) bool {
	return p.Kind != record.Describe && p.Form != record.DescriptionForm && !p.Locates()
}

// guess has each guesser answer the items that can be guessed.
func (r *Result) guess(scenes *scene.Dataset, lexicon *scene.Lexicon) {
	items := r.guessed()
	if r.Counts.NotGuessed = len(r.Items) - len(items); len(items) == 0 {
		return
	}
	asked := probesOf(items)
	var constant []string
	r.Constant, constant = guess.Constant(asked)
	for i, g := range guess.Rated(asked) {
		item, p := items[i], &asked[i]
		credit := guess.Credit(p, g.Text)
		item.Guess, item.GuessRight, item.GuessCredit, item.Guessability = shown(p, g.Text), credit == 1, &credit, rounded(g.Ease)
		item.constantCredit = guess.Credit(p, constant[i])
	}
	if scenes == nil {
		return
	}
	for i, answer := range guess.Context(asked, nil, scenes, lexicon) {
		items[i].ContextGuess, items[i].contextCredit = shown(&asked[i], answer), guess.Credit(&asked[i], answer)
	}
}

// guessed returns the items that can be guessed.
func (r *Result) guessed() (items []*Item) {
	for i := range r.Items {
		if guessable(*r.Items[i].probe) {
			items = append(items, &r.Items[i])
		}
	}
	return items
}

func probesOf(items []*Item) []record.Probe {
	return lists.Map(items, func(item *Item) record.Probe { return *item.probe })
}

// shown is a guess in normal form, except that a number keeps its point.
func shown(p *record.Probe, answer string) string {
	if p.Form == record.NumberForm {
		return answer
	}
	return reply.Normalize(answer)
}

// rounded keeps four places, since the last ones of an exponential differ between processors.
func rounded(share float64) *float64 {
	share = math.Round(1e4*share) / 1e4
	return &share
}
