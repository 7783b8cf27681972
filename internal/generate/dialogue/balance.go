package dialogue

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// leastShare is the share below which a type of question is tried before the others. Without it,
	// the two types that can follow only certain turns would stay rare.
	leastShare = 0.07
	// slack is the most by which one answer to a form of question may outnumber the other.
	slack = 2
)

// A ledger counts what the finished dialogues have asked, to keep the set in balance.
type ledger struct {
	kinds map[kind]int
	turns int
	leads map[form]int // the yeses less the noes; for a choice, the first options less the second
}

// A form is what someone who cannot see the scene knows of a question.
type form struct {
	kind         kind
	word         string
	noun, anchor *noun
}

// order draws the kinds one after another, each with weight 1 − its share so far.
func (l *ledger) order(rng *rand.Rand, kinds []kind) []kind {
	share := func(k kind) float64 { return float64(l.kinds[k]) / float64(max(l.turns, 1)) }
	wait := map[kind]float64{}
	for _, k := range kinds {
		if wait[k] = rng.ExpFloat64() / (1 - share(k)); share(k) < leastShare {
			wait[k] = -1 / wait[k]
		}
	}
	return slices.SortedStableFunc(slices.Values(kinds), func(a, b kind) int { return cmp.Compare(wait[a], wait[b]) })
}

// forms returns the forms of a question with two possible answers, from the broadest, and +1 or −1 for its answer.
func forms(q *question, answer string) (list []form, sign int) {
	if q.kind == queryRelation {
		words := choice(q.relation, q.alternative)
		if sign = -1; slices.Contains(contrasts, [2]*relation{q.relation, q.alternative}) {
			sign = 1
		}
		return []form{{kind: q.kind, word: words}}, sign
	}
	if q.kind.answerType() != "yes_no" {
		return nil, 0
	}
	if sign = -1; answer == yes {
		sign = 1
	}
	list = []form{{kind: q.kind}}
	if q.kind == verifyColor {
		list = append(list, form{kind: q.kind, word: q.color})
	}
	if q.relation != nil {
		list = append(list, form{kind: q.kind, word: q.relation.words})
	}
	return list, sign
}

// scenario returns the form that names both things of a relation which only some things can stand in.
func scenario(q *question) (f form, ok bool) {
	if q.relation == nil || q.relation.loose || q.kind.answerType() != "yes_no" {
		return f, false
	}
	f = form{word: q.relation.words, noun: q.noun, anchor: q.topic.noun}
	switch {
	case q.kind == sameRelation:
		f.noun, f.anchor = q.other.noun, q.third.noun
	case q.kind == verifyRelation && q.inverse:
		f.noun = q.other.noun
	case q.kind == verifyRelation:
		f.noun, f.anchor = q.topic.noun, q.other.noun
	}
	return f, true
}

// admits reports whether the set has room for the question with this answer. "Is the bed on the
// door?" needs no look at the scene, so such a no is admitted only after a yes about the same classes.
func (l *ledger) admits(q *question, answer string) bool {
	list, sign := forms(q, answer)
	if f, ok := scenario(q); ok && sign < 0 && l.leads[f] <= 0 {
		return false
	}
	return !slices.ContainsFunc(list, func(f form) bool { return sign*l.leads[f] >= slack })
}

// enter counts a finished dialogue. The first and last turns follow from the edit, and balance each other.
func (l *ledger) enter(d *draft) {
	for i, t := range d.turns {
		l.kinds[t.kind]++
		l.turns++
		// An unanswerable turn counts with the answer that it had before the edit, so that it is
		// drawn just as a control's is.
		answer := t.drawn
		list, sign := forms(t.question, answer)
		if f, ok := scenario(t.question); ok && (sign > 0 || i > 0) {
			l.leads[f] += sign
		}
		if i == 0 || i == len(d.turns)-1 {
			continue
		}
		for _, f := range list {
			l.leads[f] += sign
		}
	}
}
