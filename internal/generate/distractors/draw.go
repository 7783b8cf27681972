package distractors

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// Drawn holds a question's options in the order to show them, or why it has none.
type Drawn struct {
	Options []string
	Err     error
}

// The search passes so many rounds over the questions, and tries so many swaps of an option in each.
const rounds, swaps = 24, 10

// Draw gives each question k options, with the right one at a uniform position. The wrong ones are chosen
// to keep a [ledger] of all the questions in balance, so that nothing but the scene tells them from the
// right one. A question that upsets the balance whatever its options is left out.
func Draw(questions []Question, prior *Prior, k int, seed uint64) []Drawn {
	hands := make([]hand, len(questions))
	parallel.For(len(hands), func(i int) { hands[i] = deal(&questions[i], prior, k, seed) })
	books, rng := newLedger(hands, k), seeded.Rand(seed, "balance")
	for range rounds {
		for _, i := range rng.Perm(len(hands)) {
			if h := &hands[i]; h.shown != nil {
				h.improve(books)
			}
		}
	}
	return lists.Map(hands, hand.drawn)
}

// A hand is a question with the options that it shows for now.
type hand struct {
	*Question
	rng      *rand.Rand
	options  []string // all that it could show, the right one first
	clash    [][]bool // by two options: whether they are too alike to be shown together
	guessers []guesser
	cues     []string
	shown    []int // places in options, the right one first; nil if there are too few
	kept     bool

	optionAccounts [][]int // by option
	rankAccounts   []int   // by guesser, the first of k
}

func deal(q *Question, prior *Prior, k int, seed uint64) hand {
	h := hand{Question: q, rng: seeded.Rand(seed, "distractors", q.id), options: append([]string{q.Right}, q.wrong...)}
	if len(h.options) < k {
		return h
	}
	h.clash = lists.Map(h.options, func(a string) []bool {
		return lists.Map(h.options, func(b string) bool { return a == b || q.alike(a, b) })
	})
	for range swaps { // an early pick can rule out too many others
		shown := []int{0}
		for _, o := range h.rng.Perm(len(h.options)) {
			if len(shown) < k && h.fits(o, shown, -1) {
				shown = append(shown, o)
			}
		}
		if len(shown) == k {
			h.shown, h.guessers, h.cues = shown, prior.guessers(q, h.options), prior.topics(q.text)
			break
		}
	}
	return h
}

// fits reports whether an option can join those shown, in place of the one that is leaving.
func (h *hand) fits(option int, shown []int, leaving int) bool {
	return !slices.ContainsFunc(shown, func(o int) bool { return o != leaving && (h.clash[o][option] || h.clash[option][o]) })
}

// improve takes the hand off the books, swaps wrong options where that helps the balance, and puts it
// back unless it would add too much to what a guesser earns.
func (h *hand) improve(books *ledger) {
	if h.kept {
		books.post(h, -1)
	}
	best, harm := books.cost(h)
	for range swaps {
		at, option := 1+h.rng.IntN(len(h.shown)-1), h.rng.IntN(len(h.options))
		was := h.shown[at]
		if option == was || !h.fits(option, h.shown, was) {
			continue
		}
		h.shown[at] = option
		if cost, itsHarm := books.cost(h); cost < best {
			best, harm = cost, itsHarm
		} else {
			h.shown[at] = was
		}
	}
	if h.kept = harm < tolerance; h.kept {
		books.post(h, 1)
	}
}

func (h hand) drawn() Drawn {
	switch {
	case h.shown == nil:
		return Drawn{Err: ErrTooFew}
	case !h.kept:
		return Drawn{Err: ErrGuessable}
	}
	options := lists.Map(h.shown, func(o int) string { return h.lead + h.options[o] })
	seeded.Shuffle(h.rng, options)
	return Drawn{Options: options}
}
