package scannet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	maxStride      = 8     // at least one point in so many is sampled
	smallCloud     = 10000 // a cloud is not thinned below this many points
	fewestSamples  = 12    // an object with fewer has no footprint and no dominant colour
	colorSamples   = 64    // about so many of an object's samples decide its dominant colour
	dominantRadius = 48    // colours within this distance in RGB count as one
)

// sample is a point in the aligned frame.
type sample struct {
	x, y, z float32
	rgb     [3]uint8
}

// sampler holds a sample of the surveyed points, grouped by tally.
type sampler struct {
	byTally  [][]sample
	gathered []sample
}

// draw samples one point from each run of a few. Its place in the run is scrambled, so that points
// on a regular grid are not sampled in stripes.
func (s *survey) draw(cloud *pointcloud.Mesh, keys []int, align *mgl64.Mat4) {
	for len(s.byTally) < len(s.tallies) {
		s.byTally = append(s.byTally, nil)
	}
	for i := range s.byTally {
		s.byTally[i] = s.byTally[i][:0]
	}
	stride := min(max(len(keys)/smallCloud, 1), maxStride)
	for start := 0; start+stride <= len(keys); start += stride {
		i := start + int(uint64(uint32(start)*0x9E3779B1)*uint64(stride)>>32)
		p := &cloud.Points[i]
		v := sample{
			x: float32(align[0]*p[0] + align[4]*p[1] + align[8]*p[2] + align[12]),
			y: float32(align[1]*p[0] + align[5]*p[1] + align[9]*p[2] + align[13]),
			z: float32(align[2]*p[0] + align[6]*p[1] + align[10]*p[2] + align[14]),
		}
		at := s.position(keys[i])
		if at == 0 || (v.x+v.y+v.z)*0 != 0 {
			continue
		}
		if i < len(cloud.Colors) {
			v.rgb = cloud.Colors[i]
		}
		s.byTally[at-1] = append(s.byTally[at-1], v)
	}
}

// summarize gives an object its footprint and dominant colour, and enters it in the contact grid.
func (s *survey) summarize(o *scene.Object, keys []int) {
	s.gathered = s.gathered[:0]
	for _, key := range keys {
		if at := s.position(key); at != 0 {
			s.gathered = append(s.gathered, s.byTally[at-1]...)
		}
	}
	s.contacts.add(s.gathered)
	if len(s.gathered) < fewestSamples {
		return
	}
	o.Footprint = footprint(s.gathered, o.Box)
	if s.colored {
		o.Dominant = dominant(s.gathered)
	}
}

// dominant finds the commonest colour by mean shift, starting from the fullest cell of a 4×4×4 grid
// over RGB.
func dominant(samples []sample) *scene.Dominant {
	var (
		buffer  [2 * colorSamples][3]int
		colors  = buffer[:0]
		cells   [64]colorSum
		fullest = &cells[0]
	)
	for i, step := 0, max(len(samples)/colorSamples, 1); i < len(samples); i += step {
		rgb := samples[i].rgb
		c := [3]int{int(rgb[0]), int(rgb[1]), int(rgb[2])}
		colors = append(colors, c)
		cell := &cells[c[0]>>6<<4|c[1]>>6<<2|c[2]>>6]
		if cell.add(&c); cell.n > fullest.n {
			fullest = cell
		}
	}
	mode := *fullest
	for range 3 {
		var near colorSum
		r, g, b := mode.r/mode.n, mode.g/mode.n, mode.b/mode.n
		for i := range colors {
			if c := &colors[i]; (c[0]-r)*(c[0]-r)+(c[1]-g)*(c[1]-g)+(c[2]-b)*(c[2]-b) <= dominantRadius*dominantRadius {
				near.add(c)
			}
		}
		if near.n == 0 || near == mode {
			break
		}
		mode = near
	}
	return &scene.Dominant{
		RGB:   [3]uint8{uint8(mode.r / mode.n), uint8(mode.g / mode.n), uint8(mode.b / mode.n)},
		Share: thousandths(float64(mode.n) / float64(len(colors))),
	}
}

type colorSum struct{ r, g, b, n int }

func (s *colorSum) add(c *[3]int) { s.r, s.g, s.b, s.n = s.r+c[0], s.g+c[1], s.b+c[2], s.n+1 }

// thousandths rounds an estimate to the digits that it can claim, and -0 to 0.
func thousandths(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
