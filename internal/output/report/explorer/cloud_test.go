package explorer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// unpack returns the centres and the RGB565 colours of a cloud's cells.
func unpack(c *cloud) (centres []pointcloud.Vec, colors []uint16) {
	index := 0
	for data := c.Cells; len(data) > 0; data = data[2:] {
		step, n := binary.Uvarint(data)
		index, data = index+int(step), data[n:]
		var p pointcloud.Vec
		for axis, cell := range []int{index % c.Shape[0], index / c.Shape[0] % c.Shape[1], index / c.Shape[0] / c.Shape[1]} {
			p[axis] = (float64(c.Origin[axis]) + (float64(cell)+0.5)*float64(c.Cell)) / 1000
		}
		centres, colors = append(centres, p), append(colors, binary.LittleEndian.Uint16(data))
	}
	return centres, colors
}

func TestPackKeepsPlacesAndColorsBelowTheCeiling(t *testing.T) {
	mesh := &pointcloud.Mesh{
		Points: []pointcloud.Vec{{-3, 1, 0}, {4, -2, 1}, {0, 0, 2.6}, {math.NaN(), 0, 0}},
		Colors: [][3]uint8{{255, 0, 0}, {0, 0, 255}, {0, 255, 0}, {0, 255, 0}},
	}
	centres, colors := unpack(pack(mesh, leastShare))
	if want := []uint16{0xf800, 0x001f}; !slices.Equal(colors, want) {
		t.Fatalf("colours %x, want %x", colors, want)
	}
	for i, p := range centres {
		if p.Sub(mesh.Points[i]).Len() > finestCell {
			t.Errorf("%v moved to %v", mesh.Points[i], p)
		}
	}
	if pack(&pointcloud.Mesh{}, leastShare) != nil {
		t.Error("a cloud of no points")
	}
}

func TestPackFillsItsShare(t *testing.T) {
	data, err := json.Marshal(pack(rooms.Generate(1, 1)[0].Scan().Aligned(), leastShare))
	if err != nil || len(data) > leastShare || len(data) < leastShare/2 {
		t.Errorf("%d bytes for a share of %d; error %v", len(data), leastShare, err)
	}
}

func TestRealScansAndArraysFitTheirBoxes(t *testing.T) {
	for _, name := range []string{"scannet/scans/scene0000_00", "votenet"} {
		paths := []string{testenv.Data(t, name)}
		scenes, err := dataset.Load(paths, dataset.Options{})
		if err != nil {
			t.Fatal(err)
		}
		files, err := dataset.Locate(paths)
		if err != nil {
			t.Fatal(err)
		}
		s := &scenes.Scenes[0]
		if c, why := readCloud(files[s.ID][0], s, mostShare); c == nil {
			t.Errorf("%s: points left out %s", name, why)
		}
	}
}
