package distractors

// A ledger has an account for each thing that a guesser could go by: an option, an option with a topic
// of the question, or a rank among the options by one of the guessers. Its balance is how much more
// often than it should that thing marks the right option. The search lowers the weighted sum of the
// balances' squares.
type ledger struct {
	k                 int
	balances, weights []float64
	entries           []entry // reused between calls
}

type entry struct {
	account int
	amount  float64
}

// An account that n questions' right options enter has the weight strength/(n+slack), so what counts is
// its balance as a share of n, and a few questions cannot upset it.
type weighting struct{ strength, slack float64 }

var (
	byOption = weighting{3, 20}
	byTopic  = weighting{1, 4}
	byRank   = weighting{10, 200}
)

// tolerance is the most harm that a question may do and stay.
const tolerance = 6

// newLedger opens the accounts, and tells each hand which are its own.
func newLedger(hands []hand, k int) *ledger {
	type name struct {
		kind, cue, option string
		guesser, rank     int
	}
	var weightings []weighting
	var uses []float64
	accounts := map[name]int{}
	open := func(n name, w weighting, used bool) int {
		account, ok := accounts[n]
		if !ok {
			account, weightings, uses = len(uses), append(weightings, w), append(uses, 0)
			accounts[n] = account
		}
		if used {
			uses[account]++
		}
		return account
	}
	for i := range hands {
		h := &hands[i]
		if h.shown == nil {
			continue
		}
		for o, option := range h.options {
			own := []int{open(name{kind: h.kind, option: option}, byOption, o == 0)}
			for _, cue := range h.cues {
				own = append(own, open(name{kind: h.kind, cue: cue, option: option}, byTopic, o == 0))
			}
			h.optionAccounts = append(h.optionAccounts, own)
		}
		for g := range h.guessers {
			h.rankAccounts = append(h.rankAccounts, open(name{kind: h.kind, guesser: g}, byRank, true))
			for rank := 1; rank < k; rank++ {
				open(name{kind: h.kind, guesser: g, rank: rank}, byRank, true)
			}
		}
	}
	l := &ledger{k: k, balances: make([]float64, len(uses))}
	for account, w := range weightings {
		l.weights = append(l.weights, w.strength/(uses[account]+w.slack))
	}
	return l
}

// entriesOf returns what a hand adds to the accounts. The result holds until the next call.
func (l *ledger) entriesOf(h *hand) []entry {
	chance := 1 / float64(l.k)
	l.entries = l.entries[:0]
	for _, o := range h.shown {
		amount := -chance
		if o == 0 {
			amount++
		}
		for _, account := range h.optionAccounts[o] {
			l.entries = append(l.entries, entry{account, amount})
		}
	}
	for g, guesser := range h.guessers {
		scores := guesser.scores
		above, tied := 0, 0 // the right option ties with itself
		for _, o := range h.shown {
			if scores[o] > scores[0] {
				above++
			} else if scores[o] == scores[0] {
				tied++
			}
		}
		for rank := range l.k {
			amount := -chance * (1 + guesser.lean*(2*float64(rank)/float64(l.k-1)-1))
			if above <= rank && rank < above+tied {
				amount += 1 / float64(tied)
			}
			l.entries = append(l.entries, entry{h.rankAccounts[g] + rank, amount})
		}
	}
	return l.entries
}

func (l *ledger) post(h *hand, sign float64) {
	for _, e := range l.entriesOf(h) {
		l.balances[e.account] += sign * e.amount
	}
}

// cost returns how much posting a hand would raise the sum. Harm is the part of that which comes from
// leaning the same way as the other hands, and is 0 for a question on its own.
func (l *ledger) cost(h *hand) (cost, harm float64) {
	for _, e := range l.entriesOf(h) {
		harm += 2 * l.weights[e.account] * e.amount * l.balances[e.account]
		cost += l.weights[e.account] * e.amount * e.amount
	}
	return cost + harm, harm
}
