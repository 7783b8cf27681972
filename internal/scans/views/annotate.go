package views

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	highlight = color.RGBA{230, 0, 160, 255}
	palette   = []color.RGBA{ // dark enough for white text
		{0, 100, 200, 255}, {200, 80, 0, 255}, {0, 130, 70, 255}, {110, 60, 190, 255},
		{0, 120, 140, 255}, {180, 30, 40, 255}, {120, 110, 0, 255},
	}
)

// mark is an object to be pointed out in a picture.
type mark struct {
	object      *scene.Object
	highlighted bool
	pixels      int         // how many show it
	anchor      image.Point // the one of them nearest to their middle
}

func (m *mark) color() color.RGBA {
	if m.highlighted {
		return highlight
	}
	return palette[uint(m.object.ID)%uint(len(palette))]
}

func (s *Scan) annotate(p *pointcloud.Picture, c pointcloud.Camera, style Style) error {
	if !style.Boxes && !style.Labels && len(style.Highlight) == 0 {
		return nil
	}
	marks, err := s.marks(p, style.Highlight)
	if err != nil {
		return err
	}
	for _, m := range slices.Backward(marks) {
		if style.Boxes || m.highlighted {
			drawBox(p, c, &m)
		}
	}
	labels := newLabeller(p.Image)
	for _, m := range marks {
		if m.pixels > 0 && (style.Labels || m.highlighted) {
			labels.place(fmt.Sprint(m.object.Label, " ", m.object.ID), &m)
		}
	}
	return nil
}

// marks returns the highlighted objects, then the others that are in sight, from the one that shows
// most. Walls, floor and ceiling are left out unless highlighted.
func (s *Scan) marks(p *pointcloud.Picture, highlighted []int) ([]mark, error) {
	marks := make([]mark, len(s.Scene.Objects))
	for _, id := range highlighted {
		i, err := s.object(id)
		if err != nil {
			return nil, err
		}
		marks[i].highlighted = true
	}
	owners, width := s.pointOwners(), p.Image.Rect.Dx()
	eachPixel := func(do func(owner int32, at image.Point)) {
		for i, point := range p.Point {
			if point >= 0 && owners[point] >= 0 {
				do(owners[point], image.Pt(i%width, i/width))
			}
		}
	}
	sums, nearest := make([]image.Point, len(marks)), slices.Repeat([]int{math.MaxInt}, len(marks))
	eachPixel(func(i int32, at image.Point) {
		marks[i].pixels++
		sums[i] = sums[i].Add(at)
	})
	eachPixel(func(i int32, at image.Point) {
		if d := at.Sub(sums[i].Div(marks[i].pixels)); d.X*d.X+d.Y*d.Y < nearest[i] {
			marks[i].anchor, nearest[i] = at, d.X*d.X+d.Y*d.Y
		}
	})
	for i := range marks {
		marks[i].object = &s.Scene.Objects[i]
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool {
		return !m.highlighted && (m.pixels <= len(p.Point)/6000 || scene.DefaultLexicon().Shell(m.object.Label))
	})
	rank := func(m mark) int {
		if m.highlighted {
			return math.MaxInt
		}
		return m.pixels
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(rank(b), rank(a)) })
	return marks, nil
}

// drawBox draws the edges of a box where nothing hides them. A highlighted box is thicker, and its
// hidden edges are dashed.
func drawBox(p *pointcloud.Picture, c pointcloud.Camera, m *mark) {
	size, box := p.Image.Rect.Size(), m.object.Box
	radius := max(0.6, float64(size.X)/1100)
	if m.highlighted {
		radius *= 1.8
	}
	place := func(at pointcloud.Vec) pointcloud.Vec { return at }
	if b := m.object.Oriented; b != nil { // its edges are walked in its own frame
		box = pointcloud.Box{Min: b.Size.Mul(-0.5), Max: b.Size.Mul(0.5)}
		place = func(at pointcloud.Vec) pointcloud.Vec { return b.Center.Add(mgl64.Mat3(b.Axes).Mul3x1(at)) }
	}
	for corner := range 8 {
		from := box.Min
		for axis := range 3 {
			if corner>>axis&1 == 1 {
				from[axis] = box.Max[axis]
			}
		}
		for axis := range 3 {
			for at, step := from, 0; at[axis] < box.Max[axis] && step < 100_000; step++ {
				x, y, depth := c.Project(place(at), size.X, size.Y)
				pixel := cmp.Or(c.Span, 2*max(depth, 0.1)*math.Tan(c.FOV*math.Pi/360)) / float64(size.X) // in metres
				at[axis] += 0.6 * pixel
				if depth < 0.05 || x < 0 || y < 0 || x >= float64(size.X) || y >= float64(size.Y) {
					continue
				}
				if depth < float64(p.Depth[int(y)*size.X+int(x)])+0.1 || m.highlighted && step%30 < 10 {
					dot(p.Image, x, y, radius, m.color())
				}
			}
		}
	}
}

// dot blends in a disc with a soft rim.
func dot(picture *image.RGBA, x, y, radius float64, c color.RGBA) {
	area := image.Rect(int(x-radius-1), int(y-radius-1), int(x+radius+2), int(y+radius+2)).Intersect(picture.Rect)
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			cover := max(0, min(1, radius+0.4-math.Hypot(float64(px)+0.5-x, float64(py)+0.5-y)))
			rgb := picture.Pix[picture.PixOffset(px, py):]
			for k, level := range [3]uint8{c.R, c.G, c.B} {
				rgb[k] = uint8(float64(rgb[k])*(1-cover) + float64(level)*cover + 0.5)
			}
		}
	}
}
