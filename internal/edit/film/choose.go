package film

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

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
	part := 0.0
	for _, p := range within {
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
	return max(part*part*math.Sqrt(min(share/0.12, 1)), 1e-3)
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

// choose returns n of the frames, or all if they are fewer, in their order. The first that it takes show every subject
// plainly, the next show the edited ones from elsewhere, and the rest show the remainder of the room.
// Missed are the subjects that they do not show.
func choose(frames []dataset.Frame, subjects []subject, n int) (chosen []dataset.Frame, missed []subject) {
	clarity, shown := clarities(frames, subjects), make([]int, len(subjects))
	apart := slices.Repeat([]float64{math.MaxFloat32}, len(frames)) // from the nearest frame that is taken
	var taken []int
	take := func(worth func(frame int) float64) bool {
		best, most := -1, 0.0
		for i := range frames {
			if w := worth(i); w > most && !slices.Contains(taken, i) {
				best, most = i, w
			}
		}
		if best < 0 || len(taken) == n {
			return false
		}
		taken = append(taken, best)
		for s, c := range clarity[best] {
			shown[s] += int(math.Ceil(min(c, 1)))
		}
		for i := range frames {
			apart[i] = min(apart[i], distance(&frames[i], &frames[best]))
		}
		return true
	}
	bonus := 0.3 // for each subject, however clear
	if n < len(subjects) {
		bonus = float64(len(subjects)) // there is no frame to spare for a clearer view
	}
	unshown := func(frame int) (worth float64) {
		for s, c := range clarity[frame] {
			if c > 0 && shown[s] == 0 {
				worth += bonus + c
			}
		}
		return worth
	}
	again := func(frame int) (worth float64) {
		for s, c := range clarity[frame] {
			if subjects[s].plain == plainEdit && shown[s] < 2 && 2*len(taken) < n {
				worth += c * min(apart[frame], 1)
			}
		}
		return worth
	}
	elsewhere := func(frame int) float64 { return apart[frame] + 1e-9 }
	for _, worth := range []func(int) float64{unshown, again, elsewhere} {
		for more := true; more; {
			more = take(worth)
		}
	}
	for s, times := range shown {
		if times == 0 {
			missed = append(missed, subjects[s])
		}
	}
	slices.Sort(taken)
	return lists.Map(taken, func(i int) dataset.Frame { return frames[i] }), missed
}

// distance is how far apart two cameras are, and the points 2 m before them, in metres on average.
func distance(a, b *dataset.Frame) float64 {
	between, turn := a.Pose.Col(3).Sub(b.Pose.Col(3)), a.Pose.Col(2).Sub(b.Pose.Col(2))
	return (between.Len() + between.Add(turn.Mul(2)).Len()) / 2
}
