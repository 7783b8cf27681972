package describe

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A reader goes through a description from left to right, and keeps what later words may refer to.
type reader struct {
	Reading
	lexicon *scene.Lexicon
	topic   phrase   // the last object that was a subject
	recent  []phrase // the subjects so far, for "it" and "them"
	opening phrase   // the first subject of the sentence before
	anchor  phrase   // the last anchor
	clause

	s       sentence
	phrases map[int]phrase // by first token
}

// A clause is what is known of the clause being read.
type clause struct {
	subjects []phrase // what a relation or an adjective would now be said of
	main     []phrase // what a verb would be said of, where that differs: "a desk with a lamp is ..."
	waiting  []placement
	shared   bool // what follows is said of each subject of a long list
	hasVerb  bool
	negated  bool
	hedged   bool
}

// A placement is a relation with its anchors, before it is said of a subject.
type placement struct {
	link
	anchors    []phrase
	start, end int
}

func (r *reader) read(s sentence) {
	s.dropFalseNames()
	r.s, r.clause = s, clause{}
	r.findPhrases()
	before := len(r.recent)
	for i := 0; i < len(s); {
		i = r.step(i)
	}
	if len(r.recent) > before {
		r.opening = r.recent[before]
	}
}

// step reads what starts at token i, and returns the token after it.
func (r *reader) step(i int) int {
	if l, next := r.s.link(i); next > i {
		return r.place(l, i, next)
	}
	if list, next := r.list(i, asSubject); next > i {
		r.takeSubjects(list)
		return next
	}
	switch w := r.s.word(i); {
	case w == "there":
		r.clause = clause{waiting: r.waiting, hedged: r.hedged}
	case openers[w]:
		r.clause = clause{}
	case w == "not" || w == "never":
		r.negated = r.s.word(i+1) != "only"
	case w == "," || w == "and":
		r.negated = false
	case w == "nearby" && len(r.main) > 0:
		r.relate(r.subjects, placement{link{relation: relations.Near}, r.main, r.s[i].start, r.s[i].end})
	case copulas[w] || verbs[w] || modals[w]:
		r.takeVerb(i)
	case participles[w]:
		r.shared = true
	}
	r.hedged = r.hedged || hedges[r.s.word(i)]
	r.predicate(i)
	return i + 1
}

func (r *reader) takeVerb(i int) {
	if len(r.main) > 0 && !r.hasVerb && !relatives[r.s.word(i-1)] {
		r.subjects, r.main = r.main, nil
	}
	r.hasVerb, r.shared = true, true
}

func (r *reader) takeSubjects(list []phrase) {
	before := r.s.word(list[0].first - 1)
	if before == "with" || before == "has" || before == "have" {
		r.main = r.subjects
	} else {
		r.main, r.hasVerb = nil, false
	}
	r.subjects, r.shared, r.negated = list, false, false
	for _, p := range list {
		r.recent = append(r.recent, p)
		if p.class != "" {
			r.topic = p
		}
	}
	if list[0].class == "" && list[0].last+1 < len(r.s) && verbs[r.s.word(list[0].last+1)] {
		return // "On the wall, the room has a clock"
	}
	for _, at := range r.waiting {
		r.relate(list, at)
	}
	r.waiting = nil
}

// place reads the anchors of the link at tokens i to next, and returns the token after them.
func (r *reader) place(l link, i, next int) int {
	role := asAnchor
	if l.inverse || l.relation == relations.Between || l.relation == relations.Contains {
		role = asContents
	}
	if w := r.s.word(next); (w == "it" || w == "them") && r.opensClause(i, next+1) {
		r.clause = clause{}
	}
	anchors, end := r.list(r.skipPartitive(next), role)
	if len(anchors) == 0 || l.relation == relations.Near && r.s.isEstimate(i) {
		return next
	}
	at := placement{l, anchors, r.s[i].start, r.s[end-1].end}
	follows := r.anchor.class != "" && r.anchor.last == i-1 && r.anchor.start == r.s[r.anchor.first].start
	switch {
	case follows && len(r.subjects) == 0 && !r.lexicon.Structural(r.anchor.class):
		r.relate([]phrase{r.anchor}, at) // "On the desk by the window is a lamp"
	case len(r.subjects) == 0:
		r.waiting = append(r.waiting, at)
	case r.opensClause(i, end):
		r.clause = clause{waiting: []placement{at}}
	case len(r.subjects) > 2 && !r.shared:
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
	if at.relation == "" {
		return
	}
	for _, subject := range subjects {
		if at.relation == relations.Between {
			if a := at.anchors; len(a) == 2 || len(a) == 1 && a[0].plural {
				r.claimRelation(subject, at, a[0], a[len(a)-1])
			}
			continue
		}
		for _, anchor := range at.anchors {
			if at.inverse {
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
		Kind: Relation, Subject: subject.class, Plural: subject.plural, Value: string(at.relation),
		Negated: r.negated, Hedged: r.hedged, Start: min(subject.start, at.start), End: max(r.s[subject.last].end, at.end),
	}
	for _, a := range anchors {
		c.Anchors = append(c.Anchors, a.class)
		c.Start = min(c.Start, a.start)
	}
	anchor := c.Anchors[0]
	upright := r.lexicon.IsA(anchor, "wall") || r.lexicon.IsA(anchor, "ceiling")
	switch {
	case upright && (at.relation == relations.On || at.relation == relations.Inside):
		c.Value = string(relations.Attached)
	case anchor == "floor" && at.relation != relations.On && at.relation != relations.Above:
		return // "to the left of the floor" is a place in the room
	}
	r.Claims = append(r.Claims, c)
}
