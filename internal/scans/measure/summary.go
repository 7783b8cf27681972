package measure

import (
	"math"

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

// sampler holds a sample of the surveyed points: one from each run of a few.
type sampler struct {
	byPart        [][]sample
	stride, count int // points in a run, and in the cloud
	run           int // the first point of the next run
	gathered      []sample
}

func (s *sampler) reset(parts, points int) {
	s.stride, s.count, s.run = min(max(points/smallCloud, 1), maxStride), points, 0
	s.byPart = append(s.byPart, make([][]sample, max(parts-len(s.byPart), 0))...)
	for i := range s.byPart {
		s.byPart[i] = s.byPart[i][:0]
	}
}

// draw samples the next points, which start at first. A sample's place in its run is scrambled, so
// that points on a regular grid are not sampled in stripes.
func (s *sampler) draw(first int, points []pointcloud.Vec, colors [][3]uint8, parts []int32) {
	for ; s.run+s.stride <= s.count; s.run += s.stride {
		i := s.run + int(uint64(uint32(s.run)*0x9E3779B1)*uint64(s.stride)>>32) - first
		if i >= len(points) {
			return
		}
		x, y, z := float32(points[i][0]), float32(points[i][1]), float32(points[i][2])
		if part := parts[i]; part != 0 && (x+y+z)*0 == 0 {
			s.byPart[part] = append(s.byPart[part], sample{x, y, z, colors[i]})
		}
	}
}

// samples returns those of some parts. The result is valid until the next call.
func (s *sampler) samples(parts []int32) []sample {
	if len(parts) == 1 {
		return s.byPart[parts[0]]
	}
	s.gathered = s.gathered[:0]
	for _, part := range parts {
		s.gathered = append(s.gathered, s.byPart[part]...)
	}
	return s.gathered
}

// summarize gives an object its footprint and dominant colour, and enters it in the contact grid.
func (s *Survey) summarize(o *scene.Object, parts []int32) {
	samples := s.sampler.samples(parts)
	s.contacts.add(samples)
	if len(samples) < fewestSamples {
		return
	}
	o.Footprint = footprint(samples, o.Box)
	if s.colored {
		o.Dominant = dominant(samples)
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
