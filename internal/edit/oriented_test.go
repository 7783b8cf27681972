package edit

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestTurnedBoxesMoveAndBlockAsTheyAre(t *testing.T) {
	b, bounds, err := scene.NewOrientedBox(vec{1, 0, 0.5}, vec{4, 0.6, 1}, mgl64.Rotate3DZ(math.Pi/4))
	if err != nil {
		t.Fatal(err)
	}
	bench := scene.Object{Box: bounds, Oriented: b}
	if o := shifted(turned(bench), vec{0, 0, 1}); o.Oriented.Bounds().Min.Sub(o.Min).Len() > 1e-9 || math.Abs(o.Plan().Angle-3*math.Pi/4) > 1e-9 {
		t.Errorf("turned and shifted: %+v within %+v", o.Oriented, o.Box)
	}
	for at, want := range map[vec]bool{{2, 1, 0.5}: true, {2, -1, 0.5}: false} { // both are within its bounds
		thing := pointcloud.Box{Min: at.Sub(vec{0.15, 0.15, 0.15}), Max: at.Add(vec{0.15, 0.15, 0.15})}
		if runsThrough(thing, &bench) != want || over(thing, &bench) != want {
			t.Errorf("at %v: runs through %v, over %v, want %v", at, runsThrough(thing, &bench), over(thing, &bench), want)
		}
	}
}
