package relations

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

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
