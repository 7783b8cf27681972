package relations

import "math"

// on grades resting on the anchor. People also say that a picture is on the wall, so what is
// attached is barely on.
func (g *Graph) on(s, a *body) Verdict {
	return max(g.rests(s, a), min(g.attached(s, a), BarelyYes))
}

// rests grades the subject lying on the anchor's top, or on a lower surface within its box.
func (g *Graph) rests(s, a *body) Verdict {
	t := &limits
	if g.gap(s, a) > slack || s.level <= a.level && s.bottom <= a.bottom {
		return No
	}
	share := t.RestShare.atLeast(s.foot.overlap(a.foot) / s.foot.area())
	if a.is(ground) {
		return min(share, t.RestGap.atMost(max(0, s.bottom-a.level)), plainIf(!s.is(ground|upright|hung|draped)))
	}
	onTop := min(t.RestGap.atMost(math.Abs(s.bottom-a.top)), plainIf(a.is(topped|cushioned|shelved)))
	if s.level <= a.level || s.bottom <= a.bottom {
		onTop = min(onTop, BarelyNo)
	}
	seen := s.Touches != nil && a.Touches != nil
	plain := g.touching(s, a) && g.raised(s) && (seen || !g.sprawls(a)) && !s.is(upright|draped|overhead) && s.foot.area() < a.foot.area()
	v := min(share, max(onTop, g.nestles(s, a)), plainIf(plain))
	switch {
	case v == Yes && g.borneByOther(s, a):
		return BarelyYes
	case v.Holds() && apart(s, a) && len(s.Touches) > 0:
		return BarelyNo // what touches nothing may stand on a foot that the scanner missed
	}
	return v
}

// nestles grades the heights of a subject that starts below the anchor's top, as a pillow does on a
// bed with a headboard.
func (g *Graph) nestles(s, a *body) Verdict {
	switch {
	case s.bottom > a.top || s.bottom-a.bottom < limits.Raised-slack && !g.raised(s):
		return No
	case s.foot.area() >= a.foot.area() || a.is(upright|draped|overhead) || s.is(upright) || !g.raised(s):
		return No
	case a.is(shelved) && s.bottom >= a.bottom:
		return plainIf(!s.is(draped | shelved | topped))
	case s.level <= a.level || s.bottom <= a.bottom:
		return BarelyNo
	}
	fromLevel := s.bottom - a.level
	surface := a.is(cushioned|legged) && fromLevel > -limits.Raised && fromLevel < 2*limits.Raised
	return plainIf(surface && !s.is(cushioned|hung|topped) && s.class != "sink")
}

// borneByOther reports whether a third object lies between the subject and the anchor, as a
// printer does between a sheet of paper and the desk.
func (g *Graph) borneByOther(s, a *body) bool {
	t := &limits
	underside := s.bounds
	underside.low[2], underside.high[2] = s.bottom, s.bottom
	return g.index.some(underside.grown(t.RestGap.Plain), func(o *body) bool {
		return o != s && o != a && o.level > a.level && o.level < s.bottom && o.foot.area() < a.foot.area() &&
			t.RestGap.atMost(math.Abs(s.bottom-o.top)) == Yes && g.gap(s, o) <= slack &&
			t.RestShare.atLeast(s.foot.overlap(o.foot)/s.foot.area()) == Yes
	})
}

// above grades the subject being over the anchor. What rests on the anchor is barely above it.
func (g *Graph) above(s, a *body) Verdict {
	t := &limits
	if s.level <= a.level || g.gap(s, a) > 2*t.OverReach {
		return No
	}
	clearance := s.bottom - a.top
	smaller := min(s.foot.area(), a.foot.area())
	share := t.OverShare.atLeast(s.foot.overlap(a.foot) / smaller)
	if g.raised(s) && s.bottom > a.level {
		wide := s.foot.widened(t.OverReach)
		reached := t.OverShare.atLeast(wide.overlap(a.foot) / min(wide.area(), a.foot.area()))
		if s.is(hung) && s.foot.width() <= t.Thin && t.OverShare.atLeast(wide.overlap(a.foot)/smaller) == Yes && reached.Holds() {
			reached = Yes // flat on the wall behind the anchor
		}
		if !s.is(hung|draped) && (s.foot.width() > t.Thin || g.gap(s, a) > t.Contact) {
			reached = BarelyNo
		}
		share = max(share, reached, BarelyNo)
	}
	v := min(share, t.OverRise.atLeast(s.level-a.level), plainIf(covers(s, a)))
	switch {
	case s.is(upright) && clearance < -t.Raised, a.is(upright) && clearance < -t.Raised:
		return min(v, BarelyNo)
	case clearance < -t.RestGap.Holds && !g.raised(s) && !a.is(ground):
		return min(v, g.shelters(s, a))
	}
	plain := v == Yes && clearance >= t.Clearance-slack && clearance <= t.Headroom+slack &&
		!g.sprawls(s) && !g.sprawls(a) && !a.is(ground|upright) && s.is(hung|draped|shelved) &&
		!g.borne(s) && !g.screened(s, a)
	if s.is(legged) && g.shelters(s, a) == Yes {
		plain = true
	}
	return max(min(v, plainIf(plain)), min(g.rests(s, a), BarelyYes))
}

// covers reports whether the subject is over more of the anchor than an edge or a corner. A picture
// that hangs just behind a desk, or reaches a little past the end of a bin, is barely above it.
func covers(s, a *body) bool {
	return s.foot.depth(a.foot) >= limits.OverDepth-slack && limits.OverShare.atLeast(s.foot.abreast(a.foot)) == Yes
}

// screened reports whether a third object lies across the way down from the subject to the anchor,
// as a counter does between a wall cabinet and the bin beneath.
func (g *Graph) screened(s, a *body) bool {
	way := a.bounds
	way.low[2], way.high[2] = a.top, s.bottom
	return g.index.some(way.grown(0), func(o *body) bool {
		return o != s && o != a && !o.is(upright) && o.top > a.top && o.top < s.bottom && g.gap(a, o) <= slack &&
			limits.OverShare.atLeast(o.foot.overlap(a.foot)/a.foot.area()) == Yes
	})
}

// shelters grades the anchor being tucked within the subject's box, as a bin is beneath a desk.
func (g *Graph) shelters(s, a *body) Verdict {
	t := &limits
	share := s.foot.overlap(a.foot) / a.foot.area()
	if !s.is(legged|cushioned|shelved) && a.top > s.level {
		return BarelyNo
	}
	plain := s.is(legged) && !g.sprawls(s) && !g.raised(a) && !a.is(ground|upright) && a.top <= s.top-t.Clearance+slack
	return min(t.RestShare.atLeast(share), plainIf(plain))
}
