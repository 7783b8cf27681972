package views

import (
	"fmt"
	"image"
	"math"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// View is a camera with a name.
type View struct {
	Name   string
	Camera pointcloud.Camera
}

// Names lists the views that [Scan.Views] returns, in order.
var Names = []string{"top", "dollhouse", "inside1", "inside2", "inside3", "inside4"}

// InsideFOV is the field of view, in degrees, of the views from inside.
const InsideFOV = 80

// Views returns the views of [Names] for pictures of a size. They depend on the scan's geometry
// alone, so they give away nothing of its annotation.
func (s *Scan) Views(size image.Point) []View {
	cameras := append([]pointcloud.Camera{s.space.above(size), s.space.dollhouse(size)}, s.space.inside(len(Names)-2)...)
	views := make([]View, len(cameras))
	for i, c := range cameras {
		views[i] = View{Names[i], rounded(c)}
	}
	return views
}

// rounded keeps centimetres, so that the printed camera takes the very same picture.
func rounded(c pointcloud.Camera) pointcloud.Camera {
	for _, v := range []*float64{&c.Eye[0], &c.Eye[1], &c.Eye[2], &c.At[0], &c.At[1], &c.At[2], &c.FOV, &c.Span} {
		*v = math.Round(*v*100)/100 + 0
	}
	return c
}

func direction(heading, pitch float64) vec {
	heading, pitch = heading*math.Pi/180, pitch*math.Pi/180
	return vec{math.Cos(heading) * math.Cos(pitch), math.Sin(heading) * math.Cos(pitch), math.Sin(pitch)}
}

func (s *space) above(size image.Point) pointcloud.Camera {
	c, extent := s.bounds.Center(), s.bounds.Size()
	return pointcloud.Camera{
		Eye: vec{c[0], c[1], s.bounds.Max[2] + 1}, At: vec{c[0], c[1], s.floor},
		Span: 1.05 * max(extent[0], extent[1]*float64(size.X)/float64(size.Y)),
	}
}

// dollhouse looks down across the room's longer side, from as near as shows all of it.
func (s *space) dollhouse(size image.Point) pointcloud.Camera {
	extent, back := s.bounds.Size(), direction(-65, 48)
	if extent[1] > extent[0] {
		back = direction(-25, 48)
	}
	c := pointcloud.Camera{At: s.bounds.Center(), FOV: 40}
	c.At[2] = s.floor + 0.4
	fits := func() bool {
		for column, top := range s.tops {
			p := s.bounds.Min.Add(vec{float64(column/s.size[1]) + 0.5, float64(column%s.size[1]) + 0.5, 0}.Mul(s.cell))
			for _, p[2] = range []float64{s.floor, s.floor + top} {
				x, y, depth := c.Project(p, size.X, size.Y)
				if top >= 0 && (depth <= 0 || math.Abs(x/float64(size.X)-0.5) > 0.48 || math.Abs(y/float64(size.Y)-0.5) > 0.48) {
					return false
				}
			}
		}
		return true
	}
	for distance := max(extent.Len(), 4); ; distance *= 1.03 {
		if c.Eye = c.At.Add(back.Mul(distance)); fits() {
			return c
		}
	}
}

// A standpoint looks around with a fan of rays at each of these many headings.
const (
	headings    = 72
	insidePitch = -18
)

var pitches = [...]float64{-40, -32, -25, -18, -12, -6, 0, 7}

// sight is what one ray meets: a patch of the floor plan, and the worth of seeing it.
type sight struct {
	patch int
	worth float64
}

// lookAround values furniture above bare floor and walls, and counts against a ray that meets nothing
// or is blocked at arm's length.
func (s *space) lookAround(eye vec) (sights [headings][len(pitches)]sight) {
	const patch = 4 // cubes a side
	for h := range sights {
		for p, pitch := range pitches {
			cube, distance := s.cast(eye, direction(float64(h)*360/headings, pitch), 8)
			if cube < 0 || distance < 1 {
				sights[h][p].worth = -1
				continue
			}
			column, interest := cube/s.size[2], 0.3
			if top := s.tops[column]; top > 0.25 && top < s.cut-s.floor-0.25 {
				interest = 1
			}
			x, y := column/s.size[1]/patch, column%s.size[1]/patch
			sights[h][p] = sight{x*s.size[1] + y, interest * min(distance, 3)}
		}
	}
	return sights
}

// inside picks n cameras in turn, each the one that sees most of what the earlier ones missed.
func (s *space) inside(n int) []pointcloud.Camera {
	const half = InsideFOV / 2 * headings / 360
	eyes := s.standpoints()
	sights := make([][headings][len(pitches)]sight, len(eyes))
	parallel.For(len(eyes), func(i int) { sights[i] = s.lookAround(eyes[i]) })
	seen := make([]float64, len(s.tops)) // by patch: how many cameras show it
	var taken [headings]bool             // no two cameras face the same way
	cameras := make([]pointcloud.Camera, n)
	pitch := float64(insidePitch)
	if s.bounds.Max[2] < s.floor+eyeHeight {
		pitch -= 12 // nothing was scanned above the horizon
	}
	for k := range cameras {
		best, eye, heading := math.Inf(-1), 0, 0
		for i := range eyes {
			var worth [headings]float64
			for h := range worth {
				for _, ray := range sights[i][h] {
					worth[h] += min(ray.worth, ray.worth/(1+5*seen[ray.patch]))
				}
			}
			for h := range worth {
				sum := 0.0
				for d := -half; d <= half; d++ {
					sum += worth[(h+d+headings)%headings]
				}
				if sum > best && !taken[h] {
					best, eye, heading = sum, i, h
				}
			}
		}
		for d := -half; d <= half; d++ {
			h := (heading + d + headings) % headings
			taken[h] = true
			for _, ray := range sights[eye][h] {
				seen[ray.patch] = max(seen[ray.patch], 1)
			}
		}
		at := eyes[eye].Add(direction(float64(heading)*360/headings, pitch).Mul(2))
		cameras[k] = pointcloud.Camera{Eye: eyes[eye], At: at, FOV: InsideFOV}
	}
	return cameras
}

// Focus returns a close view of an object, from the standpoint that has the clearest sight of it.
func (s *Scan) Focus(id int, size image.Point) (View, error) {
	target, err := s.object(id)
	if err != nil {
		return View{}, err
	}
	var points []vec
	for i, owner := range s.pointOwners() {
		if int(owner) == target {
			points = append(points, s.mesh.Points[i])
		}
	}
	box := s.Scene.Objects[target].Box
	at, radius := box.Center(), max(box.Size().Len()/2, 0.25)
	if len(points) == 0 {
		points = []vec{at}
	}
	best, camera := -1.0, pointcloud.Camera{At: at}
	for _, eye := range s.space.standpoints() {
		line := at.Sub(eye)
		// Best from about three radii away, and not from straight above.
		ratio := line.Len() / max(2.8*radius, 1.6)
		worth := s.space.shown(eye, points) * math.Sqrt(min(ratio, 1/ratio)) * line.Vec2().Len() / (line.Len() + 1e-9)
		if worth > best {
			best, camera.Eye = worth, eye
		}
	}
	reach := 1.3 * radius * max(1, float64(size.X)/float64(size.Y))
	camera.FOV = math.Round(max(25, min(100, math.Atan2(reach, at.Sub(camera.Eye).Len())*360/math.Pi)))
	return View{fmt.Sprint("focus", id), rounded(camera)}, nil
}

// shown measures how much of some points an eye sees: the number of squares, 10 cm a side and facing
// the eye, that hold a point in clear sight. A flat thing therefore shows most from the front.
func (s *space) shown(eye vec, points []vec) float64 {
	squares := map[[2]int]bool{}
	first := points[0].Sub(eye)
	facing := pointcloud.Camera{Eye: eye, At: eye.Add(first), Span: 1}
	for i := 0; i < len(points); i += len(points)/200 + 1 {
		line := points[i].Sub(eye)
		if cube, _ := s.cast(eye, line.Normalize(), line.Len()-2*s.cell); cube < 0 {
			x, y, _ := facing.Project(points[i], 10, 10)
			squares[[2]int{int(math.Floor(x)), int(math.Floor(y))}] = true
		}
	}
	return float64(len(squares)) + 0.1
}

// object returns the index of the object with an id.
func (s *Scan) object(id int) (int, error) {
	o := s.Scene.Object(id)
	for i := range s.Scene.Objects {
		if o == &s.Scene.Objects[i] {
			return i, nil
		}
	}
	return 0, fmt.Errorf("%s has no object %d; 'sceneprobe show' lists the ids of an annotated scan", s.Scene.ID, id)
}
