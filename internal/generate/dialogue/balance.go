package dialogue

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
)

const (
	// leastShare is the share below which a type of question is tried before the others. Without it,
	// the two types that can follow only certain turns would stay rare.
	leastShare = 0.07
	// slack is the most by which one answer to a form of question may outnumber the other.
	slack = 2
	// slotSlack is the same for a whole type of question in one [slot].
	slotSlack = 4
	// customSlack is the same for the questions of one type that seem about as likely; see [customs.rate].
	customSlack = 8
	// controlSlack is the same for turn 5 of one kind of edit, whose controls come in fits and starts.
	controlSlack = 10
	// turnsPerDistance is the fewest turns for each "next to or far from". Nearly any two things
	// allow that question, so it would crowd out the rest.
	turnsPerDistance = 100
	// turnsPerComparison is the same for "closer to the desk than to the door".
	turnsPerComparison = 20
)

// A ledger counts what the finished dialogues have asked, to keep the set in balance.
type ledger struct {
	kinds     map[kind]int
	turns     int
	compared  int          // the turns that ask which of two things is closer
	distances int          // the turns that ask "next to or far from"
	leads     map[form]int // the yeses less the noes; for a choice, the first options less the second
}

// A form is what someone who cannot see the scene knows of a question.
type form struct {
	kind         kind
	word         string
	noun, anchor *noun
	seems        likelihood
	slot
}

// A slot is where in which sort of dialogue a question is asked. A zero field stands for any.
type slot struct {
	turn int
	op   edit.Op
	// void marks the turns that the edit leaves without an answer. They count apart, with the answer
	// that they had before, so that they are drawn just as a control's are.
	void bool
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

// leanings yields the forms of a question with two possible answers, each with +1 or −1 for its answer.
func leanings(q *question, answer string, at slot) iter.Seq2[form, int] {
	return func(yield func(form, int) bool) {
		if q.kind == queryRelation {
			sign := -1
			if slices.Contains(contrasts, [2]*relation{q.relation, q.alternative}) {
				sign = 1
			}
			yield(form{kind: q.kind, word: choice(q.relation, q.alternative), slot: slot{void: at.void}}, sign)
		}
		if q.kind.answerType() != "yes_no" {
			return
		}
		word, sign := q.color, signOf(answer)
		if q.relation != nil {
			word = q.relation.words
		}
		count := func(subject, anchor *noun, sign int) bool {
			return yield(form{q.kind, word, subject, anchor, unrated, slot{void: at.void}}, sign)
		}
		subject, anchor := q.parties()
		both := func(anchor *noun, sign int) bool {
			return anchor == nil || count(nil, anchor, sign) && (subject == nil || count(subject, anchor, sign))
		}
		more := yield(form{kind: q.kind, slot: at}, sign) && (word == "" || yield(form{kind: q.kind, word: word, slot: slot{turn: at.turn, void: at.void}}, sign)) &&
			(q.seems == unrated || yield(form{kind: q.kind, seems: q.seems, slot: slot{void: at.void}}, sign)) &&
			(subject == nil || count(subject, nil, sign)) && count(nil, nil, sign) && both(anchor, sign)
		if more && q.relation == closer { // what counts for one anchor counts against the other
			both(q.third.noun, -sign)
		}
	}
}

func signOf(answer string) int {
	if answer == yes {
		return 1
	}
	return -1
}

// parties returns the classes of the two things that a yes-or-no question is about. Either may be nil.
func (q *question) parties() (subject, anchor *noun) {
	switch {
	case q.kind == sameRelation:
		return q.other.noun, q.third.noun
	case q.other == nil:
		return q.noun, q.topic.noun
	case q.inverse && q.relation != closer:
		return q.other.noun, q.topic.noun
	}
	return q.topic.noun, q.other.noun
}

// endForms returns the forms of a question about existence at turn 1 or 5.
func endForms(q *question, turn int, op edit.Op) []form {
	all := endForm(turn, op)
	list := []form{all, all, all, all, all}
	list[1].noun, list[2].anchor = q.noun, q.topic.noun
	list[3].noun, list[3].anchor = q.noun, q.topic.noun
	list[4].seems = q.seems
	return list
}

// endForm is the form of all such questions. Only by turn 5 has the history shown the kind of edit.
func endForm(turn int, op edit.Op) form {
	if turn == 1 {
		op = ""
	}
	return form{kind: exist, slot: slot{turn: turn, op: op}}
}

// tilt is how far the forms already lean to an answer.
func (l *ledger) tilt(list []form, answer string) (sum int) {
	for _, f := range list {
		sum += signOf(answer) * l.leads[f]
	}
	return sum
}

// admitsEnds reports whether the set has room for a question about existence with these answers at turns 1 and 5.
// Bins stand by desks, so neither a class nor a pair of them may run far ahead with one answer.
func (l *ledger) admitsEnds(q *question, op edit.Op, first, last string) bool {
	fits := func(turn int, answer string) bool {
		return !slices.ContainsFunc(endForms(q, turn, op)[1:], func(f form) bool { return signOf(answer)*l.leads[f] >= f.classSlack() })
	}
	return fits(1, first) && fits(5, last)
}

// classSlack is [slack] for a form that names a class or a likelihood. A pair of classes is too rare to be allowed much of a lead.
func (f form) classSlack() int {
	switch {
	case f.seems != unrated:
		return customSlack
	case f.noun != nil && f.anchor != nil:
		return 1
	}
	return slack
}

func (q *question) asksDistance() bool { return q.relation == farFrom || q.alternative == farFrom }

// scenario returns the form that names both things of a relation which only some things can stand in.
func scenario(q *question) (f form, ok bool) {
	if q.relation == nil || q.relation.loose || q.kind.answerType() != "yes_no" {
		return f, false
	}
	f.word = q.relation.words
	f.noun, f.anchor = q.parties()
	return f, true
}

// admits reports whether the set has room for the question with this answer. "Is the bed on the
// door?" needs no look at the scene, so such a no is admitted only after a yes about the same classes.
// Likewise a class is said to be absent only after it has been said to be there.
func (l *ledger) admits(q *question, answer string, at slot) bool {
	if q.asksDistance() && l.distances*turnsPerDistance > l.turns {
		return false
	}
	if f, ok := scenario(q); ok && answer == no && l.leads[f] <= 0 {
		return false
	}
	for f, sign := range leanings(q, answer, at) {
		most := f.classSlack()
		switch {
		case f.turn != 0 && f.word == "":
			most = slotSlack
		case f.kind == exist && f.noun != nil && f.anchor == nil && answer == no:
			most = 0
		}
		if sign*l.leads[f] >= most {
			return false
		}
	}
	return true
}

// enter counts a finished dialogue. The first and last turns follow from the edit, and are counted apart.
func (l *ledger) enter(d *draft) {
	for i, t := range d.turns {
		l.kinds[t.kind]++
		l.turns++
		if t.asksDistance() {
			l.distances++
		}
		if t.compares() {
			l.compared++
		}
		if f, ok := scenario(t.question); ok && (t.drawn == yes || i > 0) {
			l.leads[f] += signOf(t.drawn)
		}
		if i > 0 && i < len(d.turns)-1 {
			for f, sign := range leanings(t.question, t.drawn, d.slot(i+1)) {
				l.leads[f] += sign
			}
		} else if t.kind == exist {
			for _, f := range endForms(t.question, i+1, d.shown.Op) {
				l.leads[f] += signOf(t.drawn)
			}
		}
	}
}
