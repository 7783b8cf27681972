package claims

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// place reads the anchors of the link at tokens i to next, and returns the token after them.
func (r *reader) place(l wording.Link, i, next int) int {
	role := asAnchor
	if l.Inverse || l.Relation == relations.Between || l.Relation == relations.Contains {
		role = asContents
	}
	if r.s.word(r.skipPartitive(next)) == "them" && r.s.word(next) != "them" {
		return next + 3 // "on two of them" may point to any plural so far
	}
	if w := r.s.word(next); w == "it" || w == "them" {
		r.freeAntecedent(i, next)
	}
	anchors, end := r.list(r.skipPartitive(next), role)
	if l.Relation == relations.Near && r.s.isReciprocal(next) {
		r.placeTogether(next + 1)
		return next + 2
	}
	if len(anchors) == 0 && len(r.subjects) > 0 && (l.Inverse || r.s.isIndefinite(next)) {
		r.loseSubject() // what follows may be said of a noun that the lexicon lacks
	}
	if len(anchors) == 0 || l.Relation == relations.Near && r.s.isEstimate(i) {
		return next
	}
	at := placement{l, anchors, r.s[i].start, r.s[end-1].end}
	follows := r.anchor.class != "" && r.anchor.last == i-1
	switch {
	case follows && len(r.subjects) == 0 && !r.lexicon.Structural(r.anchor.class):
		r.relate([]phrase{r.anchor}, at) // "On the desk by the window is a lamp"
	case follows && r.anchor.class == "wall" && r.s.word(r.anchor.first) == "the" && r.s.word(r.anchor.first-1) != "on" &&
		r.s.word(i) == "adjacent":
		r.relate([]phrase{r.anchor}, at) // it tells which wall
	case len(r.subjects) > 0 && r.describesAnchor(i):
		r.relate([]phrase{r.anchor}, at)
		if prepositions[r.s.word(end)] {
			r.loseSubject() // a third place could be that of any of the three
		}
	case len(r.subjects) == 0:
		r.waiting = append(r.waiting, at)
	case r.opensClause(i, end):
		r.clause = clause{waiting: []placement{at}}
	case r.onlyLast():
		r.relate(r.subjects[len(r.subjects)-1:], at)
	default:
		r.relate(r.subjects, at)
	}
	last := anchors[len(anchors)-1]
	if last.class != "" {
		r.anchor = last
	}
	if len(r.subjects) > 0 && (relatives[r.s.word(end)] || r.s.word(end) == "," && r.s.word(end+1) == "which") && last.class != "" {
		r.clause = clause{subjects: []phrase{last}}
	}
	if r.s.word(end) == "with" && last.class != "" && !r.lexicon.Structural(last.class) {
		r.recent = append(r.recent, last)
	}
	return end
}

// freeAntecedent takes from the subjects whatever the pronoun after the link at tokens i to next stands for.
func (r *reader) freeAntecedent(i, next int) {
	n := len(r.subjects)
	switch {
	case r.opensClause(i, next+1):
		r.clause = clause{}
	case n > 1 && !r.hasVerb && (len(r.main) == 0 || r.main[0].class == ""):
		r.subjects = r.subjects[n-1:] // "there is a desk and a chair in front of it"
	}
}

// onlyLast reports whether a place is said only of the last subject, as in "a bed, a lamp on a desk, and a rug".
func (r *reader) onlyLast() bool {
	n := len(r.subjects)
	if n > 1 && !r.hasVerb && hanging[r.s.word(r.subjects[n-1].last+1)] {
		return true // "there is a rug and a clock hanging on the wall"
	}
	return n > 1 && !r.shared && (n > 2 || r.s.word(r.subjects[n-1].first-1) == ",")
}

// placeAtItsSide reads "to its left" or "on its right" at token i.
func (r *reader) placeAtItsSide(i int) {
	side := wording.Link{Relation: relations.Relation(r.s.word(i + 2))}
	anchor := r.antecedent(false)
	anchor.start = r.s[i].start
	r.placeOrWait(placement{side, []phrase{anchor}, r.s[i].start, r.s[i+2].end})
}

// placeOrWait claims the placement of the subjects, or of those to come if there are none yet.
func (r *reader) placeOrWait(at placement) {
	if len(r.subjects) == 0 {
		r.waiting = append(r.waiting, at)
	}
	r.relate(r.subjects, at)
}

