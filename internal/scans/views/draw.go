package views

import (
	"image"
	"math"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Style says how large a picture is and what is drawn over it.
type Style struct {
	Size          image.Point
	Boxes, Labels bool  // of the objects in sight
	Highlight     []int // ids of objects to outline and label
}

// DefaultSize is the size of a picture in pixels.
var DefaultSize = image.Pt(1024, 768)

// Background is not white, so that a hole in the scan is not taken for a white thing.
var Background = [3]uint8{196, 204, 216}

// Draw takes one picture. A camera above the room sees it without its ceiling and, unless it looks
// straight down, without its near walls.
func (s *Scan) Draw(c pointcloud.Camera, style Style) (*image.RGBA, error) {
	mesh := s.mesh
	o := pointcloud.RenderOptions{Camera: c, Width: style.Size.X, Height: style.Size.Y, Background: Background}
	if c.Eye[2] > s.space.bounds.Max[2] && (c.Span > 0 || c.Eye[2] > s.space.cut) {
		o.Ceiling = &s.space.cut
		switch back := c.Eye.Sub(c.At); {
		case back.Vec2().Len() == 0:
		case s.facesInwards():
			o.Sides = pointcloud.FrontSides
		case len(mesh.Faces) == 0:
			mesh = s.space.withoutNearWalls(mesh, back)
		}
	}
	p, err := pointcloud.Render(mesh, o)
	if err != nil {
		return nil, err
	}
	develop(p)
	return p.Image, s.annotate(p, c, style)
}

// facesInwards reports whether the floor's triangles face up, as those of a scan do.
func (s *Scan) facesInwards() bool {
	up, all := 0.0, 0.0
	for _, f := range s.mesh.Faces {
		a, b, c := s.mesh.Points[f[0]], s.mesh.Points[f[1]], s.mesh.Points[f[2]]
		if z := b.Sub(a).Cross(c.Sub(a))[2]; a[2] < s.space.floor+0.1 && !math.IsNaN(z) {
			up, all = up+z, all+math.Abs(z)
		}
	}
	return up > all/4
}

// develop makes a picture easy to read. It lifts a pixel's brightest channel v, from 0 to 1, to
// gv/(1+(g-1)v), and shades the far side of each step in depth. All three channels are scaled alike, so
// hue and saturation stay, and the curve is fixed, so a colour looks the same in every scan.
func develop(p *pointcloud.Picture) {
	const gain, shade = 1.35, 0.35
	width, height := p.Image.Rect.Dx(), p.Image.Rect.Dy()
	reach := max(1, width/400)
	for i, depth := range p.Depth {
		if p.Point[i] < 0 {
			continue
		}
		// How far the pixel lies behind its neighbours' mean is zero on a plane, however it slopes.
		var hollow float32
		if x, y := i%width, i/width; min(x, y) >= reach && x < width-reach && y < height-reach {
			for _, step := range [2]int{reach, reach * width} {
				hollow += max(0, depth-(p.Depth[i-step]+p.Depth[i+step])/2)
			}
		}
		rgb := p.Image.Pix[4*i : 4*i+3]
		v := float32(max(rgb[0], rgb[1], rgb[2])) / 255
		scale := gain / (1 + (gain-1)*v) * (1 - shade*hollow/(hollow+0.08))
		for k, level := range rgb {
			rgb[k] = uint8(min(255, float32(level)*scale+0.5))
		}
	}
}
