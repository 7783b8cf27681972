package model

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// Blind is the reference model that never sees the scene: its reply follows from the question alone.
//
// A question that it was trained on gets the answer that it had most often. Any other gets the
// answer favoured by the training questions of its type that share its words and word pairs. With
// no such question it gives one fixed guess for each type.
type Blind struct {
	training   string // " train=HASH", or empty
	byQuestion map[string]*prior
	byCue      map[cue]*prior
	spelling   map[string]string // an answer as first written, by its normal form
}

// A cue is a word or a pair of words in questions of one type. The empty text stands for them all.
type cue struct{ kind, text string }

// A prior counts the answers, in normal form, of some training questions.
type prior struct {
	questions int
	counts    map[string]float64
	top       []string // the commonest answers, in order; set once training ends
}

// NewBlind returns a blind model that has learnt from the questions with known answers, if any.
func NewBlind(train []record.Probe) *Blind {
	b := &Blind{byQuestion: map[string]*prior{}, byCue: map[cue]*prior{}, spelling: map[string]string{}}
	if len(train) > 0 {
		b.training = " train=" + record.Hash(train)
	}
	for i := range train {
		if p := &train[i]; len(p.Answers) > 0 && p.Role != record.Repeat {
			b.learn(p)
		}
	}
	for _, p := range b.byQuestion {
		p.rank()
	}
	for _, p := range b.byCue {
		p.rank()
	}
	return b
}

func (b *Blind) learn(p *record.Probe) {
	answers := make([]string, len(p.Answers))
	for i, answer := range p.Answers {
		answers[i] = reply.Normalize(answer)
		b.spelling[answers[i]] = cmp.Or(b.spelling[answers[i]], answer)
	}
	answers = slices.Compact(slices.Sorted(slices.Values(answers)))
	observe(b.byQuestion, reply.Normalize(p.Question), answers)
	for _, c := range cues(p.Question) {
		observe(b.byCue, c, answers)
	}
}

func observe[K comparable](priors map[K]*prior, key K, answers []string) {
	p := priors[key]
	if p == nil {
		p = &prior{counts: map[string]float64{}}
		priors[key] = p
	}
	p.questions++
	for _, answer := range answers {
		p.counts[answer]++
	}
}

// rank breaks ties by the alphabet, so "no" wins against "yes".
func (p *prior) rank() {
	const kept = 10
	p.top = slices.SortedFunc(maps.Keys(p.counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(p.counts[b], p.counts[a]), cmp.Compare(a, b))
	})
	p.top = p.top[:min(len(p.top), kept)]
}

// cues returns the cue of the question's type, then those of its words.
func cues(question string) []cue {
	words, kind := strings.Fields(reply.Normalize(question)), kindOf(question)
	found := []cue{{kind, ""}}
	for i, word := range words {
		found = append(found, cue{kind, word})
		if i > 0 {
			found = append(found, cue{kind, words[i-1] + " " + word})
		}
	}
	return found
}

// Name implements [Model]. It holds the hash of the training questions.
func (b *Blind) Name() string { return "blind" + b.training }

// Ask implements [Model].
func (b *Blind) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	return answerEach(requests, b.answer)
}

func (b *Blind) answer(r *Request) string { return asReply(b.Guess(r.Question, r.Choices), r.Choices) }

// Guess returns the likeliest answer to a question, or the text of the likeliest of its choices,
// whatever their order.
func (b *Blind) Guess(question string, choices []string) string {
	votes := b.votes(question, choices)
	best := func(candidates []string, key func(string) string) string {
		return slices.MinFunc(candidates, func(x, y string) int {
			return cmp.Or(cmp.Compare(votes[key(y)], votes[key(x)]), cmp.Compare(x, y))
		})
	}
	switch {
	case len(choices) > 0:
		return best(choices, reply.Normalize)
	case len(votes) == 0:
		return fixedGuesses[kindOf(question)]
	}
	return b.spelling[best(slices.Collect(maps.Keys(votes)), func(s string) string { return s })]
}

// votes weighs each answer. A cue adds the answer's share among its questions, shrunk where those
// are few and weighted by how rare the cue is.
func (b *Blind) votes(question string, choices []string) map[string]float64 {
	votes := map[string]float64{}
	add := func(p *prior, weight float64) {
		candidates := p.top
		if len(choices) > 0 {
			candidates = lists.Map(choices, reply.Normalize)
		}
		for _, answer := range candidates {
			if count := p.counts[answer]; count > 0 {
				votes[answer] += weight * count
			}
		}
	}
	if p := b.byQuestion[reply.Normalize(question)]; p != nil {
		if add(p, 1); len(votes) > 0 {
			return votes
		}
	}
	const shrinkage = 5
	all := cues(question)
	for _, c := range all {
		if p := b.byCue[c]; p != nil {
			rarity := math.Log(1 + float64(b.byCue[all[0]].questions)/float64(p.questions))
			add(p, rarity/float64(p.questions+shrinkage))
		}
	}
	return votes
}

// kindOf is the question's type, except that it sets apart questions that want yes or no, or a place.
func kindOf(asked string) string {
	switch words := english.Words(asked); {
	case question.IsYesOrNo(asked):
		return "yes-no"
	case len(words) > 0 && words[0] == "where":
		return "place"
	}
	return question.TypeOf(asked)
}

var fixedGuesses = map[string]string{
	"yes-no": "yes", "place": "against wall",
	"direction": "chair", "containment": "books", "contact": "pillow", "distance": "table",
	"color": "brown", "shape": "rectangular", "size": "large", "comparison": "table",
	"quantity": "2", "usage": "sitting", "other": "chair",
}
