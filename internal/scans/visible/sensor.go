package visible

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// In metres.
const (
	noise = 0.02 // how far a reading may lie outside its object's box
	sole  = 0.03 // the bottom of a box, where a reading is more likely of what the object stands on
	tall  = 0.2  // a lower box has no sole
)

// A box claims the readings that lie in it.
type box struct {
	scene.OrientedBox
	owner  int
	bottom float64 // readings below this height are not its own
}

// boxesOf returns the objects' boxes, grown by the noise, with the least volume first.
func boxesOf(objects []scene.Object) []box {
	boxes := make([]box, len(objects))
	for i := range objects {
		o := &objects[i]
		boxes[i] = box{o.Solid(), i, math.Inf(-1)}
		boxes[i].Size = boxes[i].Size.Add(pointcloud.Vec{2 * noise, 2 * noise, 2 * noise})
		if o.Height() > tall {
			boxes[i].bottom = o.Min[2] + sole
		}
	}
	volume := func(b box) float64 { return b.Size[0] * b.Size[1] * b.Size[2] }
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(volume(a), volume(b)) })
	return boxes
}

// A sensor counts the depth readings in boxes, and keeps its memory from one frame to the next.
type sensor struct {
	stored, resized []float32
	counts          []int32
}

// count gives each reading to the first box that holds it.
func (s *sensor) count(boxes []box, f *dataset.Frame, k dataset.Intrinsics) (_ []int32, err error) {
	if s.stored, err = f.DepthImage(s.stored); err != nil {
		return nil, err
	}
	depth := s.stored
	if k != f.Depth {
		s.resized = s.resized[:0]
		for y := range k.Height {
			row := s.stored[(2*y+1)*f.Depth.Height/(2*k.Height)*f.Depth.Width:]
			for x := range k.Width {
				s.resized = append(s.resized, row[(2*x+1)*f.Depth.Width/(2*k.Width)])
			}
		}
		depth = s.resized
	}
	s.counts = append(s.counts[:0], make([]int32, len(boxes))...)
	toCamera := f.Pose.Inv()
	for i := range boxes {
		s.counts[boxes[i].owner] = boxes[i].claim(depth, boxes[i].within(toCamera, k), f.Pose, k)
	}
	return s.counts, nil
}

// within returns a part of the picture that holds all that can be seen of the box.
func (b *box) within(toCamera mgl64.Mat4, k dataset.Intrinsics) image.Rectangle {
	const near = 0.01
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	include := func(p pointcloud.Vec) {
		x, y := k.Project(p)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	corners := b.Corners()
	for i, p := range corners {
		corners[i] = mgl64.TransformCoordinate(p, toCamera)
	}
	for i, p := range corners {
		if p[2] < near {
			continue
		}
		include(p)
		for axis := range 3 {
			if q := corners[i^1<<axis]; q[2] < near {
				include(p.Add(q.Sub(p).Mul((near - p[2]) / (q[2] - p[2]))))
			}
		}
	}
	left, top, right, bottom = max(left, 0), max(top, 0), min(right+1, float64(k.Width)), min(bottom+1, float64(k.Height))
	if !(left < right && top < bottom) {
		return image.Rectangle{}
	}
	return image.Rect(int(left), int(top), int(right), int(bottom))
}

// claim counts the readings of a part of the picture that lie in the box, and erases them.
func (b *box) claim(depth []float32, part image.Rectangle, pose mgl64.Mat4, k dataset.Intrinsics) (n int32) {
	turn, eye := pose.Mat3(), pose.Col(3).Vec3()
	// Each of these gives a point's place along an axis: the box's three, then the world's z.
	axes := [4]pointcloud.Vec{b.Axis(0), b.Axis(1), b.Axis(2), {0, 0, 1}}
	var origin, step, start [4]float64
	for i, axis := range axes {
		origin[i], step[i] = axis.Dot(eye.Sub(b.Center)), axis.Dot(turn.Col(0))/k.Fx
	}
	half, bottom := b.Size.Mul(0.5), b.bottom-b.Center[2]
	for y := part.Min.Y; y < part.Max.Y; y++ {
		ray := turn.Mul3x1(k.Unproject(0, float64(y), 1))
		for i, axis := range axes {
			start[i] = axis.Dot(ray)
		}
		row := depth[y*k.Width:][:part.Max.X]
		for x := part.Min.X; x < len(row); x++ {
			z, column := float64(row[x]), float64(x)
			at := func(i int) float64 { return origin[i] + z*(start[i]+column*step[i]) }
			if z > 0 && math.Abs(at(0)) <= half[0] && math.Abs(at(1)) <= half[1] && math.Abs(at(2)) <= half[2] && at(3) >= bottom {
				row[x] = 0
				n++
			}
		}
	}
	return n
}
