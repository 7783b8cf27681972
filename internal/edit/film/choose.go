package film

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/raster"
)

// A subject is an object that one of a clip's frames must show.
type subject struct {
	stage  *stage
	object int32 // its place among the objects of the stage's scene
	points []vec // some of its vertices
	plain  plainness
}

// A plainness is what a frame must show of an object: a share of the picture with a part of the object, or else
// a larger share of the picture, since the largest things never fit in one.
type plainness struct{ share, part, shareAlone float64 }

var (
	plainEdit    = plainness{0.01, 0.55, 0.15} // 1% is 3,000 pixels of 640x480
	plainMention = plainness{0.003, 0.3, 0.05}
)

// A sighting is where a point falls in a picture.
type sighting struct {
	x, y  int
	depth float32
}

// sightings returns those of the subject's points that lie within a camera's picture.
func (s *subject) sightings(toCamera mgl64.Mat4, k dataset.Intrinsics) (within []sighting) {
	for _, p := range s.points {
		if p = toCamera.Mul4x1(p.Vec4(1)).Vec3(); p[2] > 0.05 {
			if x, y := k.Project(p); x >= 0 && y >= 0 && x <= float64(k.Width-1) && y <= float64(k.Height-1) {
				within = append(within, sighting{int(x + 0.5), int(y + 0.5), float32(p[2])})
			}
		}
	}
	return within
}

// clarity says how well a view shows the subject. It is 0 if not plainly, and at most 1.
func (s *subject) clarity(v *raster.Canvas, within []sighting) float64 {
	pixels := 0
	for i := range v.Depth {
		if v.Owner(i) == s.object {
			pixels++
		}
	}
	part, around := 0.0, image.Rectangle{}
	for _, p := range within {
		around = around.Union(image.Rect(p.x, p.y, p.x+1, p.y+1))
		switch i := p.y*v.Width + p.x; {
		case v.Owner(i) != s.object && v.Depth[i] > 0 && v.Depth[i] < p.depth-0.1: // another object hides it
		case max(2*p.x-v.Width, v.Width-2*p.x) > v.Height: // some models crop a frame to its middle square
			part += 0.4
		default:
			part++
		}
	}
	part /= float64(len(s.points))
	share := float64(pixels) / float64(len(v.Depth))
	if share < s.plain.shareAlone && (share < s.plain.share || part < s.plain.part) {
		return 0
	}
	if s.plain == plainEdit && 3*holes(v, around) > pixels { // as of a mirror or a screen, which a scanner misses
		return 0
	}
	return max(part*part*math.Sqrt(min(share/0.12, 1)), 1e-3)
}

// holes counts the pixels of an area that show nothing.
func holes(v *raster.Canvas, area image.Rectangle) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		n += lo.Count(v.Depth[y*v.Width:][area.Min.X:area.Max.X], 0)
	}
	return n
}

// clarities returns the clarity of each subject in each frame.
func clarities(frames []dataset.Frame, subjects []subject) [][]float64 {
	all := make([][]float64, len(frames))
	parallel.For(len(frames), func(i int) {
		all[i] = make([]float64, len(subjects))
		pose, k, views := frames[i].Pose, thumbnail(frames[i].Depth), map[*stage]*raster.Canvas{}
		for n, s := range subjects {
			if within := s.sightings(pose.Inv(), k); len(within) > 0 {
				if views[s.stage] == nil {
					views[s.stage] = s.stage.view(pose, k)
				}
				all[i][n] = s.clarity(views[s.stage], within)
			}
		}
		for stage, canvas := range views {
			stage.canvases.Put(canvas)
		}
	})
	return all
}

// choose returns n of the frames, or all if they are fewer, in their order. Missed are the subjects that they do not show.
func choose(frames []dataset.Frame, subjects []subject, n int) (chosen []dataset.Frame, missed []subject) {
	clarity := clarities(frames, subjects)
	// A frame for each subject is clearest. Where that takes too many, those that show several come first.
	for _, bonus := range []float64{0.02, float64(len(subjects))} {
		c := choice{frames: frames, subjects: subjects, clarity: clarity, n: n}
		c.make(bonus)
		missed = lo.Filter(subjects, func(_ subject, s int) bool { return c.views[s] == 0 })
		if chosen = lists.Map(lists.Distinct(c.taken), func(i int) dataset.Frame { return frames[i] }); len(missed) == 0 {
			break
		}
	}
	return chosen, missed
}

// A choice takes frames one at a time.
type choice struct {
	frames   []dataset.Frame
	subjects []subject
	clarity  [][]float64 // by frame and subject
	n        int

	taken    []int
	views    []int     // for each subject, how many of those show it plainly
	clearest []float64 // and the greatest clarity among them
	apart    []float64 // for each frame, its distance from the nearest of them
}

// make first shows every subject plainly, with a bonus for each however clear it is. It then takes much clearer views,
// second views of what was edited, and last the rest of the room.
func (c *choice) make(bonus float64) {
	c.views, c.clearest = make([]int, len(c.subjects)), make([]float64, len(c.subjects))
	c.apart = slices.Repeat([]float64{math.MaxFloat32}, len(c.frames))
	c.takeFor(func(_, s int, clarity float64) float64 { return lo.Ternary(c.views[s] == 0, bonus+clarity, 0) })
	c.takeFor(func(_, s int, clarity float64) float64 {
		return lo.Ternary(clarity > 1.5*c.clearest[s], clarity-c.clearest[s], 0)
	})
	c.takeFor(func(frame, s int, clarity float64) float64 {
		return lo.Ternary(c.subjects[s].plain == plainEdit && c.views[s] < 2 && 2*len(c.taken) < c.n, clarity*min(c.apart[frame], 1), 0)
	})
	c.take(func(frame int) float64 { return c.apart[frame] + 1e-9 })
}

// takeFor is take, where a frame's worth is a sum over the subjects that it shows plainly.
func (c *choice) takeFor(worth func(frame, subject int, clarity float64) float64) {
	c.take(func(frame int) (sum float64) {
		for s, clarity := range c.clarity[frame] {
			if clarity > 0 {
				sum += worth(frame, s, clarity)
			}
		}
		return sum
	})
}

// take adds the worthiest frame, for as long as there is room and any is worth something.
func (c *choice) take(worth func(frame int) float64) {
	for len(c.taken) < c.n {
		best, most := -1, 0.0
		for i := range c.frames {
			if w := worth(i); w > most && !slices.Contains(c.taken, i) {
				best, most = i, w
			}
		}
		if best < 0 {
			return
		}
		c.taken = append(c.taken, best)
		for s, clarity := range c.clarity[best] {
			if clarity > 0 {
				c.views[s], c.clearest[s] = c.views[s]+1, max(c.clearest[s], clarity)
			}
		}
		for i := range c.frames {
			c.apart[i] = min(c.apart[i], distance(&c.frames[i], &c.frames[best]))
		}
	}
}

// distance is how far apart two cameras are, and the points 2 m before them, in metres on average.
func distance(a, b *dataset.Frame) float64 {
	between, turn := a.Pose.Col(3).Sub(b.Pose.Col(3)), a.Pose.Col(2).Sub(b.Pose.Col(2))
	return (between.Len() + between.Add(turn.Mul(2)).Len()) / 2
}
