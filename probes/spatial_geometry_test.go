package probes_test

import (
	"math"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/scene"
)

type object = *scene.Object

// A grade is the checker's own view of a relation. Its limits are not the graph's, so it leaves a
// band for honest disagreement: what holds plainly must be listed, a first answer must be likely,
// and no answer may be never.
type grade int

const (
	never grade = iota
	perhaps
	likely
	plainly
)

func graded(isPerhaps, isLikely, isPlain bool) grade {
	switch {
	case !isPerhaps:
		return never
	case !isLikely:
		return perhaps
	case !isPlain:
		return likely
	}
	return plainly
}

// shared is the length that two boxes share along an axis, negative where they are apart.
func shared(a, b object, axis int) float64 {
	return min(a.Max[axis], b.Max[axis]) - max(a.Min[axis], b.Min[axis])
}

func floorGap(a, b object) float64 {
	return math.Hypot(min(0, shared(a, b, 0)), min(0, shared(a, b, 1)))
}
func gap(a, b object) float64 { return math.Hypot(floorGap(a, b), min(0, shared(a, b, 2))) }
func area(o object) float64   { return max(o.Size()[0]*o.Size()[1], 1e-4) }

// covered is the share of a's floor plan that lies within b's.
func covered(a, b object) float64 { return max(0, shared(a, b, 0)) * max(0, shared(a, b, 1)) / area(a) }

func step(from, to object) (x, y float64) {
	return to.Center()[0] - from.Center()[0], to.Center()[1] - from.Center()[1]
}

func stride(a, b object) float64 { return math.Hypot(step(a, b)) }

// bearing is the angle of o from a heading, in degrees anticlockwise from -180 to 180.
func bearing(from, o object, headX, headY float64) float64 {
	x, y := step(from, o)
	return math.Remainder((math.Atan2(y, x)-math.Atan2(headY, headX))*180/math.Pi, 360)
}

// offLine is the distance from o to the line through two others.
func offLine(o, a, b object) float64 {
	x, y := step(a, b)
	return stride(a, o) * math.Abs(math.Sin(bearing(a, o, x, y)*math.Pi/180))
}

func gradeOf(o object, relation string, anchors ...object) grade {
	a := anchors[0]
	switch relation {
	case "near":
		return graded(gap(o, a) <= 1, gap(o, a) <= 0.5, gap(o, a) <= 0.4)
	case "supports":
		return gradeOf(a, "on", o)
	case "under":
		return gradeOf(a, "above", o)
	case "contains":
		return gradeOf(a, "inside", o)
	case "on":
		return graded(gap(o, a) <= 0.2, gap(o, a) <= 0.1 && covered(o, a) >= 0.5 && o.Max[2] > a.Min[2],
			covered(o, a) >= 0.9 && math.Abs(o.Min[2]-a.Max[2]) <= 0.03 && o.Size()[2] > 0.1 &&
				!(words.Structural(a.Label) && a.Size()[2] > 0.2)) // stray points lift the top of a floor's box
	case "above":
		return graded(floorGap(o, a) <= 0.3 && o.Max[2] > a.Min[2], floorGap(o, a) <= 0.2 && o.Center()[2] > a.Center()[2],
			max(covered(o, a), covered(a, o)) >= 0.8 && o.Min[2] > a.Max[2] && gap(o, a) <= 1)
	case "inside":
		within := covered(o, a) * shared(o, a, 2) / max(o.Size()[2], 1e-3)
		return graded(within >= 0.5, within >= 0.8, false) // a box cannot show that its object is hollow
	case "between":
		b := anchors[1]
		x, y := step(o, a)
		spread := math.Abs(bearing(o, b, x, y)) // 180 where o is on the line from a to b
		snug := area(o) < min(area(a), area(b))/2 && min(shared(o, a, 2), shared(o, b, 2), floorGap(o, a), floorGap(o, b)) > 0
		return graded(spread > 30, spread > 90, spread > 170 && snug)
	}
	return sideGrade(o, relation, anchors)
}

func sideGrade(o object, side string, anchors []object) grade {
	a := anchors[0]
	var off float64 // degrees from straight out of that side
	if len(anchors) == 2 {
		x, y := step(a, anchors[1])
		off = bearing(a, o, x, y) - map[string]float64{"left": 90, "right": -90}[side]
		off = math.Abs(math.Remainder(off, 360))
		return graded(off <= 90.01, off <= 70, off <= 55.01 && stride(a, o) >= 0.5 && offLine(o, a, anchors[1]) >= 0.3)
	}
	turn, known := map[string]float64{"front": 0, "right": 90, "behind": 180, "left": -90}[side]
	if !known || a.Front == nil {
		return never
	}
	off = math.Abs(math.Remainder(bearing(a, o, a.Front[0], a.Front[1])-turn, 360))
	return graded(off < 90, off <= 60, off <= 15 && floorGap(o, a) > 0)
}

// factMayHold reports whether a fact that is said to hold by a margin is at least likely.
func factMayHold(s *scene.Scene, f scene.Fact) bool {
	o := s.Object(f.Subject)
	var anchors []object
	for _, id := range f.Anchors {
		anchors = append(anchors, s.Object(id))
	}
	if o == nil || slices.Contains(anchors, nil) {
		return false
	}
	var peers []object
	for i := range s.Objects {
		if words.Class(s.Objects[i].Label) == words.Class(o.Label) {
			peers = append(peers, &s.Objects[i])
		}
	}
	switch f.Relation {
	case "color", "size", "shape":
		return valueMayHold(o, f.Value)
	case "count":
		return f.Value == strconv.Itoa(len(peers))
	case "taller":
		return o.Size()[2] > anchors[0].Size()[2]
	case "larger":
		return o.Size().Len() > anchors[0].Size().Len()
	case "closest":
		return !slices.ContainsFunc(peers, func(p object) bool { return gap(p, anchors[0]) < gap(o, anchors[0]) })
	case "farthest":
		return !slices.ContainsFunc(peers, func(p object) bool { return gap(p, anchors[0]) > gap(o, anchors[0]) })
	}
	return gradeOf(o, f.Relation, anchors...) >= likely
}

// valueMayHold rules out the colours and shapes that an object's mean colour and box contradict.
func valueMayHold(o object, value string) bool {
	oblong := max(o.Size()[0], o.Size()[1]) > 1.3*min(o.Size()[0], o.Size()[1])
	switch value {
	case "large", "small", "rectangular", "L-shaped", "oval":
		return true
	case "round", "square":
		return !oblong
	}
	if o.RGB == nil {
		return false
	}
	r, g, b := int(o.RGB[0]), int(o.RGB[1]), int(o.RGB[2])
	light, tint := (r+g+b)/3, max(r, g, b)-min(r, g, b)
	return map[string]bool{
		"black": light < 100 && tint < 40, "white": light > 100 && tint < 75, "gray": tint < 40,
		"brown": r > b && r >= g && light < 180, "beige": r > b && light > 90,
		"red": r > g+20 && r > b+20, "pink": r > g, "orange": r > g && g > b, "yellow": min(r, g) > b+20,
		"green": g > b && g >= r-5, "blue": b > r, "purple": b > g && r > g,
	}[value]
}
