package film

import (
	"image"
	"image/draw"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A coat is the colour that an object is to have in the photographs.
type coat struct {
	object int32
	swatch [3]uint8
}

// coats gives objects the colours that they have in the scan. Each gets the swatch of its colour's name, whether
// it was edited or not, so that the paint looks no different on either side.
func (s *stage) coats(ids []int) (coats []coat) {
	graph := relations.New(&s.scene, relations.Options{})
	for _, id := range lists.Distinct(ids) {
		o := s.scene.Object(id)
		if o == nil || o.RGB == nil {
			continue
		}
		swatch, known := relations.Swatch(graph.Attributes(id).Color.Value)
		if !known {
			swatch = *o.RGB
		}
		coats = append(coats, coat{s.index(id), swatch})
	}
	return coats
}

// painted returns a frame's photograph with the coats on their objects.
func (s *stage) painted(f *dataset.Frame, coats []coat) (*image.RGBA, error) {
	stored, err := f.ColorImage()
	if err != nil {
		return nil, err
	}
	photo := image.NewRGBA(image.Rect(0, 0, f.Color.Width, f.Color.Height))
	draw.Draw(photo, photo.Rect, stored, stored.Bounds().Min, draw.Src)
	v := s.view(f.Pose, f.Color)
	defer s.canvases.Put(v)
	sensed, err := f.DepthImage(nil)
	if err != nil {
		return nil, err
	}
	for _, c := range coats {
		mask, shown := make([]float32, len(v.Depth)), false
		for i := range mask {
			if v.Owner(i) == c.object && !hidden(f, sensed, i, v.Depth[i]) {
				mask[i], shown = 1, true
			}
		}
		if shown {
			paint(photo, fitMask(photo, mask), c.swatch)
		}
	}
	return photo, nil
}

// hidden reports whether the sensor saw something well before the surface that the mesh has at a pixel of the
// photograph. A thing that moved during the scan, as chairs do, is in the one and not in the other.
func hidden(f *dataset.Frame, sensed []float32, pixel int, depth float32) bool {
	const margin = 0.15 // metres
	x, y := f.Depth.Project(f.Color.Unproject(float64(pixel%f.Color.Width), float64(pixel/f.Color.Width), 1))
	if at := image.Pt(int(x+0.5), int(y+0.5)); at.In(image.Rect(0, 0, f.Depth.Width, f.Depth.Height)) {
		reading := sensed[at.Y*f.Depth.Width+at.X]
		return reading > 0 && reading < depth-margin
	}
	return false
}

// paint gives the pixels of a photograph that a mask covers a new colour, and keeps their shading.
// The mask has a value from 0 to 1 for each pixel, row by row.
func paint(photo *image.RGBA, mask []float32, swatch [3]uint8) {
	var pixels []int
	var colors [][3]uint8
	for i, cover := range mask {
		if cover > 0.02 {
			pixels, colors = append(pixels, i), append(colors, [3]uint8(photo.Pix[4*i:]))
		}
	}
	for n, painted := range mesh.Repaint(colors, swatch) {
		for k, level := range painted {
			old := float32(colors[n][k])
			photo.Pix[4*pixels[n]+k] = uint8(old + mask[pixels[n]]*(float32(level)-old) + 0.5)
		}
	}
}

// fitMask moves the edge of a mask that was drawn from the mesh to the object's edge in the photograph, which
// the error of a pose puts some pixels away. Near the edge, a pixel joins the side whose colours it is more like.
func fitMask(photo *image.RGBA, drawn []float32) []float32 {
	const levels = 12 // of each channel
	width := photo.Rect.Dx()
	reach := max(1, width/48)
	bin := func(i int) int {
		c := photo.Pix[4*i:]
		return (int(c[0])*levels/256*levels+int(c[1])*levels/256)*levels + int(c[2])*levels/256
	}
	near := blur(blur(drawn, width, reach), width, reach)
	mask := drawn
	for range 3 {
		var in, out [levels * levels * levels]float32
		for i, n := range near {
			if n > 1e-3 {
				in[bin(i)] += mask[i] * n
				out[bin(i)] += (1 - mask[i]) * (1 - n)
			}
		}
		mask = make([]float32, len(drawn))
		for i, n := range near {
			if n > 1e-3 {
				inside, outside := n*(in[bin(i)]+1), max(1-n, 0)*(out[bin(i)]+1)
				mask[i] = inside / (inside + outside)
			}
		}
		mask = blur(mask, width, max(1, reach/5))
		for i, cover := range mask {
			mask[i] = max(0, min(1, 0.5+4*(cover-0.45)))
		}
	}
	return mask
}

// blur returns the mean of the square that reaches so many pixels from each.
func blur(values []float32, width, reach int) []float32 {
	for range 2 { // each pass blurs the rows, and turns them into columns
		height, turned, sums := len(values)/width, make([]float32, len(values)), make([]float64, width+1)
		for y := range height {
			for x, v := range values[y*width:][:width] {
				sums[x+1] = sums[x] + float64(v)
			}
			for x := range width {
				from, to := max(0, x-reach), min(width, x+reach+1)
				turned[x*height+y] = float32((sums[to] - sums[from]) / float64(to-from))
			}
		}
		values, width = turned, height
	}
	return values
}
