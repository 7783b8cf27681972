package measure

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	contactCell     = 0.09    // metres
	contactGap      = 0.03    // metres; objects whose boxes are further apart do not touch
	maxContactCells = 1 << 24 // about 60 m × 60 m × 3 m; a larger scene gets no contacts
)

// contactGrid finds the objects whose samples meet. Each sample marks its cell and looks into the
// eight cells around the nearest corner, so it sees from half a cell to one and a half along each axis.
type contactGrid struct {
	cells   []uint16 // 1 + the position of the last object in the cell, or 0
	marked  []int32  // the cells to wipe before the next scene
	origin  pointcloud.Vec
	nx, ny  int
	usable  bool
	touched [][]int // for each object, the positions of the earlier ones that it touches
}

// reset empties the grid and lays it over bounds.
func (g *contactGrid) reset(bounds pointcloud.Box) {
	for _, cell := range g.marked {
		g.cells[cell] = 0
	}
	g.marked, g.touched = g.marked[:0], g.touched[:0]
	const margin, farthest = 2, 1e4 // cells; metres, beyond which a float32 is too coarse
	var n [3]float64
	for k := range 3 {
		g.origin[k] = bounds.Min[k] - margin*contactCell
		n[k] = math.Ceil((bounds.Max[k]-bounds.Min[k])/contactCell) + 2*margin
	}
	total := n[0] * n[1] * n[2]
	if g.usable = total <= maxContactCells && bounds.Min.Len() < farthest && bounds.Max.Len() < farthest; !g.usable {
		return
	}
	g.nx, g.ny = int(n[0]), int(n[1])
	if int(total) > len(g.cells) {
		g.cells = make([]uint16, int(total))
	}
}

// add enters the next object.
func (g *contactGrid) add(samples []sample) {
	if g.usable = g.usable && len(g.touched) < math.MaxUint16; !g.usable {
		return
	}
	self := uint16(len(g.touched) + 1)
	var touched []int
	cells, row, layer := g.cells, g.nx, g.nx*g.ny
	for i := range samples {
		p := &samples[i]
		// In half cells.
		x := int((float64(p.x) - g.origin[0]) * (2 / contactCell))
		y := int((float64(p.y) - g.origin[1]) * (2 / contactCell))
		z := int((float64(p.z) - g.origin[2]) * (2 / contactCell))
		a := (x-1)>>1 + (y-1)>>1*row + (z-1)>>1*layer
		b, c, d := a+row, a+layer, a+row+layer
		// The object marks its cells afterwards, so whatever is here is another's.
		if cells[a]|cells[a+1]|cells[b]|cells[b+1]|cells[c]|cells[c+1]|cells[d]|cells[d+1] != 0 {
			for _, cell := range [...]int{a, a + 1, b, b + 1, c, c + 1, d, d + 1} {
				if other := int(cells[cell]) - 1; other >= 0 && !slices.Contains(touched, other) {
					touched = append(touched, other)
				}
			}
		}
		g.marked = append(g.marked, int32(x>>1+y>>1*row+z>>1*layer))
	}
	for _, cell := range g.marked[len(g.marked)-len(samples):] {
		cells[cell] = self
	}
	g.touched = append(g.touched, touched)
}

// link sets Touches on the objects, which must be those that were added, in that order.
func (g *contactGrid) link(objects []scene.Object) {
	if !g.usable {
		return
	}
	for i, earlier := range g.touched {
		objects[i].Touches = make([]int, 0, len(earlier)+2)
		for _, j := range earlier {
			if objects[i].Overlap(objects[j].Box) < -contactGap {
				continue
			}
			objects[i].Touches = append(objects[i].Touches, objects[j].ID)
			objects[j].Touches = append(objects[j].Touches, objects[i].ID)
		}
	}
	for i := range objects {
		slices.Sort(objects[i].Touches)
	}
}
