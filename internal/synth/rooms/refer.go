package rooms

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// namesakes returns the ids of the items that a label could mean: a "chair" may be an office chair.
func (p *plan) namesakes(label string) []int {
	return p.where(func(it *item) bool { return strings.HasSuffix(it.label, label) })
}

func (p *plan) where(keep func(*item) bool) []int {
	var ids []int
	for id := range p.items {
		if keep(&p.items[id]) {
			ids = append(ids, id)
		}
	}
	return ids
}

// name returns words that fit this item alone, "bed" or "red chair", without an article. It
// returns "" when there are none.
func (p *plan) name(id int) string {
	it := &p.items[id]
	rivals := p.namesakes(it.label)
	if len(rivals) == 1 {
		return it.label
	}
	for _, r := range rivals {
		if r != id && (p.items[r].color == it.color || p.items[r].is(mixed)) {
			return ""
		}
	}
	return it.color + " " + it.label
}

func (p *plan) label(id int) string { return p.items[id].label }

// labels returns the distinct labels of the items, in order.
func (p *plan) labels(ids []int) []string {
	return lists.AddNew(nil, lists.Map(ids, p.label)...)
}

func (it *item) verb() string {
	if it.is(plural) {
		return "are"
	}
	return "is"
}

// neighbors returns what stands on the floor within 0.6 m of one side of an anchor that has a
// front. The side is "left" or "right" for someone who stands before the anchor and looks at it,
// or "front".
func (p *plan) neighbors(anchor *item, side string) []int {
	a := anchor.turn.fromRoom(anchor.box)
	return p.where(func(it *item) bool {
		b := anchor.turn.fromRoom(it.box)
		gap, across := a.Min[0]-b.Max[0], 1
		switch side {
		case "right":
			gap = b.Min[0] - a.Max[0]
		case "front":
			gap, across = a.Min[1]-b.Max[1], 0
		}
		return it.standing() && gap >= 0 && gap < .6 && gapAlong(a, b, across) < 0
	})
}

// extreme returns the piece of furniture nearest to the anchor (sign 1) or farthest from it
// (sign −1). It must lead by 0.3 m both between centres and between footprints.
func (p *plan) extreme(anchor *item, sign float64) (int, bool) {
	pieces := p.where(func(it *item) bool { return it != anchor && it.is(furniture) })
	distances := func(id int) (float64, float64) {
		b := p.items[id].box
		return sign * b.Center().Sub(anchor.box.Center()).Len(), sign * floorGap(b, anchor.box)
	}
	for _, id := range pieces {
		center, gap := distances(id)
		beaten := 0
		for _, other := range pieces {
			if c, g := distances(other); c > center+.3 && g > gap+.3 {
				beaten++
			}
		}
		if beaten > 0 && beaten == len(pieces)-1 {
			return id, true
		}
	}
	return 0, false
}
