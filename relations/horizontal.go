package relations

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

func (g *Graph) near(s, a *body) Verdict {
	// What lies within a sprawling footprint may be far from every part of its object.
	lost := g.gap(s, a) <= slack && (g.sprawls(s) || g.sprawls(a)) && !slices.Contains(s.Touches, a.ID)
	return min(limits.NearGap.atMost(g.distance(s, a)), plainIf(!lost))
}

// extreme grades the subject being the closest of its class to the anchor, or with sign -1 the
// farthest. People measure from edge to edge or from middle to middle, so a plain case wins both ways.
func (g *Graph) extreme(s, a *body, sign float64) Verdict {
	if !g.scene.Covers(g.lexicon, s.Label) {
		return Unknown
	}
	reach := func(b *body) float64 { return length(r2.Sub(b.middle, a.middle)) }
	rival, byMiddle, own := math.Inf(1), math.Inf(1), reach(s)
	for _, peer := range s.kin.members {
		if peer == s || peer == a {
			continue
		}
		if byMiddle = min(byMiddle, sign*(reach(peer)-own)); !cannotBeat(peer, a, sign, rival) {
			rival = min(rival, sign*g.distance(peer, a))
		}
	}
	byEdge := rival - sign*g.distance(s, a)
	v, second := limits.Lead.atLeast(byEdge), limits.Lead.atLeast(byMiddle)
	switch {
	case v == Yes && !second.Holds():
		return BarelyYes
	case v == No && second.Holds():
		return BarelyNo
	}
	return v
}

func (g *Graph) between(s, a, b *body) Verdict {
	t := &limits
	if s == a || s == b || a == b {
		return No
	}
	line := r2.Sub(b.foot.center, a.foot.center)
	span := length(line)
	if span < slack {
		return No
	}
	line = r2.Scale(1/span, line)
	d, across := r2.Sub(s.foot.center, a.foot.center), leftOf(line)
	along, aside := r2.Dot(d, line), math.Abs(r2.Dot(d, across))
	if along < -a.foot.reach(line) || along > span+b.foot.reach(line) ||
		aside > s.foot.reach(across)+max(a.foot.reach(across), b.foot.reach(across)) {
		return No
	}
	v := t.BetweenShare.atLeast(s.foot.shareBetween(a.foot, b.foot))
	if v <= BarelyNo {
		if along > 0 && along < span && aside <= s.foot.reach(across) {
			return BarelyNo // too large for the hull, yet in the way
		}
		return v
	}
	plain := along > 0 && along < span && aside <= s.foot.reach(across) && g.gap(a, b) > t.Contact && !s.is(ground|overhead)
	for _, anchor := range [...]*body{a, b} {
		covered := t.BetweenShare.atLeast(s.foot.overlap(anchor.foot) / s.foot.area())
		if covered.Holds() {
			return BarelyNo // it is on, in or under that anchor
		}
		plain = plain && g.flanks(s, anchor)
	}
	return min(v, plainIf(plain))
}

// flanks reports whether an anchor is beside the subject, as both must be for it to be plainly between them.
func (g *Graph) flanks(s, anchor *body) bool {
	return rise(s, anchor) < 0 && !anchor.is(ground|overhead) && anchor.foot.distanceTo(s.middle) > slack &&
		g.gap(s, anchor) <= limits.BetweenGap+slack
}

// heading returns the unit vector of a side for someone who faces forward, and whether r is a side.
func heading(r Relation, forward r2.Vec) (r2.Vec, bool) {
	switch r {
	case Front:
		return forward, true
	case Behind:
		return r2.Scale(-1, forward), true
	case Left:
		return leftOf(forward), true
	case Right:
		return r2.Scale(-1, leftOf(forward)), true
	}
	return r2.Vec{}, false
}

// degrees is the angle, from 0 to 180, of a step so far ahead and so far aside.
func degrees(ahead, aside float64) float64 { return math.Atan2(math.Abs(aside), ahead) * 180 / math.Pi }

// side grades a side of an anchor that has a front.
func (g *Graph) side(s *body, r Relation, a *body) Verdict {
	t := &limits
	if a.Front == nil || *a.Front == [2]float64{} {
		return Unknown
	}
	out, _ := heading(r, r2.Unit(r2.Vec{X: a.Front[0], Y: a.Front[1]}))
	if r == Left || r == Right {
		out = r2.Scale(-1, out) // the viewer faces the anchor
	}
	d := r2.Sub(s.foot.center, a.foot.center)
	ahead, aside := r2.Dot(d, out), math.Abs(r2.Cross(d, out))
	if ahead <= slack {
		return No
	}
	past, wide := ahead-a.foot.reach(out), max(0, aside-a.foot.reach(leftOf(out)))
	if past <= slack || wide > t.SideOffset+slack {
		return BarelyNo
	}
	plain := g.gap(s, a) <= t.SideGap+slack && rise(s, a) < 0 && degrees(ahead, aside) <= t.ViewAngle.Plain &&
		!s.is(ground|overhead) && !g.sprawls(a) && !t.RestShare.atLeast(s.foot.overlap(a.foot)/s.foot.area()).Holds()
	return min(t.SideAngle.atMost(degrees(past, wide)), plainIf(plain))
}

// viewSide grades a side of someone who stands at the middle of one object and faces another's.
func (g *Graph) viewSide(s *body, r Relation, stand, face *body) Verdict {
	t := &limits
	forward, d := r2.Sub(face.foot.center, stand.foot.center), r2.Sub(s.foot.center, stand.foot.center)
	out, isSide := heading(r, forward)
	if !isSide || length(forward) < t.ViewRange-slack {
		return Unknown
	}
	if s == stand {
		return No
	}
	if length(d) < t.ViewRange-slack {
		return Unknown
	}
	v := t.ViewAngle.atMost(degrees(r2.Dot(d, out), r2.Cross(d, out)) + 2*slack)
	// An object that reaches across the line is partly on each side.
	out = r2.Unit(out)
	if math.Abs(r2.Dot(d, out)) < s.foot.reach(out) {
		return max(BarelyNo, min(v, BarelyYes))
	}
	return v
}