// placeNearby reads a bare "nearby" at token i, if only one object can be meant.
func (r *reader) placeNearby(i int) {
	anchors := slices.DeleteFunc(r.objectsBefore(i), func(p phrase) bool {
		return slices.ContainsFunc(r.subjects, func(q phrase) bool { return q.last == p.last })
	})
	if !slices.ContainsFunc(anchors, r.isFurnishing) && len(r.main) == 0 && len(r.recent)-r.opening <= len(r.subjects) {
		anchors = slices.Clone(r.lastNamed)
	}
	if slices.ContainsFunc(anchors, r.isFurnishing) {
		anchors = slices.DeleteFunc(anchors, func(p phrase) bool { return !r.isFurnishing(p) })
	}
	if len(anchors) != 1 {
		return
	}
	r.placeOrWait(placement{wording.Link{Relation: relations.Near}, anchors, r.s[i].start, r.s[i].end})
}

// objectsBefore returns the sentence's phrases that name an object before token i.
func (r *reader) objectsBefore(i int) []phrase {
	var objects []phrase
	for j := range i {
		if p := r.phrases[j]; p.class != "" {
			objects = append(objects, p)
		}
	}
	return objects
}

// isFurnishing reports whether the phrase names an object other than a wall, the floor or the ceiling.
func (r *reader) isFurnishing(p phrase) bool {
	return p.class != "" && !r.lexicon.Shell(p.class)
}

// describesAnchor reports whether the link at token i tells more of the anchor before it, as in "a coat on a hook
// fixed to the door" and "a vase on a table near the bed".
func (r *reader) describesAnchor(i int) bool {
	a := r.anchor
	if !r.isFurnishing(a) {
		return false
	}
	participle := participles[r.s.word(a.last+1)]
	return a.last == i-2 && participle || a.last == i-1 && (participle || r.s.word(a.first) == "a" || r.s.word(a.first) == "an")
}

// placeTogether reads "side by side" and its like at token i.
func (r *reader) placeTogether(i int) {
	if n := len(r.subjects); n == 2 || n == 1 && r.subjects[0].plural {
		r.relate(r.subjects[:1], placement{wording.Link{Relation: relations.Near}, r.subjects[n-1:], r.s[i].start, r.s[i].end})
	}
}

// opensClause reports whether the place at tokens i to end belongs to what follows: "..., and on it is a lamp".
func (r *reader) opensClause(i, end int) bool {
	if r.s.word(end) == "," {
		end++
	}
	before, after := r.s.word(i-1), r.s.word(end)
	return (before == "and" || before == ",") && (after == "there" || (copulas[after] || verbs[after]) && before == "and")
}

// skipPartitive steps over "one of" and its like.
func (r *reader) skipPartitive(i int) int {
	if w := r.s.word(i); r.s.word(i+1) == "of" && (members[w] || articles[w] || isNumber(w) || w == "most") {
		return i + 2
	}
	return i
}

// relate claims the placement of each subject.
func (r *reader) relate(subjects []phrase, at placement) {
	if at.Relation == "" {
		return
	}
	for _, subject := range subjects {
		if at.Relation == relations.Between {
			if a := at.anchors; len(a) == 2 || len(a) == 1 && a[0].plural {
				r.claimRelation(subject, at, a[0], a[len(a)-1])
			}
			continue
		}
		for _, anchor := range at.anchors {
			if at.Inverse {
				r.claimRelation(anchor, at, subject)
			} else {
				r.claimRelation(subject, at, anchor)
			}
		}
	}
}

func (r *reader) claimRelation(subject phrase, at placement, anchors ...phrase) {
	if subject.class == "" || subject.negated || slices.ContainsFunc(anchors, func(p phrase) bool { return p.class == "" || p.negated }) {
		return
	}
	c := Claim{
		Kind: Relation, Subject: subject.class, Plural: subject.plural, Value: string(at.Relation),
		Negated: r.negated, Hedged: r.hedged, Start: min(subject.start, at.start), End: max(r.s[subject.last].end, at.end),
	}
	for _, a := range anchors {
		c.Anchors = append(c.Anchors, a.class)
		c.Start = min(c.Start, a.start)
	}
	floor := r.lexicon.IsA(c.Anchors[0], "floor")
	switch {
	case !floor && r.lexicon.Shell(c.Anchors[0]) && (at.Relation == relations.On || at.Relation == relations.Inside):
		c.Value = string(relations.Attached)
	case floor && at.Relation != relations.On && at.Relation != relations.Above:
		return // "to the left of the floor" is a place in the room
	}
	r.Claims = append(r.Claims, c)
}
