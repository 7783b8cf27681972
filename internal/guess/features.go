package guess

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// The features of a candidate answer. The first are the votes of each [source]. More of a feature never
// counts against a candidate: see [fit].
const (
	isYes = int(sources) + iota
	isNo
	inQuestion    // the question holds the answer's words
	notInQuestion // it does not
	longest       // it is the option with the most letters
	inRoom        // it names a class that the room holds, or names no class
	typeFavours   // this and the next four are of "yes" to an existence question: see [sought.evidence]
	classesFavour
	bestClassFavours
	crowded
	common
	oftenChosen // of an option, the first of one for each [family]: see [tally.weighTraits]
	features    = oftenChosen + int(families)
)

type vector [features]float32

// A candidate is an answer that a guesser considers.
type candidate struct {
	answer   int32
	text     string
	features vector
}

// shortlist is the number of open answers that are considered.
const shortlist = 10

// propose sets each query's candidates, with features that owe nothing to its held rooms.
func (t *tally) propose(queries []*query, known *rooms) {
	yes, no := t.answerID("yes"), t.answerID("no")
	for _, q := range queries {
		options := q.probe.Choices
		if q.kind == existKind {
			options = []string{"no", "yes"}
		}
		q.candidates = lists.Map(options, func(text string) candidate { return candidate{answer: t.answerID(text), text: text} })
	}
	b := ballot{tally: t, votes: make([][sources]float32, len(t.normal))}
	if known != nil {
		b.classes = lists.Map(t.spelling, known.classNamed)
	}
	for _, q := range byHeld(queries) {
		t.holdOut(q.held)
		b.count(q)
		if len(q.candidates) == 0 {
			q.candidates = b.leaders(q)
		}
		// Ties go by the alphabet, so "no" wins against "yes", whatever the order of the options.
		slices.SortFunc(q.candidates, func(x, y candidate) int {
			return cmp.Or(cmp.Compare(t.normal[x.answer], t.normal[y.answer]), cmp.Compare(x.text, y.text))
		})
		for i := range q.candidates {
			c := &q.candidates[i]
			b.describe(q, c)
			switch c.answer {
			case no:
				c.features[isNo] = 1
			case yes:
				if c.features[isYes] = 1; q.view != nil && q.view.sought != nil {
					q.view.sought.evidence(q.view, q.held, &c.features)
				}
			}
		}
	}
}

// byHeld orders queries so that each room is held out once.
func byHeld(queries []*query) []*query {
	return slices.SortedStableFunc(slices.Values(queries), func(a, b *query) int { return slices.Compare(a.held, b.held) })
}

// A ballot holds the votes of one query's cues.
type ballot struct {
	*tally
	votes   [][sources]float32 // by answer
	voted   []int32
	entries []entry // reused by entriesFor
	classes []int32 // the class that each answer names
}

// shrinkage is the number of queries at which a cue of each source is half believed.
var shrinkage = [sources]float32{byWording: 1, byWords: 5, byKind: 1, byRoomType: 3, byClasses: 3}

// count gives each answer, for each source, a weighted mean of its share among the queries that have each cue.
// A cue weighs more the rarer it is.
func (b *ballot) count(q *query) {
	for _, answer := range b.voted {
		b.votes[answer] = [sources]float32{}
	}
	b.voted = b.voted[:0]
	all := float64(b.counts[q.cues[byKind][0].id])
	rarity := func(r *row) float32 {
		if b.counts[r.id] == 0 {
			return 0
		}
		return float32(math.Log(1 + max(all/float64(b.counts[r.id]), 1)))
	}
	for s, rows := range q.cues {
		var total float32
		for _, r := range rows {
			total += rarity(r)
		}
		for _, r := range rows {
			if b.counts[r.id] == 0 {
				continue
			}
			weight := rarity(r) / total / (float32(b.counts[r.id]) + shrinkage[s])
			for _, e := range b.entriesFor(q, r) {
				if n := b.counts[e.cell]; n > 0 {
					if b.votes[e.answer] == [sources]float32{} {
						b.voted = append(b.voted, e.answer)
					}
					b.votes[e.answer][s] += float32(weight * float32(n))
				}
			}
		}
	}
}

// entriesFor returns the entries of a row that bear on a query, which for one with options are few of many.
func (b *ballot) entriesFor(q *query, r *row) []entry {
	if len(q.candidates) == 0 || len(r.entries) <= 4*len(q.candidates) {
		return r.entries
	}
	b.entries = b.entries[:0]
	for i := range q.candidates {
		answer := q.candidates[i].answer
		if cell, seen := b.cells[[2]int32{r.id, answer}]; seen && !slices.Contains(b.entries, entry{answer, cell}) {
			b.entries = append(b.entries, entry{answer, cell})
		}
	}
	return b.entries
}

// leaders returns the answers with the most votes.
func (b *ballot) leaders(q *query) []candidate {
	type scored struct {
		answer int32
		votes  float32
	}
	order := func(x, y scored) int {
		if x.votes != y.votes {
			return cmp.Compare(y.votes, x.votes)
		}
		return cmp.Compare(b.normal[x.answer], b.normal[y.answer])
	}
	best := make([]scored, 0, shortlist+1)
	for _, answer := range b.voted {
		s := scored{answer: answer}
		for _, votes := range b.votes[answer] {
			s.votes += votes
		}
		if !b.fitsRoom(q, answer) {
			s.votes /= 8
		}
		if len(best) < shortlist || order(s, best[shortlist-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, s, order)
			best = slices.Insert(best, at, s)
			best = best[:min(len(best), shortlist)]
		}
	}
	return lists.Map(best, func(s scored) candidate { return candidate{answer: s.answer, text: b.spelling[s.answer]} })
}

// fitsRoom is false for an answer that names a class which the room is known to lack.
func (b *ballot) fitsRoom(q *query, answer int32) bool {
	return q.view == nil || b.classes[answer] == none || q.view.mayHold(b.classes[answer])
}

func (b *ballot) describe(q *query, c *candidate) {
	const floor = 0.02 // keeps an answer without votes in the running
	for s, votes := range b.votes[c.answer] {
		c.features[s] = float32(math.Log1p(float64(votes) / floor))
	}
	if q.says(b.normal[c.answer]) {
		c.features[inQuestion] = 1
	} else {
		c.features[notInQuestion] = 1
	}
	if b.fitsRoom(q, c.answer) {
		c.features[inRoom] = 2
	}
	if q.kind == choiceKind {
		b.weighTraits(q.traits[slices.Index(q.probe.Choices, c.text)], &c.features)
		if !slices.ContainsFunc(q.candidates, func(other candidate) bool { return len(other.text) > len(c.text) }) {
			c.features[longest] = 1
		}
	}
}
