package relations

import (
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestStandpointSides(t *testing.T) {
	north := Facing([2]float64{1, 1}, [2]float64{1, 5})
	thing := func(x, y, length float64) scene.Footprint {
		return scene.Footprint{Center: [2]float64{x, y}, Length: length, Width: 0.2}
	}
	for name, c := range map[string]struct {
		thing   scene.Footprint
		bearing float64
		want    [4]Verdict // front, left, behind, right
	}{
		"ahead":         {thing(1, 3, 1), 0, [4]Verdict{Yes, No, No, No}},
		"to the west":   {thing(-2, 1, 1), 90, [4]Verdict{No, Yes, No, No}},
		"to the east":   {thing(4, 1, 1), -90, [4]Verdict{No, No, No, Yes}},
		"near a corner": {thing(4, -3, 0.2), -143.13, [4]Verdict{No, No, BarelyYes, BarelyNo}},
		"close by":      {thing(1, 1.5, 4), 0, [4]Verdict{BarelyYes, No, No, No}},
		"underfoot":     {thing(1, 1.05, 1), 0, [4]Verdict{}},
	} {
		if got := north.Bearing(c.thing.Center); math.Abs(got-c.bearing) > 0.01 {
			t.Errorf("%s: the bearing is %v, want %v", name, got, c.bearing)
		}
		for i, side := range Sides() {
			if got := north.Side(c.thing, side); got != c.want[i] {
				t.Errorf("%s: %s is %v, want %v", name, side, got, c.want[i])
			}
		}
	}
	if got := north.Range(thing(4, 1, 1)); got != 2.5 {
		t.Errorf("the range is %v, want 2.5", got)
	}
}
