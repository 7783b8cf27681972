package relations

import (
	"cmp"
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
	for _, s := range g.bodies {
		facts = g.appendFacts(facts, s)
	}
	return facts
}

// FactsOf lists the facts of [Graph.Facts] whose subject has the given id or alias. A crowded scene can
// have more facts than fit in memory, and this gives them a few at a time.
func (g *Graph) FactsOf(id int) []scene.Fact {
	if s := g.body(id); s != nil {
		return g.appendFacts(nil, s)
	}
	if o := g.scene.Object(id); o != nil { // in a picture
		return slices.DeleteFunc(slices.Clone(g.scene.Facts), func(f scene.Fact) bool { return f.Subject != o.ID })
	}
	return nil
}

var spatial = Spatial()

func (g *Graph) appendFacts(facts []scene.Fact, s *body) []scene.Fact {
	add := func(r Relation, anchors ...int) {
		facts = append(facts, scene.Fact{SceneID: g.scene.ID, Subject: s.ID, Relation: string(r), Anchors: anchors})
	}
	near := g.neighbours(s)
	links := g.leads(s)
	for _, a := range near {
		gap := g.gap(s, a)
		for i, r := range spatial {
			if gap <= plainGap(r)+slack && listed(s, r, a) && g.testPair(s, r, a) == Yes {
				links = append(links, link{a.index, i})
			}
		}
	}
	slices.SortFunc(links, func(a, b link) int { return cmp.Or(a.anchor-b.anchor, a.relation-b.relation) })
	for _, l := range links {
		add(spatial[l.relation], g.bodies[l.anchor].ID)
	}
	g.eachBetween(s, near, func(a, b *body) { add(Between, a.ID, b.ID) })
	return facts
}

// listed reports whether Facts would list a relation that needs nearness, if it held.
func listed(s *body, r Relation, a *body) bool {
	return r == On || r == Supports || r == Attached || !s.structural && !a.structural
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
