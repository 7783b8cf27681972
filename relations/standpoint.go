package relations

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A Standpoint is a place on the floor plane, and the way that someone there faces.
type Standpoint struct {
	At      [2]float64
	Heading float64 // in degrees anticlockwise from +x
}

// Facing returns the standpoint of someone at one point who looks toward another.
func Facing(at, toward [2]float64) Standpoint {
	return Standpoint{at, math.Atan2(toward[1]-at[1], toward[0]-at[0]) * 180 / math.Pi}
}

// Sides lists a viewer's four sides, each a quarter turn anticlockwise from the one before.
func Sides() [4]Relation { return [4]Relation{Front, Left, Behind, Right} }

// Bearing returns the angle from the heading to a point, from -180 to 180 degrees. It is positive on the left.
func (s Standpoint) Bearing(p [2]float64) float64 {
	return math.Remainder(Facing(s.At, p).Heading-s.Heading, 360)
}

// Range returns the distance on the floor plane to the nearest part of a rectangle, which is 0 from inside it.
func (s Standpoint) Range(f scene.Footprint) float64 {
	return rectangle(f).distanceTo(r2.Vec{X: s.At[0], Y: s.At[1]})
}

// Side grades a thing, given by its [scene.Object.Plan], as being on one of the viewer's [Sides].
//
// It holds where the thing's middle is within 45° of that direction, so that a thing is on one side. It is
// plain where the middle is within 30° and every corner within 60°. It plainly fails where the middle is over
// 60° away. It is Unknown for any other relation, and from inside the rectangle.
func (s Standpoint) Side(f scene.Footprint, side Relation) Verdict {
	sin, cos := math.Sincos(s.Heading * math.Pi / 180)
	out, isSide := heading(side, r2.Vec{X: cos, Y: sin})
	at, foot := r2.Vec{X: s.At[0], Y: s.At[1]}, rectangle(f)
	if !isSide || foot.distanceTo(at) == 0 {
		return Unknown
	}
	stray := func(p r2.Vec) float64 { return degrees(r2.Dot(r2.Sub(p, at), out), r2.Cross(r2.Sub(p, at), out)) }
	v := sideAngle.atMost(stray(foot.center))
	for _, corner := range foot.corners() {
		if v == Yes && stray(corner) > sideAngle.Doubt+slack {
			return BarelyYes
		}
	}
	return v
}

// sideAngle is the most that a thing's bearing may stray from a side of a [Standpoint].
var sideAngle = band{30, 45, 60}

func rectangle(f scene.Footprint) footprint {
	sin, cos := math.Sincos(f.Angle)
	return footprint{r2.Vec{X: f.Center[0], Y: f.Center[1]}, r2.Vec{X: cos, Y: sin}, r2.Vec{X: f.Length / 2, Y: f.Width / 2}}
}

// Floor returns the height of the scene's largest floor, or else that of the bottom of its lowest object.
func (g *Graph) Floor() float64 {
	g.measured.Do(g.measure)
	return g.floor
}
