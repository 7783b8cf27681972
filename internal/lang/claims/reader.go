package claims

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A reader goes through a description from left to right, and keeps what later words may refer to.
type reader struct {
	Reading
	lexicon   *scene.Lexicon
	topic     phrase          // the last object that was a subject
	recent    []phrase        // the subjects so far, for "it" and "them"
	anchor    phrase          // the sentence's last anchor
	previous  []phrase        // the subjects of the sentence before
	opening   int             // where the sentence's subjects start in recent
	lastNamed []phrase        // the objects of the sentence before, for "nearby"
	named     map[string]bool // the classes so far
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
	wording.Link
	anchors    []phrase
	start, end int
}

func (r *reader) read(s sentence) {
	s.dropFalseNames()
	r.s, r.clause, r.anchor = s, clause{}, phrase{}
	r.findPhrases()
	r.opening = len(r.recent)
	for i := 0; i < len(s); {
		i = r.step(i)
	}
	if len(r.recent) > r.opening {
		r.previous = r.recent[r.opening:]
	}
	r.lastNamed = r.objectsBefore(len(s))
}

// step reads what starts at token i, and returns the token after it.
func (r *reader) step(i int) int {
	if r.s.isItsSide(i) {
		r.placeAtItsSide(i)
		return i + 3
	}
	if r.s.word(i) == "of" && properties[r.s.word(i-1)] && len(r.subjects) == 0 {
		return i + 1 // "the color of the couch is red"
	}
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
	case w == "nearby":
		r.placeNearby(i)
	case w == "together" && r.s.word(i-1) == "close", r.s.isSideBySide(i):
		r.placeTogether(i)
	case copulas[w] || verbs[w] || modals[w]:
		r.takeVerb(i)
	case r.s.startsComment(i), r.s.startsUnknownSubject(i):
		r.loseSubject()
	case participles[w]:
		r.shared = true
	}
	r.hedged = r.hedged || hedges[r.s.word(i)]
	r.predicate(i)
	return i + 1
}

// loseSubject gives the clause a subject that is no object, so that nothing is claimed until the next is named.
func (r *reader) loseSubject() {
	if len(r.main) == 0 && !r.hasVerb {
		r.main = r.subjects // a verb may yet come back to them
	}
	r.subjects, r.waiting = []phrase{{}}, nil
}

// startsComment reports whether token i opens a remark on the clause: "..., adding colour above the bed".
func (s sentence) startsComment(i int) bool {
	w := s.word(i)
	return s.word(i-1) == "," && (comments[w] || strings.HasSuffix(w, "ing") && !participles[w] && s.word(i+1) == "in")
}

// startsUnknownSubject reports whether token i, where no known phrase starts, brings in a new thing: "with a gizmo".
func (s sentence) startsUnknownSubject(i int) bool {
	before := s.word(i - 1)
	return s.isIndefinite(i) && (before == "with" || before == "and" || before == "has" || before == "have")
}

func (s sentence) isIndefinite(i int) bool { return s.word(i) == "a" || s.word(i) == "an" }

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
	if n := len(list); n > 1 && hanging[r.s.word(list[n-1].last+1)] {
		list = list[:n-1] // the last has a place of its own
	}
	for _, at := range r.waiting {
		r.relate(list, at)
	}
	r.waiting = nil
}
