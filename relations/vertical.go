package relations

import "math"

// touching reports whether two bodies may be in contact.
func (g *Graph) touching(a, b *body) bool {
	return g.distance(a, b) <= g.thresholds.Contact+slack
}

// raised reports whether a body is off the floor.
func (g *Graph) raised(b *body) bool { return b.bottom-g.floor >= g.thresholds.Raised-slack }

// sprawls reports whether a footprint may be mostly empty: a wall that is not a line, or a run of
// furniture that turns a corner.
func (g *Graph) sprawls(b *body) bool {
	switch {
	case b.is(upright):
		return b.foot.width() > g.thresholds.Thin+slack
	case b.is(ground|overhead) || b.class == "bed":
		return false
	}
	return b.foot.width() > g.thresholds.Sprawl+slack
}

// on grades resting on the anchor. People also say that a picture is on the wall, so what is
// attached is barely on.
func (g *Graph) on(s, a *body) Verdict {
	return max(g.rests(s, a), min(g.attached(s, a), BarelyYes))
}

// rests grades the subject lying on the anchor's top, or on a lower surface within its box.
func (g *Graph) rests(s, a *body) Verdict {
	t := &g.thresholds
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
	plain := g.touching(s, a) && g.raised(s) && !g.sprawls(a) && !s.is(upright|draped|overhead) && s.foot.area() < a.foot.area()
	v := min(share, max(onTop, g.nestles(s, a)), plainIf(plain))
	if v == Yes && g.borneByOther(s, a) {
		return BarelyYes
	}
	return v
}

// nestles grades the heights of a subject that starts below the anchor's top, as a pillow does on a
// bed with a headboard.
func (g *Graph) nestles(s, a *body) Verdict {
	switch {
	case s.bottom > a.top || s.bottom-a.bottom < g.thresholds.Raised-slack && !g.raised(s):
		return No
	case s.foot.area() >= a.foot.area() || a.is(upright|draped|overhead) || s.is(upright) || !g.raised(s):
		return No
	case a.is(shelved) && s.bottom >= a.bottom:
		return plainIf(!s.is(draped | shelved | topped))
	case s.level <= a.level || s.bottom <= a.bottom:
		return BarelyNo
	}
	fromLevel := s.bottom - a.level
	surface := a.is(cushioned|legged) && fromLevel > -g.thresholds.Raised && fromLevel < 2*g.thresholds.Raised
	return plainIf(surface && !s.is(cushioned|hung|topped) && s.class != "sink")
}

// borneByOther reports whether a third object lies between the subject and the anchor, as a
// printer does between a sheet of paper and the desk.
func (g *Graph) borneByOther(s, a *body) bool {
	t := &g.thresholds
	for i := range g.bodies {
		o := &g.bodies[i]
		if o != s && o != a && g.gap(s, o) <= slack && o.level > a.level && o.level < s.bottom &&
			o.foot.area() < a.foot.area() && t.RestGap.atMost(math.Abs(s.bottom-o.top)) == Yes &&
			t.RestShare.atLeast(s.foot.overlap(o.foot)/s.foot.area()) == Yes {
			return true
		}
	}
	return false
}

// above grades the subject being over the anchor. What rests on the anchor is barely above it.
func (g *Graph) above(s, a *body) Verdict {
	t := &g.thresholds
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
		share = max(share, reached, BarelyNo)
	}
	v := min(share, t.OverRise.atLeast(s.level-a.level))
	switch {
	case s.is(upright) && clearance < -t.Raised, a.is(upright) && clearance < -t.Raised:
		return min(v, BarelyNo)
	case clearance < -t.RestGap.Holds && !g.raised(s) && !a.is(ground):
		return min(v, g.shelters(s, a))
	}
	plain := clearance >= t.Clearance-slack && clearance <= t.Headroom+slack &&
		!g.sprawls(s) && !g.sprawls(a) && !a.is(ground|upright) && !s.is(overhead|upright)
	if s.is(legged) && g.shelters(s, a) == Yes {
		plain = true
	}
	return max(min(v, plainIf(plain)), min(g.rests(s, a), BarelyYes))
}

// shelters grades the anchor being tucked within the subject's box, as a bin is beneath a desk.
func (g *Graph) shelters(s, a *body) Verdict {
	t := &g.thresholds
	share := s.foot.overlap(a.foot) / a.foot.area()
	if !s.is(legged|cushioned|shelved) && a.top > s.level {
		return BarelyNo
	}
	plain := s.is(legged) && !g.sprawls(s) && !g.raised(a) && !a.is(ground|upright) && a.top <= s.top-t.Clearance+slack
	return min(t.RestShare.atLeast(share), plainIf(plain))
}

// inside grades the subject being held within the anchor. Only a class that is made to hold things
// can: a box around a smaller one proves nothing.
func (g *Graph) inside(s, a *body) Verdict {
	t := &g.thresholds
	if g.gap(s, a) > slack || rise(s, a) > 0 || s.is(ground|overhead) || a.is(ground|overhead) {
		return No
	}
	heights := 1.0
	if s.top > s.bottom {
		heights = (min(s.top, a.top) - max(s.bottom, a.bottom)) / (s.top - s.bottom)
	}
	share := heights * s.foot.overlap(a.foot) / s.foot.area()
	v := min(t.InsideShare.atLeast(share), t.InsideSize.atMost(s.foot.area()/a.foot.area()))
	if !a.is(hollow|shelved) || s.is(upright) {
		return min(v, BarelyNo)
	}
	beneath := s.level < a.level && a.is(legged)
	return min(v, plainIf(a.is(hollow) && !g.sprawls(a) && !beneath && !s.is(hung|draped|legged|topped|shelved)))
}

// attached grades the subject hanging on a wall or a door, or from the ceiling.
func (g *Graph) attached(s, a *body) Verdict {
	t := &g.thresholds
	if s.is(ground|overhead) || s.class == "wall" {
		return No
	}
	v := t.MountGap.atMost(g.distance(s, a))
	switch {
	case v == No:
		return No
	case !a.is(upright | overhead):
		// Whether two things that touch are fixed to each other cannot be seen.
		if g.touching(s, a) && !a.is(ground) && s.is(hung) && g.rests(s, a) == No {
			return BarelyNo
		}
		return No
	case !g.raised(s) && !s.is(upright|draped), g.borne(s):
		return min(v, BarelyNo)
	case a.is(overhead):
		return min(v, plainIf(s.is(hung) && !s.is(draped|topped|shelved)))
	}
	// A picture near a corner meets the end of the other wall too, but does not lie along it.
	along := s.foot.overlap(a.foot.widened(s.foot.width()+t.Contact)) / s.foot.area()
	plain := s.is(hung) && g.raised(s) && g.touching(s, a) && !g.sprawls(a) && s.foot.width() <= t.MountDepth+slack &&
		t.InsideShare.atLeast(along) == Yes && s.level < a.top && a.class != "door"
	return min(v, plainIf(plain))
}

// borne reports whether something other than the floor plainly holds the subject up.
func (g *Graph) borne(s *body) bool {
	for i := range g.bodies {
		if o := &g.bodies[i]; o != s && !o.is(ground) && g.rests(s, o) == Yes {
			return true
		}
	}
	return false
}
