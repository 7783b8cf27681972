package rooms

import (
	"math"
	"math/rand/v2"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

type (
	vec = pointcloud.Vec
	box = pointcloud.Box
)

// A turn is a number of quarter turns anticlockwise about z. An object that is not turned faces
// −y, so in its own frame +x is the right of someone who looks at it and +y is its back.
type turn int

func (t turn) apply(v vec) vec {
	for range t & 3 {
		v = vec{0 - v[1], v[0], v[2]} // 0 − y keeps negative zeros out of the output
	}
	return v
}

// toRoom takes a box from the turned frame to the room's.
func (t turn) toRoom(b box) box {
	p, q := t.apply(b.Min), t.apply(b.Max)
	return box{Min: vec{min(p[0], q[0]), min(p[1], q[1]), p[2]}, Max: vec{max(p[0], q[0]), max(p[1], q[1]), q[2]}}
}

// fromRoom is the inverse of toRoom.
func (t turn) fromRoom(b box) box { return (-t).toRoom(b) }

const slack = 1e-6

// collide reports whether two boxes share volume. Touching is not colliding.
func collide(a, b box) bool {
	for k := range 3 {
		if a.Min[k] >= b.Max[k]-slack || b.Min[k] >= a.Max[k]-slack {
			return false
		}
	}
	return true
}

func holds(b box, p vec) bool {
	for k := range 3 {
		if p[k] < b.Min[k]-slack || p[k] > b.Max[k]+slack {
			return false
		}
	}
	return true
}

func encloses(outer, inner box) bool { return holds(outer, inner.Min) && holds(outer, inner.Max) }

func grown(b box, by float64) box {
	return box{Min: b.Min.Sub(vec{by, by, by}), Max: b.Max.Add(vec{by, by, by})}
}

// gapAlong is the free length between two boxes along axis k, negative where they overlap.
func gapAlong(a, b box, k int) float64 { return max(a.Min[k]-b.Max[k], b.Min[k]-a.Max[k]) }

// floorGap is the shortest distance between two footprints.
func floorGap(a, b box) float64 {
	return math.Hypot(max(gapAlong(a, b, 0), 0), max(gapAlong(a, b, 1), 0))
}

func uniform(rng *rand.Rand, low, high float64) float64 { return low + rng.Float64()*(high-low) }
