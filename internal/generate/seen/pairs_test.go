package seen

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ring stands the objects around a camera, before a wall. Frame i faces object i alone.
func ring(labels ...string) (scene.Scene, []*view.Frame) {
	const wall = 99
	s := scene.Scene{ID: "scene0001_00"}
	k := dataset.Intrinsics{Width: 100, Height: 100, Fx: 150, Fy: 150, Cx: 49.5, Cy: 49.5}
	var frames []*view.Frame
	for i, label := range labels {
		pose := mgl64.HomogRotate3DZ(2 * math.Pi * float64(i) / float64(len(labels))).Mul4(mgl64.HomogRotate3DX(-math.Pi / 2))
		middle, half := mgl64.TransformCoordinate(pointcloud.Vec{0, 0, 4}, pose), pointcloud.Vec{0.4, 0.4, 0.4}
		s.Objects = append(s.Objects, scene.Object{ID: i, Label: label, Box: pointcloud.Box{Min: middle.Sub(half), Max: middle.Add(half)}})
		frames = append(frames, view.NewFrame(&dataset.Frame{Name: fmt.Sprint(i), Pose: pose, Color: k, Depth: k}, map[int]int{i: 1000, wall: 9000}))
	}
	return s, frames
}

func pairsOf(scans []scene.Scene, frames []*view.Frame, n int, evidence ...record.Probe) []Pair {
	index := absence.New(scans, scene.DefaultLexicon())
	index.Hear(evidence)
	return Pairs(&scans[0], frames, Options{Frames: n, Pairs: 100, Index: index, Lexicon: scene.DefaultLexicon()})
}

func TestEveryFrameIsOnBothSidesAlike(t *testing.T) {
	s, frames := ring("bed", "toilet", "guitar", "bed", "piano", "bicycle", "piano", "refrigerator")
	for _, n := range []int{1, 2, 5} {
		pairs, lean, made := pairsOf([]scene.Scene{s}, frames, n), map[*view.Frame]int{}, map[string]bool{}
		for _, p := range pairs {
			key := fmt.Sprint(p.Class, view.Names(p.With), view.Names(p.Without))
			if len(p.With) != n || len(p.Without) != n || made[key] {
				t.Fatalf("%s is repeated, or has not %d frames a side", key, n)
			}
			made[key] = true
			shows := func(f *view.Frame) bool { return s.Objects[slices.Index(frames, f)].Label == p.Class }
			if !slices.ContainsFunc(p.With, shows) || slices.ContainsFunc(p.Without, shows) {
				t.Errorf("%s is false", key)
			}
			for i := range n {
				lean[p.With[i]]++
				lean[p.Without[i]]--
			}
		}
		for f, by := range lean {
			if by != 0 {
				t.Errorf("with %d frames, frame %s leans by %d", n, f.Name, by)
			}
		}
		if len(pairs) < 8 || !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Counted }) {
			t.Errorf("with %d frames: only %d pairs, or no count", n, len(pairs))
		}
	}
}

func TestDoubtfulFramesNeverSayNo(t *testing.T) {
	// Each of these is the third object. The frame that faces it would otherwise be the couch's only "no".
	for _, c := range []struct {
		label      string
		unlabelled float64
		asked      bool
	}{{"guitar", 0, true}, {"guitar", 0.3, false}, {"armchair", 0, false}, {"mirror", 0, false}} {
		s, frames := ring("couch", "couch", c.label, "couch")
		frames[2].Unlabelled = c.unlabelled
		if pairs := pairsOf([]scene.Scene{s}, frames, 1); len(pairs) > 0 != c.asked {
			t.Errorf("%+v: %d pairs", c, len(pairs))
		}
	}
}

func TestTheRoomMustBeFullyListed(t *testing.T) {
	s, frames := ring("couch", "guitar", "couch", "guitar")
	rescan := func(labels ...string) []scene.Scene {
		other, _ := ring(labels...)
		other.ID = "scene0001_01"
		return []scene.Scene{s, other}
	}
	narrow := s
	narrow.Classes = []string{"guitar"}
	for name, c := range map[string]struct {
		scans    []scene.Scene
		evidence string
		asked    bool
	}{
		"a rescan agrees":           {rescan("sofa", "couch", "guitar", "guitar"), "The couch is red.", true},
		"a rescan has more":         {rescan("couch", "couch", "couch", "guitar", "guitar"), "", false},
		"a rescan has another name": {rescan("armchair", "couch", "guitar", "guitar"), "", false},
		"people saw a look-alike":   {[]scene.Scene{s}, "The armchair is red.", false},
		"the class is not covered":  {[]scene.Scene{narrow}, "", false},
	} {
		if pairs := pairsOf(c.scans, frames, 1, record.Probe{SceneID: s.ID, Context: c.evidence}); len(pairs) > 0 != c.asked {
			t.Errorf("%s: %d pairs", name, len(pairs))
		}
	}
}
