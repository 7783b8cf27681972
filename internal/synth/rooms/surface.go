package rooms

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	spacing      = .09   // between vertices on furniture
	shellSpacing = .16   // on the floor and the walls
	patch        = .7    // the side of a segment
	jitter       = .0015 // the most that noise moves a vertex along each axis
	reach        = .025  // a surface with something this near in front of it was not seen
	unowned      = -1    // the owner of vertices in no object
)

// A surface is what a scanner would have seen of a room, in the room's frame.
type surface struct {
	points   []vec
	colors   []rgb
	faces    [][3]int
	segments []int // of each point
	owners   []int // of each segment: an item's id, or unowned
}

// A skin is the whole outside of one part, as quadrilaterals wound anticlockwise from outside.
type skin struct {
	points, normals []vec
	quads           [][4]int
}

func (p *plan) surface(rng *rand.Rand) *surface {
	s := &surface{}
	for id := range p.items {
		it := &p.items[id]
		for i, q := range it.parts {
			color := it.rgb
			if q.tint != nil {
				color = *q.tint
			}
			s.add(rng, q.skin(it.turn), color, id, p.screens(id, i))
		}
	}
	// Annotators leave skirting boards out.
	for t := range turn(4) {
		b := t.fromRoom(p.bounds)
		b.Min[1], b.Max[2] = b.Max[1]-wallGap/2, .08
		s.add(rng, part{box: t.toRoom(b), form: upright}.skin(t), linen, unowned, p.screens(1+int(t), 0))
	}
	return s
}

// screens returns the blocks that are near enough to hide some of an item's part.
func (p *plan) screens(id, index int) []box {
	near := grown(p.items[id].parts[index].box, reach+slack)
	var boxes []box
	for i := range p.items {
		for j, q := range p.items[i].parts {
			if q.form == block && (i != id || j != index) && collide(near, q.box) {
				boxes = append(boxes, q.box)
			}
		}
	}
	return boxes
}

// add appends the quadrilaterals of a skin that no one screen hides, shaded and with noise.
func (s *surface) add(rng *rand.Rand, k skin, color rgb, owner int, screens []box) {
	index := make([]int, len(k.points)) // one more than the point's index in s
	segments := map[[3]int]int{}
	keep := func(i int) int {
		if index[i] == 0 {
			p := k.points[i]
			cell := [3]int{int(math.Floor(p[0] / patch)), int(math.Floor(p[1] / patch)), int(p[2] / patch)}
			if _, ok := segments[cell]; !ok {
				segments[cell], s.owners = len(s.owners), append(s.owners, owner)
			}
			light := .84 + .17*k.normals[i].Normalize().Dot(vec{.5, .15, .85}) + .025*p[2]
			noise := vec{uniform(rng, -jitter, jitter), uniform(rng, -jitter, jitter), uniform(rng, -jitter, jitter)}
			s.points = append(s.points, p.Add(noise))
			s.colors = append(s.colors, color.scaled(light+uniform(rng, -.02, .02)))
			s.segments = append(s.segments, segments[cell])
			index[i] = len(s.points)
		}
		return index[i] - 1
	}
	for _, q := range k.quads {
		if k.hidden(q, screens) {
			continue
		}
		a, b, c, d := keep(q[0]), keep(q[1]), keep(q[2]), keep(q[3])
		if a != b {
			s.faces = append(s.faces, [3]int{a, b, c})
		}
		if c != d {
			s.faces = append(s.faces, [3]int{a, c, d})
		}
	}
}

func (k *skin) hidden(q [4]int, screens []box) bool {
	a, b, c, d := k.points[q[0]], k.points[q[1]], k.points[q[2]], k.points[q[3]]
	out := c.Sub(a).Cross(d.Sub(b)).Normalize().Mul(reach)
	return slices.ContainsFunc(screens, func(s box) bool {
		return holds(s, a.Add(out)) && holds(s, b.Add(out)) && holds(s, c.Add(out)) && holds(s, d.Add(out))
	})
}

