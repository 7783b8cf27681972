package score

import (
	"iter"
	"slices"

	"github.com/sceneprobe/sceneprobe/stats"
)

// manyRooms is the number of a prompt's rooms from which its terms are summed by room, not pair by pair.
const manyRooms = 24

// A meeting is some showings of one prompt: all, or those in a slice.
type meeting struct {
	*prompt
	members []*showing // those of one room lie together
}

// gains sums what replies earn in their own scene above what they earn in the others of their prompt.
type gains struct {
	overReach bool    // divides by the oracle's gain, for sight, and not by the number of items
	factor    float64 // multiplies the gains that are added next
	sum       stats.Contrasts
	items     int
	rooms     map[string]bool
}

// term is what an item gains over one other reply, before it is weighted.
func (g *gains) term(p *prompt, i *showing, own float64, j *showing) stats.Term {
	t := stats.Term{Above: g.factor * (own - p.credit[j.said][i.truth]), Below: 1}
	if g.overReach {
		t.Below = 1 - p.credit[j.ideal][i.truth]
	}
	return t
}

// add sums a meeting. It has no reach unless every member has a truth.
func (g *gains) add(m meeting) {
	if g.overReach && slices.ContainsFunc(m.members, func(s *showing) bool { return s.truth < 0 }) {
		return
	}
	weights := m.weights()
	rooms := 0
	for range m.byRoom() {
		rooms++
	}
	for from, to := range m.byRoom() {
		for at := from; at < to; at++ {
			i := m.members[at]
			if weights[at] == 0 {
				continue
			}
			g.items, g.rooms[i.room] = g.items+1, true
			others := m.members
			if rooms >= manyRooms {
				others = others[from:to]
			}
			for _, j := range others {
				if i.place != j.place || i.meets(j) {
					g.sum.Add(i.place, j.place, plus(stats.Term{}, g.term(m.prompt, i, m.credit[i.said][i.truth], j), weights[at]))
				}
			}
		}
	}
	if rooms >= manyRooms {
		g.addAcrossRooms(m, weights)
	}
}

// addAcrossRooms adds the terms between different rooms without visiting each. An item's terms against all
// replies depend only on its truth, and a reply's against all items only on that reply; its own room is then taken out.
func (g *gains) addAcrossRooms(m meeting, weights []float64) {
	type kind struct{ said, ideal int }
	truths := len(m.credit[0])
	weightOf, holders := make([]float64, truths), make([]*showing, truths)
	var kinds []*showing
	var counts []float64
	var allOwn float64
	numbers, kindOf := numbering[kind]{}, make([]int, len(m.members))
	for at, s := range m.members {
		var isNew bool
		if kindOf[at], isNew = numbers.of(kind{s.said, s.ideal}); isNew {
			kinds, counts = append(kinds, s), append(counts, 0)
		}
		counts[kindOf[at]]++
		if weights[at] > 0 {
			weightOf[s.truth], holders[s.truth] = weightOf[s.truth]+weights[at], s
			allOwn += weights[at] * m.credit[s.said][s.truth]
		}
	}
	// These leave out the item's own credit, which is added below.
	ofTruth, ofKind := make([]stats.Term, truths), make([]stats.Term, len(kinds))
	for k, j := range kinds {
		for t, i := range holders {
			if i != nil {
				term := g.term(m.prompt, i, 0, j)
				ofTruth[t], ofKind[k] = plus(ofTruth[t], term, counts[k]), plus(ofKind[k], term, weightOf[t])
			}
		}
	}
	for from, to := range m.byRoom() {
		var sum stats.Term
		for at := from; at < to; at++ {
			i := m.members[at]
			sum = plus(sum, ofKind[kindOf[at]], 1)
			sum.Above += g.factor * allOwn
			if weights[at] == 0 {
				continue
			}
			own := m.credit[i.said][i.truth]
			sum = plus(sum, ofTruth[i.truth], weights[at])
			sum.Above += g.factor * weights[at] * own * float64(len(m.members))
			for _, j := range m.members[from:to] {
				sum = plus(sum, g.term(m.prompt, i, own, j), -2*weights[at]) // it is in both sums
			}
		}
		g.sum.AddAgainstMany(m.members[from].place, sum)
	}
}

func plus(t, u stats.Term, times float64) stats.Term {
	return stats.Term{Above: t.Above + times*u.Above, Below: t.Below + times*u.Below}
}

// weights gives each member one over the number of others that it is held against, or 0 if it has no truth or no other.
func (m meeting) weights() []float64 {
	weights := make([]float64, len(m.members))
	for from, to := range m.byRoom() {
		for at := from; at < to; at++ {
			i, others := m.members[at], len(m.members)-(to-from)
			for _, j := range m.members[from:to] {
				if i.meets(j) {
					others++
				}
			}
			if i.truth >= 0 && others > 0 {
				weights[at] = 1 / float64(others)
			}
		}
	}
	return weights
}

// byRoom yields where each room's members start and end.
func (m meeting) byRoom() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < len(m.members); from = to {
			for to < len(m.members) && m.members[to].place == m.members[from].place {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}
