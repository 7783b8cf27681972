package dialogue

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/relations"
)

// A path describes a thing: "the white chair next to the desk". It means the same in any scene,
// and may fit one thing there, several, or none.
type path struct {
	noun     *noun // nil for any object
	color    string
	relation *relation // to anchor; nil in a path of no hops
	anchor   *path
}

func (p *path) String() string {
	text := "the "
	if p.color != "" {
		text += p.color + " "
	}
	text += p.noun.name
	if p.relation != nil {
		text += " " + p.relation.words + " " + p.anchor.String()
	}
	return text
}

// fit returns the things that a path might mean, and the one that it plainly means if there is no other.
// A path without a name passes over borderline things, since nearly everything has some.
func (v *view) fit(p *path) (only *thing, possible int) {
	var anchor *thing
	if p.relation != nil {
		if anchor = v.find(p.anchor); anchor == nil {
			return nil, len(v.things)
		}
	}
	candidates := v.things
	if p.noun != nil {
		candidates = v.couldBe(p.noun)
	}
	for _, t := range candidates {
		verdict := v.match(t, p, anchor)
		if verdict == relations.No || p.noun == nil && (t.role == backdrop || verdict == relations.BarelyNo) {
			continue
		}
		if possible++; verdict == relations.Yes && t.role >= landmark && (p.noun == nil || t.name == p.noun.name) {
			only = t
		}
	}
	if possible != 1 {
		return nil, possible
	}
	return only, 1
}

// match grades how well a thing has the path's colour and place.
func (v *view) match(t *thing, p *path, anchor *thing) relations.Verdict {
	color, place := relations.Yes, relations.Yes
	if p.color != "" && t.color != p.color {
		color = grade(false, v.lacks(t, p.color))
	}
	if anchor != nil {
		place = v.place(t, p.relation, anchor)
	}
	if color == relations.No {
		return color
	}
	if place == relations.No {
		return place
	}
	return min(color, place)
}

// find returns the one thing that the path fits, or nil.
func (v *view) find(p *path) *thing {
	t, _ := v.fit(p)
	return t
}

// void reports whether the path plainly fits nothing.
func (v *view) void(p *path) bool {
	_, possible := v.fit(p)
	return possible == 0
}

// shortPath returns a path of no hops that fits t alone, or nil.
func (v *view) shortPath(t *thing) *path {
	p, known := v.short[t]
	if !known {
		if p = (&path{noun: t.noun}); v.find(p) != t {
			if p.color = t.color; v.find(p) != t {
				p = nil
			}
		}
		v.short[t] = p
	}
	return p
}

// landmarks returns the things that have a short path, in random order.
func (v *view) landmarks(rng *rand.Rand) []*thing {
	return shuffled(rng, slices.DeleteFunc(v.with(landmark), func(t *thing) bool { return v.shortPath(t) == nil }))
}

// links returns the paths of one hop that are plainly true of t, whatever else they fit.
func (v *view) links(rng *rand.Rand, t *thing, color string, among []*relation) []*path {
	var found []*path
	for _, anchor := range v.landmarks(rng) {
		for _, r := range among {
			if !v.framed(r) && v.place(t, r, anchor) == relations.Yes {
				found = append(found, &path{t.noun, color, r, v.shortPath(anchor)})
			}
		}
	}
	return found
}

// paths returns the paths that fit t alone and state the given colour, if any. One of no hops comes first.
func (v *view) paths(rng *rand.Rand, t *thing, color string) []*path {
	if p := (&path{noun: t.noun, color: color}); v.find(p) == t {
		return []*path{p}
	}
	return slices.DeleteFunc(v.links(rng, t, color, placements), func(p *path) bool { return v.find(p) != t })
}

func shuffled[T any](rng *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
