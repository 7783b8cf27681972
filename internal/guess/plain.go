package guess

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// Plain is the guesser behind the default blind model. It is weaker than [Blind], but takes any question
// as it comes, where Blind needs the whole set at once.
type Plain struct {
	byQuestion map[string]*prior
	byPhrase   map[phrase]*prior
	spelling   map[string]string // an answer as first written, by its normal form
}

// A phrase is a word or a pair of words in questions of one type. The empty text stands for them all.
type phrase struct{ kind, text string }

// A prior counts the answers, in normal form, of some training questions.
type prior struct {
	questions int
	counts    map[string]float64
	top       []string // the commonest answers, in order; set once training ends
}

// NewPlain returns a guesser that has learnt from the questions with known answers, if any.
func NewPlain(train []record.Probe) *Plain {
	b := &Plain{byQuestion: map[string]*prior{}, byPhrase: map[phrase]*prior{}, spelling: map[string]string{}}
	for i := range train {
		if p := &train[i]; len(p.Answers) > 0 && p.Role != record.Repeat {
			b.learn(p)
		}
	}
	for _, p := range b.byQuestion {
		p.rank()
	}
	for _, p := range b.byPhrase {
		p.rank()
	}
	return b
}

func (b *Plain) learn(p *record.Probe) {
	answers := make([]string, len(p.Answers))
	for i, answer := range p.Answers {
		answers[i] = reply.Normalize(answer)
		b.spelling[answers[i]] = cmp.Or(b.spelling[answers[i]], answer)
	}
	answers = lists.Distinct(answers)
	observe(b.byQuestion, reply.Normalize(p.Question), answers)
	for _, c := range phrases(p.Question) {
		observe(b.byPhrase, c, answers)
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

// phrases returns the phrase of the question's type, then those of its words.
func phrases(question string) []phrase {
	words, kind := strings.Fields(reply.Normalize(question)), kindOf(question)
	found := []phrase{{kind, ""}}
	for i, word := range words {
		found = append(found, phrase{kind, word})
		if i > 0 {
			found = append(found, phrase{kind, words[i-1] + " " + word})
		}
	}
	return found
}

// Guess returns the likeliest answer to a question, or the text of the likeliest of its choices,
// whatever their order.
func (b *Plain) Guess(question string, choices []string) string {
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

// votes weighs each answer. A phrase adds the answer's share among its questions, shrunk where those
// are few and weighted by how rare the phrase is.
func (b *Plain) votes(question string, choices []string) map[string]float64 {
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
	all := phrases(question)
	for _, c := range all {
		if p := b.byPhrase[c]; p != nil {
			rarity := math.Log(1 + float64(b.byPhrase[all[0]].questions)/float64(p.questions))
			add(p, rarity/float64(p.questions+shrinkage))
		}
	}
	return votes
}
