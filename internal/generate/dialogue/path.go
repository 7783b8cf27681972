package dialogue

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A path describes a thing: "the white chair next to the desk". It means the same in any scene,
// and may fit one thing there, several, or none.
type path struct {
	noun     *noun // nil for any object
	color    string
	relation *relation // to anchor; nil in a path of no hops
	anchor   *path
	except   []*noun // the classes that a path without a noun leaves aside
}

func (p *path) String() string {
	text := "the "
	if p.color != "" {
		text += p.color + " "
	}
	text += p.noun.Name
	if p.relation != nil {
		text += " " + p.relation.words + " " + p.anchor.String()
	}
	return text
}

// fit returns the things that a path might mean, and the one that it plainly means if there is no other.
func (v *view) fit(p *path) (only *thing, possible int) {
	var anchor *thing
	if p.relation != nil {
		if anchor = v.find(p.anchor); anchor == nil {
			return nil, len(v.things)
		}
	}
	if p.noun == nil {
		return v.sole(p, anchor), len(v.things)
	}
	return refer.The(v.couldBe(p.noun), func(t *thing) refer.Fit { return v.match(t, p, anchor) })
}

// sole returns the one thing that fits a path without a noun, or nil.
func (v *view) sole(p *path, anchor *thing) *thing {
	counts := func(t *thing) bool { return !hasName(p.except, t.Name) }
	for _, t := range v.things {
		if t.role >= landmark && t != anchor && counts(t) && v.place(t, p.relation, anchor) == relations.Yes &&
			!slices.ContainsFunc(v.things, func(other *thing) bool { return counts(other) && v.rivals(other, t, p.relation, anchor) }) {
			return t
		}
	}
	return nil
}

// contenders returns the things that would do as well as t as the answer to "which object is r anchor".
func (v *view) contenders(t *thing, r *relation, anchor *thing) []*thing {
	return lists.Filter(v.things, func(other *thing) bool { return v.rivals(other, t, r, anchor) })
}

func (v *view) rivals(other, t *thing, r *relation, anchor *thing) bool {
	return other != t && other != anchor && other.role != backdrop && v.contends(other, t, r, anchor)
}

func hasName(nouns []*noun, name string) bool {
	return slices.ContainsFunc(nouns, func(n *noun) bool { return n != nil && n.Name == name })
}

// match grades how well a thing has the path's name, colour and place.
func (v *view) match(t *thing, p *path, anchor *thing) refer.Fit {
	fit := refer.Confirmed
	if t.role < landmark || t.Name != p.noun.Name {
		fit = refer.Open
	}
	if p.color != "" && t.color != p.color {
		fit = min(fit, refer.FitOf(grade(false, v.lacks(t, p.color))))
	}
	if anchor != nil {
		fit = min(fit, refer.FitOf(v.place(t, p.relation, anchor)))
	}
	return fit
}

// find returns the one thing that the path fits, or nil.
func (v *view) find(p *path) *thing {
	t, known := v.found[p]
	if !known {
		t, _ = v.fit(p)
		v.found[p] = t
	}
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
			if p = (&path{noun: t.noun, color: t.color}); v.find(p) != t {
				p = nil
			}
		}
		v.short[t] = p
	}
	return p
}

// landmarks returns the things that have a short path, in random order.
func (v *view) landmarks(rng *rand.Rand) []*thing {
	if v.marks == nil {
		v.marks = slices.DeleteFunc(v.with(landmark), func(t *thing) bool { return v.shortPath(t) == nil })
	}
	return seeded.Shuffled(rng, v.marks)
}

// links returns the paths of one hop that are plainly true of t, whatever else they fit.
func (v *view) links(rng *rand.Rand, t *thing, color string, among []*relation) []*path {
	var found []*path
	for _, anchor := range v.landmarks(rng) {
		for _, r := range among {
			if !v.framed(r) && v.place(t, r, anchor) == relations.Yes {
				found = append(found, &path{noun: t.noun, color: color, relation: r, anchor: v.shortPath(anchor)})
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
