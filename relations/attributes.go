package relations

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Attribute is what can be said of one property of an object.
type Attribute struct {
	Value string `json:"value"` // empty where nothing can be said
	Sure  bool   `json:"sure"`  // a person in the room would plainly agree
}

// Attributes describe one object.
type Attributes struct {
	Color Attribute `json:"color"` // one of [ColorNames]
	Size  Attribute `json:"size"`  // "large" or "small", for its class
	Shape Attribute `json:"shape"` // "rectangular", "square", "round", "oval" or "L-shaped"
}

// Attributes returns the colour, size and shape of the object with the given id or alias. They are
// empty for an id that the scene lacks.
func (g *Graph) Attributes(id int) Attributes {
	b := g.body(id)
	if b == nil {
		return Attributes{}
	}
	return Attributes{Color: g.color(b).Attribute, Size: g.size(b.Object), Shape: g.shape(b.Object)}
}

// isAttribute reports whether a fact with this relation states an attribute or compares two objects.
func isAttribute(relation string) bool {
	return isComparison(relation) || slices.Contains([]string{"color", "size", "shape", "count"}, relation)
}

func isComparison(relation string) bool {
	return slices.Contains([]string{"taller", "shorter", "larger", "smaller"}, relation)
}

// judgeAttribute judges a fact whose relation isAttribute. A value that it does not know is Unknown.
func (g *Graph) judgeAttribute(f scene.Fact) Verdict {
	b := g.body(f.Subject)
	if b == nil {
		return Unknown
	}
	o := b.Object
	switch {
	case isComparison(f.Relation) && len(f.Anchors) == 1:
		return g.compare(o, f.Relation, g.scene.Object(f.Anchors[0]))
	case len(f.Anchors) > 0:
		return Unknown
	}
	value := strings.ToLower(strings.TrimSpace(f.Value))
	value = cmp.Or(vocab.Strict.Value(vocab.Attribute(f.Relation), strings.ReplaceAll(value, " ", "-")), value)
	switch f.Relation {
	case "color":
		return g.judgeColor(b, value)
	case "size":
		return g.judgeSize(o, value)
	case "shape":
		return g.judgeShape(o, value)
	case "count":
		return g.judgeCount(o, value)
	}
	return Unknown
}

// judgeCount judges the number of objects of o's class, its kinds included. Any count that a
// different reading of the labels would give is BarelyNo, as is a miss by one among many.
func (g *Graph) judgeCount(o *scene.Object, value string) Verdict {
	const many = 6
	claimed, err := strconv.Atoi(value)
	if err != nil || g.scene.Picture == nil && !g.scene.Covers(g.lexicon, o.Label) || g.lexicon.Structural(o.Label) || !g.lexicon.Nameable(o.Label) {
		return Unknown
	}
	class := g.lexicon.Class(o.Label)
	var same, kinds, related int
	for i := range g.scene.Objects {
		switch label := g.scene.Objects[i].Label; {
		case !g.lexicon.IsA(label, class):
			if g.lexicon.Related(label, class) {
				related++
			}
		case g.lexicon.Unreliable(label):
			return Unknown
		case g.lexicon.Class(label) == class:
			same++
		default:
			kinds++
		}
	}
	switch n := same + kinds; {
	case claimed == n:
		return plainIf(related == 0)
	case claimed >= same && claimed <= n+related, n >= many && (claimed == n-1 || claimed == n+1):
		return BarelyNo
	}
	return No
}

// isAny reports whether o is of one of the classes, or a kind of one.
func (g *Graph) isAny(o *scene.Object, classes []string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return g.lexicon.IsA(o.Label, class) })
}
