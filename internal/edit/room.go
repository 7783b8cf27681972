package edit

import (
	"math"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits on boxes, in metres.
const (
	graze     = 0.02 // the deepest that two boxes may overlap
	contact   = 0.05 // the widest gap between two that touch
	restGap   = 0.12 // the most from an object's bottom to what it stands on, either way
	leastMove = 0.05
	nudge     = 0.08 // how far past the old box's edge a new object may be set, to clear a neighbour
	widestTop = 1.3  // a top that is wider both ways may be an L, with nothing in most of its box
)

// Classes, by their last word.
var (
	flatTops = english.NewSet("table desk counter cabinet dresser nightstand stand ottoman")
	grounds  = english.NewSet("floor carpet rug mat")
)

func head(lexicon *scene.Lexicon, o *scene.Object) string {
	class := lexicon.Class(o.Label)
	return class[strings.LastIndexByte(class, ' ')+1:]
}

// A room answers what holds up what, and where there is space, from boxes alone. Where boxes leave
// doubt, it errs towards refusing.
type room struct {
	*scene.Scene
	lexicon *scene.Lexicon
	floor   *scene.Object // the largest, or a stand-in under all the objects
	level   float64       // the floor's height
}

func newRoom(s *scene.Scene, lexicon *scene.Lexicon) *room {
	r := &room{Scene: s, lexicon: lexicon}
	all := s.Objects[0].Box
	for i := range s.Objects {
		o := &s.Objects[i]
		all = all.Union(o.Box)
		if (r.floor == nil || area(o.Box) > area(r.floor.Box)) && lexicon.Class(o.Label) == "floor" {
			r.floor = o
		}
	}
	switch {
	case r.floor == nil:
		r.floor, r.level = &scene.Object{Box: all}, all.Min[2]
	case r.floor.Centroid != nil:
		r.level = r.floor.Centroid[2]
	default:
		r.level = r.floor.Center()[2]
	}
	return r
}

func area(b pointcloud.Box) float64 { return b.Size()[0] * b.Size()[1] }

// covered is the share of a's footprint that lies within b's.
func covered(a, b pointcloud.Box) float64 {
	share := 1.0
	for axis := range 2 {
		low, high := a.Min[axis]-0.005, a.Max[axis]+0.005 // a flat box has an area too
		share *= max(0, min(high, b.Max[axis])-max(low, b.Min[axis])) / (high - low)
	}
	return share
}

// carries reports whether another object may lie on o, be in it or hang from it.
func (r *room) carries(o *scene.Object) bool {
	for i := range r.Objects {
		t := &r.Objects[i]
		if t == o || t.Overlap(o.Box) <= -2*restGap || r.lexicon.Structural(t.Label) {
			continue
		}
		share := covered(t.Box, o.Box)
		if t.Min[2]-r.level <= restGap { // it stands on the floor, unless it is a part of o
			if share > 0.9 && t.Max[2] > o.Max[2]-contact && t.Min[2] > o.Min[2] {
				return true
			}
			continue
		}
		if share > 0.2 && t.Min[2] > o.Min[2]-contact && t.Max[2] > o.Min[2] && !r.standsBeside(t, o) ||
			t.Overlap(o.Box) > -contact && !r.touchesOther(t, o) {
			return true
		}
	}
	return false
}

// standsBeside reports whether t starts at o's own foot, on a top that bears them both.
func (r *room) standsBeside(t, o *scene.Object) bool {
	top, _ := r.support(t.Box, t)
	return top != nil && top != o && t.Min[2]-o.Min[2] < graze
}

func (r *room) touchesOther(t, o *scene.Object) bool {
	for i := range r.Objects {
		if other := &r.Objects[i]; other != t && other != o && t.Overlap(other.Box) > -contact {
			return true
		}
	}
	return false
}

// support returns the floor or flat top that a box in the place of self would stand on, and its height.
func (r *room) support(b pointcloud.Box, self *scene.Object) (*scene.Object, float64) {
	const share = 0.9
	if math.Abs(b.Min[2]-r.level) <= restGap && covered(b, r.floor.Box) >= share && over(b, r.floor) {
		return r.floor, r.level
	}
	for i := range r.Objects {
		t := &r.Objects[i]
		if t != self && math.Abs(b.Min[2]-t.Max[2]) <= restGap && covered(b, t.Box) >= share && over(b, t) &&
			min(t.Dimensions()[0], t.Dimensions()[1]) <= widestTop && flatTops[head(r.lexicon, t)] {
			return t, t.Max[2]
		}
	}
	return nil, 0
}

// over reports whether a box that is within t's bounds, seen from above, is also within its oriented box, if it has one.
func over(b pointcloud.Box, t *scene.Object) bool {
	if t.Oriented == nil {
		return true
	}
	for _, corner := range (&scene.Object{Box: b}).Solid().Corners() {
		if corner[2] = t.Oriented.Center[2]; t.Oriented.Distance(corner) > graze {
			return false
		}
	}
	return true
}

// runsThrough reports whether a box does more than graze t.
func runsThrough(b pointcloud.Box, t *scene.Object) bool {
	return b.Overlap(t.Box) > graze && (t.Oriented == nil || t.Oriented.Overlap((&scene.Object{Box: b}).Solid()) > graze)
}

// blocked reports whether a box in the place of self runs through anything but its support.
func (r *room) blocked(b pointcloud.Box, self, support *scene.Object) bool {
	for i := range r.Objects {
		if t := &r.Objects[i]; t != self && t != support && runsThrough(b, t) && !grounds[head(r.lexicon, t)] {
			return true
		}
	}
	return false
}

// walled reports whether a wall or a door lies on the straight way between two points. The floor's
// box also covers what is outside a room that is not a rectangle.
func (r *room) walled(from, to pointcloud.Vec) bool {
	for i := range r.Objects {
		t := &r.Objects[i]
		if Crosses(t.Box, from, to) {
			if word := head(r.lexicon, t); word == "wall" || word == "door" || word == "window" {
				return true
			}
		}
	}
	return false
}

// Crosses reports whether the straight way between two points meets the box, seen from above.
func Crosses(box pointcloud.Box, from, to pointcloud.Vec) bool {
	enter, leave := 0.0, 1.0
	for axis := range 2 {
		step := to[axis] - from[axis]
		a, b := (box.Min[axis]-from[axis])/step, (box.Max[axis]-from[axis])/step
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave
}

func (r *room) moved(o *scene.Object, by pointcloud.Vec) (*scene.Object, error) {
	old, _ := r.support(o.Box, o)
	if old == nil {
		return nil, errNoSupport
	}
	support, height := r.support(shiftedBox(o.Box, by), o)
	if support == nil {
		return nil, errFloats
	}
	if by[2] = height - o.Min[2]; support == old {
		by[2] = 0
	}
	switch b := shiftedBox(o.Box, by); {
	case by.Len() < leastMove:
		return nil, errNoOffset
	case r.blocked(b, o, support), r.walled(o.Center(), b.Center()):
		return nil, errCollides
	}
	return shifted(*o, by), nil
}

// swapped stands the donor where o stood, with its longer side the same way. It tries the middle first,
// then the edges of o's box.
func (r *room) swapped(o *scene.Object, from *room, donor *scene.Object) (*scene.Object, error) {
	support, height := r.support(o.Box, o)
	if support == nil {
		return nil, errNoSupport
	}
	its, _ := from.support(donor.Box, donor)
	if its == nil || (its == from.floor) != (support == r.floor) || donor.Min == donor.Max || r.lexicon.Fixed(donor.Label) {
		return nil, errBadDonor
	}
	d := *donor
	d.Front = nil // which way it should face here is not known
	if (d.Size()[0] > d.Size()[1]) != (o.Size()[0] > o.Size()[1]) {
		d = turned(d)
	}
	middle, spare := o.Center().Sub(d.Center()), o.Size().Sub(d.Size()).Mul(0.5)
	steps := func(axis int) [5]float64 {
		s := math.Abs(spare[axis])
		return [5]float64{0, s, -s, s + nudge, -s - nudge}
	}
	err := errFloats
	for _, x := range steps(0) {
		for _, y := range steps(1) {
			by := pointcloud.Vec{middle[0] + x, middle[1] + y, height - d.Min[2]}
			b := shiftedBox(d.Box, by)
			if under, _ := r.support(b, o); under != support {
				continue
			}
			if err = errCollides; !r.blocked(b, o, support) {
				return shifted(d, by), nil
			}
		}
	}
	return nil, err
}