// A side of a block is the axis that it faces along, and 1 or −1 for the direction.
type side struct{ axis, sign int }

func (p part) skin(t turn) skin {
	switch p.form {
	case flat:
		return blockSkin(p.box, shellSpacing, side{2, 1})
	case upright:
		return blockSkin(p.box, shellSpacing, []side{{1, -1}, {0, 1}, {1, 1}, {0, -1}}[t&3])
	case block:
		// No underside: a scanner is carried above nearly everything.
		return blockSkin(p.box, spacing, side{0, -1}, side{0, 1}, side{1, -1}, side{1, 1}, side{2, 1})
	default:
		return p.roundSkin()
	}
}

func steps(length, step float64) int { return max(1, int(math.Round(length/step))) }

// blockSkin covers some sides of a box with one lattice, so that they share their edges' points.
func blockSkin(b box, step float64, sides ...side) skin {
	var k skin
	size := b.Size()
	n := [3]int{steps(size[0], step), steps(size[1], step), steps(size[2], step)}
	index := map[[3]int]int{}
	for _, s := range sides {
		u, v := (s.axis+1)%3, (s.axis+2)%3
		if s.sign < 0 {
			u, v = v, u
		}
		at := func(i, j int) int {
			var cell [3]int
			cell[s.axis], cell[u], cell[v] = n[s.axis]*max(s.sign, 0), i, j
			id, ok := index[cell]
			if !ok {
				p := b.Min
				for a := range 3 {
					p[a] += size[a] * float64(cell[a]) / float64(n[a])
				}
				id, index[cell] = len(k.points), len(k.points)
				k.points, k.normals = append(k.points, p), append(k.normals, vec{})
			}
			k.normals[id][s.axis] = float64(s.sign)
			return id
		}
		for i := range n[u] {
			for j := range n[v] {
				k.quads = append(k.quads, [4]int{at(i, j), at(i+1, j), at(i+1, j+1), at(i, j+1)})
			}
		}
	}
	return k
}

// A ring is a level circle of a round part, in shares of the part's radius and height, with the
// upward share of its normal.
type ring struct{ radius, height, up float64 }

func (p part) rings() []ring {
	size := p.box.Size()
	var rings []ring
	if p.form == ball {
		for i := range 7 {
			sin, cos := math.Sincos(math.Pi * float64(i) / 6)
			rings = append(rings, ring{sin, (1 - cos) / 2, -cos})
		}
		return rings
	}
	top := 1.0
	if p.form == cone {
		top = .6
	}
	for i, n := 0, steps(size[2], spacing); i <= n; i++ {
		h := float64(i) / float64(n)
		rings = append(rings, ring{1 + (top-1)*h, h, 0})
	}
	n := steps(size[0]/2, spacing)
	for i := n - 1; i >= 0; i-- {
		rings = append(rings, ring{top * float64(i) / float64(n), 1, 1})
	}
	return rings
}

// roundSkin turns the part's rings about its axis. A ring of no radius is a single point, so the
// quadrilaterals that meet it repeat a corner.
func (p part) roundSkin() skin {
	var k skin
	size, mid := p.box.Size(), p.box.Center()
	n := 4 * max(2, steps(size[0]*math.Pi/4, spacing)) // a multiple of four reaches the box's sides
	var last []int
	for _, r := range p.rings() {
		row := make([]int, n)
		for i := range row {
			if i == 0 || r.radius > slack {
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
				out := math.Sqrt(1 - r.up*r.up)
				k.points = append(k.points, vec{mid[0] + cos*r.radius*size[0]/2, mid[1] + sin*r.radius*size[1]/2, p.box.Min[2] + r.height*size[2]})
				k.normals = append(k.normals, vec{cos * out, sin * out, r.up})
			}
			row[i] = len(k.points) - 1
		}
		for i := range last {
			k.quads = append(k.quads, [4]int{last[i], last[(i+1)%n], row[(i+1)%n], row[i]})
		}
		last = row
	}
	return k
}
