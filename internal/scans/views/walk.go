package views

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// WalkFOV is the field of view, in degrees, of a walk's 4:3 camera. It is that of ScanNet's.
const WalkFOV = 58

// A Floor is where a person can stand in a room, with a camera at eye height.
type Floor struct {
	space *space
	eyes  []vec
	next  [][]int // for each eye, those one step away
}

// NewFloor finds the free floor of an upright mesh. It returns nil for a mesh without a finite point.
func NewFloor(m *pointcloud.Mesh) *Floor {
	s := newSpace(m)
	if s == nil {
		return nil
	}
	f := &Floor{space: s, eyes: s.standpoints()}
	f.next = make([][]int, len(f.eyes))
	for i, a := range f.eyes {
		for j, b := range f.eyes {
			if i != j && a.Sub(b).Len() < 1.5*s.stride() {
				f.next[i] = append(f.next[i], j)
			}
		}
	}
	return f
}

// Walk returns n cameras along a round of the room, each turned to what the earlier ones have shown least of.
// A thing is a list of points, and all things count alike. Where no free floor joins two parts of the room, the walk jumps.
func (f *Floor) Walk(things [][]vec, n int) []pointcloud.Camera {
	const (
		turnStep, mostTurn = 15, 4 // degrees, and steps from one frame to the next
		turns              = 360 / turnStep
	)
	things = lists.Map(things, func(points []vec) []vec { return lists.Spaced(points, 24) })
	route := f.round()
	eyes, inSight := make([]vec, n), make([][][]vec, n)
	parallel.For(n, func(i int) {
		eyes[i] = f.along(route, float64(i)*float64(len(route)-1)/float64(max(n-1, 1)))
		inSight[i] = lists.Map(things, func(points []vec) []vec { return f.space.inSight(eyes[i], points) })
	})
	cameras, shown, facing := make([]pointcloud.Camera, n), make([]float64, len(things)), 0
	for i, eye := range eyes {
		best, from, reach := math.Inf(-1), facing, mostTurn
		if i == 0 || eye.Sub(eyes[i-1]).Len() > 1 {
			reach = turns / 2
		}
		var gained []float64
		for turn := from - reach; turn <= from+reach; turn++ {
			for _, pitch := range [...]float64{-18, -34, -4} {
				c := pointcloud.Camera{Eye: eye, At: eye.Add(direction(float64(turn*turnStep), pitch)), FOV: WalkFOV}
				worth, shares := -f.space.blocked(c), make([]float64, len(things))
				for t, points := range inSight[i] {
					shares[t] = framed(c, points) / float64(max(len(things[t]), 1))
					worth += shares[t] * shares[t] / (1 + 8*shown[t]*shown[t])
				}
				if worth > best {
					best, facing, cameras[i], gained = worth, turn, c, shares
				}
			}
		}
		for t, share := range gained {
			shown[t] += share
		}
	}
	return cameras
}

// Towards returns up to n cameras that look at a thing from standpoints apart, the clearest view first.
func (f *Floor) Towards(thing []vec, n int) (cameras []pointcloud.Camera) {
	if len(thing) == 0 {
		return nil
	}
	box, thing := pointcloud.Bounds(thing), lists.Spaced(thing, 60)
	worth := map[vec]float64{}
	for _, eye := range f.eyes {
		line := box.Center().Sub(eye)
		ratio := line.Len() / max(1.6*box.Size().Len(), 1.2)
		worth[eye] = f.space.shown(eye, thing) * min(ratio, 1/ratio) * line.Vec2().Len() / (line.Len() + 1e-9)
	}
	for _, eye := range slices.SortedStableFunc(slices.Values(f.eyes), func(a, b vec) int { return cmp.Compare(worth[b], worth[a]) }) {
		c := pointcloud.Camera{Eye: eye, At: box.Center(), FOV: WalkFOV}
		if len(cameras) < n && c.Validate() == nil && !slices.ContainsFunc(cameras, func(o pointcloud.Camera) bool { return o.Eye.Sub(eye).Len() < 0.6 }) {
			cameras = append(cameras, c)
		}
	}
	return cameras
}

// round returns the eyes, step by step, of a route that comes within a metre of every other.
func (f *Floor) round() []int {
	route, passed := []int{}, make([]bool, len(f.eyes))
	for leg := []int{0}; leg != nil; leg = f.leg(route[len(route)-1], passed) {
		route = append(route, leg...)
		for _, step := range leg {
			for i, eye := range f.eyes {
				passed[i] = passed[i] || eye.Sub(f.eyes[step]).Len() < 1
			}
		}
	}
	return route
}

// leg returns the steps to the nearest eye that has not been passed, or a jump to one that no steps reach.
func (f *Floor) leg(start int, passed []bool) (steps []int) {
	from := map[int]int{start: start}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; !passed[at] {
			for ; at != start; at = from[at] {
				steps = append(steps, at)
			}
			slices.Reverse(steps)
			return steps
		}
		for _, next := range f.next[queue[0]] {
			if _, known := from[next]; !known {
				from[next], queue = queue[0], append(queue, next)
			}
		}
	}
	nearest := math.Inf(1)
	for i, eye := range f.eyes {
		if distance := eye.Sub(f.eyes[start]).Len(); !passed[i] && distance < nearest {
			nearest, steps = distance, []int{i}
		}
	}
	return steps
}

// along returns the place so many steps into a route. It is never part of the way through a jump.
func (f *Floor) along(route []int, steps float64) vec {
	whole, part := math.Modf(steps)
	a, b := route[int(whole)], route[min(int(whole)+1, len(route)-1)]
	if !slices.Contains(f.next[a], b) {
		part = math.Round(part)
	}
	return f.eyes[a].Add(f.eyes[b].Sub(f.eyes[a]).Mul(part))
}

// inSight returns the points that nothing hides from an eye.
func (s *space) inSight(eye vec, points []vec) []vec {
	return lists.Filter(points, func(p vec) bool {
		line := p.Sub(eye)
		cube, _ := s.cast(eye, line.Normalize(), line.Len()-2.5*s.cell)
		return cube < 0
	})
}

// framed counts the points in a camera's picture. Those beyond 2.5 m count for less.
func framed(c pointcloud.Camera, points []vec) (count float64) {
	for _, p := range points {
		if p.Sub(c.Eye).Dot(c.At.Sub(c.Eye)) <= 0 {
			continue
		}
		if x, y, depth := c.Project(p, 4, 3); x > 0 && x < 4 && y > 0 && y < 3 {
			count += min(1, 2.5/depth)
		}
	}
	return count
}

// blocked is the share of a camera's view that meets nothing, or meets something at arm's length.
func (s *space) blocked(c pointcloud.Camera) (share float64) {
	forward := c.At.Sub(c.Eye)
	right := forward.Cross(vec{0, 0, 1}).Normalize()
	for _, aside := range [...]float64{-0.4, -0.2, 0, 0.2, 0.4} {
		if cube, distance := s.cast(c.Eye, forward.Add(right.Mul(aside)).Normalize(), 8); cube < 0 || distance < 0.9 {
			share += 0.2
		}
	}
	return share
}
