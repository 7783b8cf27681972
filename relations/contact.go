package relations

import "slices"

// touching reports whether two bodies are in contact, by their points where those are known.
func (g *Graph) touching(a, b *body) bool {
	return !apart(a, b) && g.distance(a, b) <= limits.Contact+slack
}

// apart reports whether the points show that two bodies do not touch.
func apart(a, b *body) bool {
	return a.Touches != nil && b.Touches != nil && !slices.Contains(a.Touches, b.ID)
}

// raised reports whether a body is off the floor.
func (g *Graph) raised(b *body) bool { return b.bottom-g.floor >= limits.Raised-slack }

// sprawls reports whether a footprint may be mostly empty: a wall that is not a line, or a run of
// furniture that turns a corner.
func (g *Graph) sprawls(b *body) bool {
	switch {
	case b.is(upright):
		return b.foot.width() > limits.Thin+slack
	case b.is(ground|overhead) || b.class == "bed":
		return false
	case b.Footprint != nil && b.Footprint.Fill >= limits.Solid:
		return false
	}
	return b.foot.width() > limits.Sprawl+slack
}

// inside grades the subject being held within the anchor. Only a class that is made to hold things
// can: a box around a smaller one proves nothing.
func (g *Graph) inside(s, a *body) Verdict {
	t := &limits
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
	t := &limits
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
	case !g.raised(s) && !s.is(upright|draped), g.borne(s), apart(s, a) && len(s.Touches) > 0:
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
	return *s.isBorne.get(func() bool {
		return g.index.some(s.bounds.grown(limits.Contact), func(o *body) bool {
			return o != s && !o.is(ground) && g.rests(s, o) == Yes
		})
	})
}
