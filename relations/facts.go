package relations

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Facts lists the spatial facts that hold by a margin, by subject, then anchor, then relation.
//
// To keep the list short, Closest and Farthest appear only where the subject's class has another
// member and the anchor is the only one of its own, Between only once for two anchors, and the sides
// only in an anchor's frame. Walls, floors and ceilings appear only in On, Supports and Attached.
func (g *Graph) Facts() []scene.Fact {
	if g.scene.Picture != nil {
		return slices.Clone(g.scene.Facts)
	}
	g.measured.Do(g.measure)
	var facts []scene.Fact
	add := func(s *body, r Relation, anchors ...int) {
		facts = append(facts, scene.Fact{SceneID: g.scene.ID, Subject: s.ID, Relation: string(r), Anchors: anchors})
	}
	all := Spatial()
	for i := range g.bodies {
		s := &g.bodies[i]
		var neighbours []*body
		for j := range g.bodies {
			a := &g.bodies[j]
			for _, r := range all {
				if listed(s, r, a) && g.testPair(s, r, a) == Yes {
					add(s, r, a.ID)
				}
			}
			if a != s && listed(s, Between, a) && g.gap(s, a) <= limits.BetweenGap+slack {
				neighbours = append(neighbours, a)
			}
		}
		for j, a := range neighbours {
			for _, b := range neighbours[j+1:] {
				if g.between(s, a, b) == Yes {
					add(s, Between, a.ID, b.ID)
				}
			}
		}
	}
	return facts
}

// listed reports whether Facts would list the relation, if it held.
func listed(s *body, r Relation, a *body) bool {
	switch {
	case r == On || r == Supports || r == Attached:
		return true
	case s.structural || a.structural:
		return false
	case r == Closest || r == Farthest:
		return len(s.peers) > 0 && len(a.peers) == 0
	}
	return true
}

// PictureAttribute is the relation of a fact whose value is one of the attributes that a picture's
// annotators gave an object.
const PictureAttribute = "attribute"

// annotated judges a fact about a picture: Yes if its annotators state it, else Unknown, since they
// leave most truths out.
func (g *Graph) annotated(f scene.Fact) Verdict {
	o := g.scene.Object(f.Subject)
	if o == nil {
		return Unknown
	}
	isValue := func(word string) bool { return strings.EqualFold(word, f.Value) }
	isFact := func(stated scene.Fact) bool {
		return stated.Subject == o.ID && strings.EqualFold(stated.Relation, f.Relation) && slices.Equal(stated.Anchors, f.Anchors)
	}
	attribute := len(f.Anchors) == 0 && (f.Relation == PictureAttribute || isAttribute(f.Relation))
	if attribute && slices.ContainsFunc(o.Attributes, isValue) || slices.ContainsFunc(g.scene.Facts, isFact) {
		return Yes
	}
	return Unknown
}
