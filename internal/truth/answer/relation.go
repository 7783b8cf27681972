package answer

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A reading is what a preposition means in the graph. Any relation in means makes it true. One in
// loosely is what some speakers would mean by it, so it leaves the matter open.
type reading struct{ means, loosely []relations.Relation }

func anyOf(r ...relations.Relation) []relations.Relation { return r }

var readings = map[relations.Relation]reading{
	relations.On:       {anyOf(relations.On), anyOf(relations.Inside, relations.Attached, relations.Above)},
	relations.Above:    {anyOf(relations.Above, relations.On), nil},
	relations.Under:    {anyOf(relations.Under, relations.Supports), nil},
	wording.Below:      {anyOf(relations.Under, relations.Supports), nil},
	relations.Inside:   {anyOf(relations.Inside), anyOf(relations.On)},
	wording.Touching:   {anyOf(relations.Attached), anyOf(relations.Near)},
	relations.Near:     {anyOf(relations.Near), nil},
	wording.Around:     {anyOf(relations.Near), nil},
	wording.At:         {anyOf(relations.Near, relations.Under), nil},
	relations.Between:  {anyOf(relations.Between), nil},
	relations.Closest:  {anyOf(relations.Closest), nil},
	relations.Farthest: {anyOf(relations.Farthest), nil},
	relations.Left:     {anyOf(relations.Left), nil},
	relations.Right:    {anyOf(relations.Right), nil},
	relations.Front:    {anyOf(relations.Front), nil},
	relations.Behind:   {anyOf(relations.Behind), nil},
}

// test returns how far the subject stands so to the anchors, and the fact that says it best.
func (r *Room) test(subject int, how reading, anchors ...int) (relations.Verdict, scene.Fact) {
	fact := r.fact(subject, "", "", anchors...)
	best := relations.Unknown
	for _, relation := range how.means {
		if v := r.graph.Test(fact.Subject, relation, fact.Anchors...); v > best {
			best, fact.Relation = v, string(relation)
		}
	}
	for _, relation := range how.loosely {
		if best == relations.No && r.graph.Test(fact.Subject, relation, fact.Anchors...) >= relations.BarelyYes {
			best = relations.BarelyNo
		}
	}
	return best, fact
}

// anchors finds what a relation is to: two objects for "between", else one.
func (s search) anchors(relation relations.Relation, n question.NounPhrase) (found, error) {
	if relation != relations.Between {
		return s.one(n)
	}
	if n.Link == nil || n.Link.Text != "and" {
		both, err := s.all(n)
		if err == nil && len(both.objects) != 2 {
			err = ErrAmbiguous
		}
		return both, err
	}
	other := n.Link.Object
	n.Link = nil
	first, err := s.one(n)
	if err != nil {
		return first, err
	}
	second, err := s.one(other)
	return found{slices.Concat(first.objects, second.objects), slices.Concat(first.facts, second.facts)}, err
}

var (
	// anyObject are the nouns that ask for an object of any class.
	anyObject = english.NewSet("object item thing")
	// atRest are the postures that add nothing to a relation.
	atRest = english.NewSet("sitting standing lying resting set stored put tucked pushed")
)

// objectsAt answers "What is on the desk?" and "What is the lamp on?".
func (s search) objectsAt(q question.Question) (Answer, error) {
	how, ok := readings[q.Relation]
	ranked := q.Relation == relations.Closest || q.Relation == relations.Farthest
	switch asked := q.AskedNoun(); {
	case asked != "" && !anyObject[asked]:
		return Answer{}, ErrForm
	case !ok, q.Gap == question.Object && (ranked || q.Relation == relations.Between),
		q.Relation == wording.Around, q.Relation == wording.At: // narrower than "near"
		return Answer{}, ErrRelation
	case q.Setting != "", s.trust == Proven && q.HasPosture() && !atRest[q.Verb]:
		return Answer{}, ErrUnverified
	}
	// In "closest to the bed on the other side", the last phrase may be about the answer, and then the
	// person vouched for it only in the question that they answered.
	if link := q.Anchor.Link; s.trust == Vouched && link != nil && link.Relation != "" && link.Relation != relations.Inside {
		s.trust = Proven
	}
	named, err := s.anchors(q.Relation, q.Anchor)
	if err != nil {
		return Answer{}, err
	}
	judge := func(i int) (relations.Verdict, scene.Fact) { return s.test(i, how, named.objects...) }
	switch {
	case ranked:
		judge = s.ranking(q.Relation, named.objects[0])
	case q.Gap == question.Object:
		judge = func(i int) (relations.Verdict, scene.Fact) { return s.test(named.objects[0], how, i) }
	}
	// Walls and floor are beside or under everything, so they answer only what a thing is held by.
	held := q.Gap == question.Object && (q.Relation == relations.On || q.Relation == wording.Touching)
	stacked := q.Gap == question.Subject && (q.Relation == relations.On || q.Relation == relations.Under || q.Relation == wording.Below)
	var objects []int
	for i, class := range s.classes {
		// The box of a window or an open door often overlaps that of a desk beside it.
		builtIn := stacked && (class == "window" || class == "door" || s.lexicon.Structural(class))
		if !slices.Contains(named.objects, i) && !builtIn && (held || !s.lexicon.Shell(class)) {
			objects = append(objects, i)
		}
	}
	a, err := s.collect(objects, judge)
	a.Facts = append(a.Facts, named.facts...)
	return a, err
}

// A judge says how far an object answers a question, and by which fact.
type judge func(object int) (relations.Verdict, scene.Fact)

// collect returns every one of the objects that answers.
func (s search) collect(objects []int, judge judge) (Answer, error) {
	var a Answer
	best := relations.No
	for _, i := range objects {
		verdict, fact := judge(i)
		switch class := s.classes[i]; {
		case verdict == relations.Unknown:
			return a, ErrNoFront
		case !s.lexicon.Nameable(class):
			if verdict == relations.Yes && s.trust != Answered {
				return a, ErrUnsure // a right answer that cannot be listed
			}
		case verdict == relations.BarelyNo:
			a.borderline = lists.AddNew(a.borderline, class)
		case verdict.Holds():
			best = max(best, verdict)
			a.values, a.Facts = lists.AddNew(a.values, class), append(a.Facts, fact)
			a.Texts = lists.AddNew(a.Texts, s.lexicon.Name(class))
		}
	}
	switch {
	case best == relations.No:
		return a, ErrNothing
	case best != relations.Yes && s.trust != Answered:
		return a, ErrUnsure
	}
	return a, nil
}

// lead is the least, in metres, by which the closest or farthest object beats those of other classes.
const lead = 0.2

// ranking judges "closest" and "farthest" among objects of all classes, where the graph ranks within one.
func (r *Room) ranking(relation relations.Relation, anchor int) judge {
	sign := 1.0
	if relation == relations.Farthest {
		sign = -1
	}
	distance := func(i int) float64 { return sign * r.graph.Distance(r.id(i), r.id(anchor)) }
	return func(object int) (relations.Verdict, scene.Fact) {
		ahead := math.Inf(1)
		for i, class := range r.classes {
			if i != anchor && !r.lexicon.Shell(class) && class != r.classes[object] {
				ahead = min(ahead, distance(i)-distance(object))
			}
		}
		verdict, fact := r.test(object, readings[relation], anchor)
		switch {
		case ahead <= -lead:
			return relations.No, fact
		case ahead < 0:
			return relations.BarelyNo, fact
		case ahead < lead:
			return min(verdict, relations.BarelyYes), fact
		}
		return verdict, fact
	}
}
