package views

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// space is a room as a grid of cubes, filled or empty, in which cameras are placed.
type space struct {
	bounds pointcloud.Box // without stray points
	floor  float64
	cell   float64 // a cube's side in metres
	size   [3]int
	filled []bool    // column by column
	tops   []float64 // of each column, its highest surface below the cut, from the floor; -1 if it has none
	cut    float64   // the height above which views from outside draw nothing
}

// newSpace returns nil for a mesh without a finite point.
func newSpace(m *pointcloud.Mesh) *space {
	points := surfacePoints(m)
	if len(points) == 0 {
		return nil
	}
	s := &space{}
	values := make([]float64, 0, 20001)
	for axis := range 3 {
		values = values[:0]
		for i := 0; i < len(points); i += len(points)/20000 + 1 {
			values = append(values, points[i][axis])
		}
		slices.Sort(values)
		stray := len(values) / 1000
		s.bounds.Min[axis], s.bounds.Max[axis] = values[stray]-0.05, values[len(values)-1-stray]+0.05
	}
	s.floor = values[len(values)/50]
	extent := s.bounds.Size()
	s.cell = max(0.1, slices.Max(extent[:])/200)
	for axis := range 3 {
		s.size[axis] = int(extent[axis]/s.cell) + 1
	}
	// Just below the highest surface, but not so low that a partial scan loses its furniture.
	s.cut = s.floor + max(1.8, min(2.3, s.bounds.Max[2]-s.floor-0.35))
	s.filled = make([]bool, s.size[0]*s.size[1]*s.size[2])
	s.tops = slices.Repeat([]float64{-1}, s.size[0]*s.size[1])
	for _, p := range points {
		if i := s.cube(p); i >= 0 {
			s.filled[i] = true
			if column := i / s.size[2]; p[2] <= s.cut {
				s.tops[column] = max(s.tops[column], p[2]-s.floor, 0)
			}
		}
	}
	return s
}

// surfacePoints returns the mesh's finite points, thinned if they are very many, and further points
// across its large faces.
func surfacePoints(m *pointcloud.Mesh) (points []vec) {
	const spacing, most, farthest = 0.07, 2_000_000, 1e9
	for i := 0; i < len(m.Points); i += len(m.Points)/(most/4) + 1 {
		if p := m.Points[i]; p.Len() < farthest {
			points = append(points, p)
		}
	}
	for _, f := range m.Faces {
		a := m.Points[f[0]]
		u, v := m.Points[f[1]].Sub(a), m.Points[f[2]].Sub(a)
		if longest := max(u.Len(), v.Len()); longest > 2*spacing && longest+a.Len() < farthest && len(points) < most {
			n := math.Ceil(min(longest/spacing, 300))
			for i := 0.0; i <= n; i++ {
				for j := 0.0; i+j <= n; j++ {
					points = append(points, a.Add(u.Mul(i/n)).Add(v.Mul(j/n)))
				}
			}
		}
	}
	return points
}

// cube returns the index of the cube that holds p, or -1.
func (s *space) cube(p vec) int {
	index := 0
	for axis := range 3 {
		v := (p[axis] - s.bounds.Min[axis]) / s.cell
		if inside := v >= 0 && v < float64(s.size[axis]); !inside {
			return -1
		}
		index = index*s.size[axis] + int(v)
	}
	return index
}

// top returns the entry of tops for the column through p.
func (s *space) top(p vec) float64 {
	if i := s.cube(vec{p[0], p[1], s.floor}); i >= 0 {
		return s.tops[i/s.size[2]]
	}
	return -1
}

// cast follows a ray of unit direction for up to reach metres. It returns the first filled cube, or
// -1, and how far it went.
func (s *space) cast(from, direction vec, reach float64) (cube int, distance float64) {
	for ; distance < reach; distance += 0.7 * s.cell {
		if i := s.cube(from.Add(direction.Mul(distance))); i >= 0 && s.filled[i] {
			return i, distance
		}
	}
	return -1, reach
}

const eyeHeight = 1.55

// stride is the distance between neighbouring standpoints.
func (s *space) stride() float64 {
	extent := s.bounds.Size()
	return max(0.25, math.Sqrt(extent[0]*extent[1]/500), s.cell)
}

// standpoints returns eye positions over the scan. They are those with bare floor for 30 cm around,
// or failing that the freest there are.
func (s *space) standpoints() []vec {
	step := s.stride()
	for _, need := range []struct{ radius, below float64 }{{0.3, 0.25}, {0.1, 0.25}, {0.1, 1.2}} {
		var eyes []vec
		for x := s.bounds.Min[0] + step/2; x < s.bounds.Max[0]; x += step {
			for y := s.bounds.Min[1] + step/2; y < s.bounds.Max[1]; y += step {
				if eye := (vec{x, y, s.floor + eyeHeight}); s.free(eye, need.radius, need.below) {
					eyes = append(eyes, eye)
				}
			}
		}
		if len(eyes) >= 4 {
			return eyes
		}
	}
	middle := s.bounds.Center()
	return []vec{{middle[0], middle[1], s.floor + eyeHeight}}
}

// free reports whether the ground around p was mostly scanned, and nothing on it rises above a height.
func (s *space) free(p vec, radius, below float64) bool {
	scanned, all := 0, 0
	for dx := -radius; dx < radius+0.01; dx += 0.1 {
		for dy := -radius; dy < radius+0.01; dy += 0.1 {
			top := s.top(p.Add(vec{dx, dy, 0}))
			if top > below {
				return false
			}
			if all++; top >= 0 {
				scanned++
			}
		}
	}
	return 2*scanned > all
}

// withoutNearWalls drops the points of a cloud that stand tall on the edge that faces the eye.
func (s *space) withoutNearWalls(m *pointcloud.Mesh, towardsEye vec) *pointcloud.Mesh {
	out := *m
	out.Points = slices.Clone(m.Points) // indices must stay, so a dropped point becomes NaN
	towardsEye[2] = 0
	towardsEye = towardsEye.Normalize()
	for i, p := range m.Points {
		if p[2] > s.floor+0.2 && s.top(p) > 1.2 && s.top(p.Add(towardsEye.Mul(0.45))) < 0 && s.top(p.Add(towardsEye.Mul(0.8))) < 0 {
			out.Points[i][0] = math.NaN()
		}
	}
	return &out
}
