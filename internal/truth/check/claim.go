package check

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A trial is a claim tested on every choice of objects for its subject and anchors.
type trial struct {
	best, worst relations.Verdict // worst is Unknown where any choice is
	nearest     []int             // the choice that comes nearest to the claim: its subject, then its anchors
	farthest    []int             // the choice that fails it most plainly
	choices     int
}

// claim judges a claim about a class. It is supported where some instance satisfies it, and
// contradicted where every instance fails by a margin.
func (r *room) claim(c claims.Claim) (Verdict, string, []int) {
	classes := append([]string{c.Subject}, c.Anchors...)
	sure, all := make([][]int, len(classes)), make([][]int, len(classes))
	for i, class := range classes {
		if sure[i], all[i] = r.of(class, refer.Kind), r.of(class, refer.Alike); len(sure[i]) == 0 {
			return NotCheckable, fmt.Sprintf("The scan lists no %s, so only its mention is judged.", r.lexicon.Name(class)), nil
		}
	}
	switch {
	case c.Hedged && c.Kind == claims.Count:
		return NotCheckable, "The number is hedged, or is of only some of the objects.", sure[0]
	case c.Hedged:
		return NotCheckable, "The description does not commit to it.", sure[0]
	case c.Kind == claims.Count:
		return r.count(c)
	}
	t := r.try(c, sure)
	switch {
	case t.best == relations.Unknown:
		return NotCheckable, unknown(c), sure[0]
	case c.Negated:
		return r.denial(c, t)
	case t.best.Holds():
		return Supported, r.holds(c, t.nearest), t.nearest
	case t.best == relations.BarelyNo:
		return NotCheckable, "It is borderline: " + r.measured(c, t.nearest) + ".", t.nearest
	case t.worst == relations.Unknown:
		return NotCheckable, unknown(c), sure[0]
	case !r.scene.Exhaustive():
		return NotCheckable, "No listed object fits, but the scan lists only some of its objects.", t.nearest
	}
	if loose := r.try(c, all); loose.best.Holds() {
		return NotCheckable, "It holds only if a like class is meant: " + r.statement(c, loose.nearest) + ".", loose.nearest
	}
	return Contradicted, r.fails(c, t), t.nearest
}

// denial judges "is not red": supported where some instance is not, contradicted where all plainly are.
func (r *room) denial(c claims.Claim, t trial) (Verdict, string, []int) {
	switch {
	case t.farthest != nil:
		return Supported, sentence(r.measured(c, t.farthest)), t.farthest
	case t.worst == relations.Yes && r.scene.Exhaustive():
		return Contradicted, r.holds(c, t.nearest), t.nearest
	}
	return NotCheckable, "It is borderline: " + r.measured(c, t.nearest) + ".", t.nearest
}

// try tests the claim on each choice of one object from each list.
func (r *room) try(c claims.Claim, lists [][]int) trial {
	t := trial{worst: relations.Yes}
	var choose func(chosen []int)
	choose = func(chosen []int) {
		if len(chosen) < len(lists) {
			for _, id := range lists[len(chosen)] {
				if !slices.Contains(chosen, id) {
					choose(append(chosen, id))
				}
			}
			return
		}
		v := r.test(c, chosen)
		if t.choices == 0 || v > t.best || v == t.best && r.reach(chosen) < r.reach(t.nearest) {
			t.best, t.nearest = v, slices.Clone(chosen)
		}
		if v == relations.No && t.farthest == nil {
			t.farthest = slices.Clone(chosen)
		}
		t.worst, t.choices = min(t.worst, v), t.choices+1
	}
	choose(make([]int, 0, len(lists)))
	return t
}

// reach is the sum of the distances from a subject to its anchors.
func (r *room) reach(ids []int) (metres float64) {
	for _, anchor := range ids[1:] {
		metres += r.Distance(ids[0], anchor)
	}
	return metres
}

// loosely lists what some speakers mean by a relation, as "on the shelf" may mean within its box.
// One of these leaves a claim open; it does not support it.
var loosely = map[relations.Relation][]relations.Relation{
	relations.On:       {relations.Inside, relations.Attached, relations.Above},
	relations.Supports: {relations.Contains, relations.Under},
	relations.Inside:   {relations.On, relations.Attached},
	relations.Contains: {relations.Supports},
	relations.Attached: {relations.On, relations.Inside},
	relations.Above:    {relations.On},
	relations.Under:    {relations.Supports},
}

func (r *room) test(c claims.Claim, ids []int) relations.Verdict {
	// The graph lets most browns pass for olive, which would excuse calling any wooden thing green.
	if c.Kind == claims.Color && c.Value == "green" && r.Attributes(ids[0]).Color == (relations.Attribute{Value: "brown", Sure: true}) {
		return relations.No
	}
	if c.Kind != claims.Relation {
		return r.Judge(scene.Fact{Subject: ids[0], Relation: string(c.Kind), Value: c.Value})
	}
	v := r.Judge(scene.Fact{Subject: ids[0], Relation: c.Value, Anchors: ids[1:]})
	if v == relations.No && slices.ContainsFunc(loosely[relations.Relation(c.Value)], func(other relations.Relation) bool {
		return r.Test(ids[0], other, ids[1:]...).Holds()
	}) {
		return relations.BarelyNo
	}
	return v
}

// count judges a number of objects against the whole scan.
func (r *room) count(c claims.Claim) (Verdict, string, []int) {
	ids := r.of(c.Subject, refer.Kind)
	// The graph counts the class of the object that it is given, which here may be only a kind of the subject.
	s := *r.scene
	s.Objects = slices.Clone(s.Objects)
	if o := s.Object(ids[0]); !r.lexicon.Unreliable(o.Label) {
		o.Label = c.Subject
	}
	v := relations.New(&s, relations.Options{Lexicon: r.lexicon}).Judge(scene.Fact{Subject: ids[0], Relation: "count", Value: c.Value})
	has := "The scan has " + r.counted(len(ids), c.Subject)
	switch {
	case v == relations.Unknown:
		return NotCheckable, has + ", but its annotation cannot give their number.", ids
	case v == relations.BarelyNo:
		return NotCheckable, has + ", but another way of counting could give " + c.Value + ".", ids
	case v.Holds() != c.Negated:
		return Supported, has + ".", ids
	}
	return Contradicted, has + ".", ids
}
