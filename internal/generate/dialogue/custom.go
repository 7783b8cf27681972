package dialogue

// touchGap is the widest gap between two boxes that count as side by side: metres in a room, and next to nothing in a picture.
const touchGap = 0.3

// A likelihood is how a yes-or-no question strikes someone who knows the dataset but not the scene.
type likelihood int8

const (
	unrated likelihood = iota
	unlikely
	possible
	likely
)

// Customs count what is usual in a dataset: that toilets are white, and that bins stand by desks.
type customs map[custom]struct{ cases, held int }

// A custom is a class with another class or with a colour. With neither, it counts those that have a plain colour.
type custom struct {
	noun, other *noun
	color       string
}

func newCustoms(stocks []*stock) customs {
	all := customs{}
	count := func(c custom, held bool) {
		n := all[c]
		if n.cases++; held {
			n.held++
		}
		all[c] = n
	}
	for _, v := range stocks {
		things, beside := v.with(landmark), map[custom]bool{}
		for _, t := range things {
			if t.color != "" {
				count(custom{noun: t.noun}, true)
				count(custom{noun: t.noun, color: t.color}, true)
			}
			for _, u := range things {
				if pair := (custom{noun: t.noun, other: u.noun}); t.noun != u.noun {
					beside[pair] = beside[pair] || boxGap(t, u) <= touchGap
				}
			}
		}
		for pair, held := range beside {
			count(pair, held)
		}
	}
	return all
}

// rate sorts a question by the share of like cases in which its answer would be yes.
func (c customs) rate(q *question) likelihood {
	var held, cases int
	switch subject, anchor := q.parties(); {
	case q.kind == verifyColor && anchor != nil:
		held, cases = c[custom{noun: anchor, color: q.color}].held, c[custom{noun: anchor}].cases
	case q.kind.answerType() == "yes_no" && q.relation != nil && q.relation != closer && subject != nil && anchor != nil:
		n := c[custom{noun: subject, other: anchor}]
		held, cases = n.held, n.cases
	default:
		return unrated
	}
	// One case may be the very scene that is asked about, and a few cases show little.
	switch share := float64(held-1) / float64(cases+2); {
	case share >= 0.4:
		return likely
	case share >= 0.15:
		return possible
	}
	return unlikely
}
