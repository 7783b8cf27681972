package pointcloud

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"runtime"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
)

// Sides says which sides of a triangle are drawn.
type Sides int

// A triangle's front is the side from which its corners run anticlockwise.
const (
	BothSides Sides = iota
	FrontSides
)

// RenderOptions says how to draw a mesh.
type RenderOptions struct {
	Camera        Camera
	Width, Height int // in pixels, from 1 to 4096
	Background    [3]uint8
	Sides         Sides
	Ceiling       *float64 // if set, whatever lies above this z is cut away
}

// Picture is a drawn mesh. Depth and Point have one value a pixel, row by row, taken a quarter of a
// pixel right of and below its centre.
type Picture struct {
	Image *image.RGBA
	Depth []float32 // metres along the line of sight; +Inf for the background
	Point []int32   // the point that adds most to the colour, as an index into Points; -1 for the background
}

const (
	maxPictureSide = 4096
	samples        = 2 // along each side of a pixel
)

// Render draws the mesh with a depth buffer and four samples a pixel, without lighting. Colours are
// interpolated over triangles in space, and are grey if the mesh has none. A mesh without faces is
// drawn as discs, each wide enough to meet its neighbours. Nothing nearer than 5 cm is drawn, nor any
// point that is not finite. The result is the same on any number of cores.
func Render(m *Mesh, o RenderOptions) (*Picture, error) {
	if err := cmp.Or(o.check(), m.check()); err != nil {
		return nil, err
	}
	width, height := o.Width*samples, o.Height*samples
	r := raster{
		mesh: m, lens: o.Camera.lens(width, height), sides: o.Sides, ceiling: math.Inf(1),
		width: width, samples: make([]sample, width*height),
	}
	if o.Ceiling != nil {
		r.ceiling = *o.Ceiling
	}
	draw := r.triangles
	if len(m.Faces) == 0 {
		r.radii, draw = splatRadii(m.Points), r.splats
	} else {
		r.projectCorners()
	}
	p := &Picture{
		Image: image.NewRGBA(image.Rect(0, 0, o.Width, o.Height)),
		Depth: make([]float32, o.Width*o.Height), Point: make([]int32, o.Width*o.Height),
	}
	// Each band of rows meets the shapes in the same order, so the number of bands changes nothing.
	bands := min(runtime.GOMAXPROCS(0), 8)
	parallel.For(bands, func(i int) {
		top, bottom := o.Height*i/bands, o.Height*(i+1)/bands
		for j := top * samples * width; j < bottom*samples*width; j++ {
			r.samples[j] = sample{float32(math.Inf(1)), -1, o.Background}
		}
		draw(image.Rect(0, top*samples, width, bottom*samples))
		for y := top; y < bottom; y++ {
			r.resolve(p, y)
		}
	})
	return p, nil
}

func (o *RenderOptions) check() error {
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > maxPictureSide {
		return fmt.Errorf("a picture of %dx%d pixels; each side must be from 1 to %d", o.Width, o.Height, maxPictureSide)
	}
	return o.Camera.Validate()
}

// resolve averages the samples of one row of pixels.
func (r *raster) resolve(p *Picture, y int) {
	width := r.width / samples
	for x := range width {
		at, pixel := samples*(y*r.width+x), y*width+x
		a, b, c, d := &r.samples[at], &r.samples[at+1], &r.samples[at+r.width], &r.samples[at+r.width+1]
		for k := range 3 {
			p.Image.Pix[4*pixel+k] = uint8((int(a.color[k]) + int(b.color[k]) + int(c.color[k]) + int(d.color[k]) + 2) / 4)
		}
		p.Image.Pix[4*pixel+3] = 255
		p.Depth[pixel], p.Point[pixel] = d.depth, d.point
	}
}
