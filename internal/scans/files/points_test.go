package files

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestColoursAreKeptOnlyOnAKnownScale(t *testing.T) {
	orange := [][3]uint8{{255, 128, 0}}
	for _, c := range []struct {
		stored          [3]float64
		measured, drawn [][3]uint8
	}{
		{[3]float64{255, 128, 0}, orange, orange},
		{[3]float64{1.0009, 0.5, 0}, orange, orange},
		{[3]float64{1, 0, -1}, nil, orange},
		{[3]float64{145, 30, -84}, nil, nil},
		{[3]float64{256, 0, 0}, nil, nil},
		{[3]float64{1, math.NaN(), 0}, nil, nil},
	} {
		var file bytes.Buffer
		if err := npy.Write(&file, [][6]float64{{1, 2, 3, c.stored[0], c.stored[1], c.stored[2]}}); err != nil {
			t.Fatal(err)
		}
		path := testenv.File(t, "points.npy", file.String())
		if m, err := ReadPoints(path); err != nil || !slices.Equal(m.Colors, c.measured) || m.Points[0][2] != 3 {
			t.Errorf("ReadPoints of %v: %v, %v", c.stored, m, err)
		}
		if m, err := ReadPointsToDraw(path); err != nil || !slices.Equal(m.Colors, c.drawn) {
			t.Errorf("ReadPointsToDraw of %v: %v, %v", c.stored, m, err)
		}
	}
}
