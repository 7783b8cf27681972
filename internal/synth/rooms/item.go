package rooms

import (
	"math/rand/v2"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

const noHost = -1

// An item is one object of a room. Its index in the room's plan is its id.
type item struct {
	class
	label    string
	color    string
	rgb      rgb
	sizeName string // "large" or "small" for the classes that come in two sizes
	spot     spot
	host     int

	// Set once it is placed, in the room's frame.
	turn  turn
	box   box
	parts []part
}

func newItem(rng *rand.Rand, label string) item {
	it := item{class: catalog[label], label: label, host: noHost}
	it.color = it.palette.draw(rng)
	it.rgb = colors[it.color].scaled(uniform(rng, .93, 1.05))
	switch label {
	case "table":
		it.sizeName = seeded.Pick(rng, "large", "large", "small")
		if it.sizeName == "small" {
			it.size = vec{1.05, .68, .75}
		}
		if rng.Float64() >= tableRectangular {
			across := (it.size[0] + it.size[1]) / 2
			it.model, it.shape, it.size = roundTableModel, "round", vec{across, across, .75}
		}
	case "bed":
		it.sizeName = seeded.Pick(rng, "large", "large", "small")
		if it.sizeName == "small" {
			it.size[0] = .95
		}
	}
	across := uniform(rng, .92, 1.08)
	it.size = vec{it.size[0] * across, it.size[1] * across, it.size[2] * uniform(rng, .96, 1.04)}
	return it
}

func (c rgb) scaled(by float64) rgb {
	for k, v := range c {
		c[k] = uint8(min(float64(v)*by, 255))
	}
	return c
}

func (it *item) is(t trait) bool { return it.traits&t != 0 }
func (it *item) hasFront() bool  { return it.is(fronted) }

// standing reports whether the item stands on open floor.
func (it *item) standing() bool {
	return it.spot != shell && it.spot != below && it.box.Min[2] < slack
}

// seats is the number of chairs that a table has room for.
func (it *item) seats() int {
	if it.sizeName == "large" && it.shape != "round" {
		return 6
	}
	return 4
}

// put stands the item with its least corner at the given point of the turned frame.
func (it *item) put(t turn, corner vec) {
	at := func(u vec) vec {
		return corner.Add(vec{u[0] * it.size[0], u[1] * it.size[1], u[2] * it.size[2]})
	}
	it.turn, it.box = t, t.toRoom(box{Min: corner, Max: corner.Add(it.size)})
	it.parts = make([]part, len(it.model))
	for i, p := range it.model {
		p.box = t.toRoom(box{Min: at(p.box.Min), Max: at(p.box.Max)})
		it.parts[i] = p
	}
}

// apron is the space to keep free in front of the item.
func (it *item) apron() box {
	b := it.turn.fromRoom(it.box)
	b.Min[1], b.Max[1] = b.Min[1]-it.clear, b.Min[1]
	return it.turn.toRoom(b)
}

// surface returns the usable box of one of the parts that have the duty, in the item's frame.
func (it *item) surface(rng *rand.Rand, d duty) box {
	p := seeded.Pick(rng, lists.Filter(it.parts, func(p part) bool { return p.duty == d })...)
	b := it.turn.fromRoom(p.box)
	inset := vec{.01, .01, 0}
	if p.form == cylinder {
		inset = vec{.17 * b.Size()[0], .17 * b.Size()[1], 0} // a square inside the disc
	}
	return box{Min: b.Min.Add(inset), Max: b.Max.Sub(inset)}
}
