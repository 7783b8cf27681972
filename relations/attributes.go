package relations

import (
	"slices"
	"strconv"
	"strings"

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

// AttributeThresholds holds the limits of the rules for attributes and comparisons.
type AttributeThresholds struct {
	// ColorSure is the least probability of a sure black, gray, white or brown, and ColorDoubt the
	// least at which someone might use that name.
	ColorSure, ColorDoubt float64
	// DominantShare is the least share of an object's points for their colour to be the object's.
	// Below MixedShare, the object has no one colour.
	DominantShare, MixedShare float64

	// SizeRatio is the least ratio of a large object's diagonal to its class's median, and of that
	// median to a small object's.
	SizeRatio Band
	// Oblong is the least ratio of the sides of a rectangle that is not a square.
	Oblong Band

	// TallerRatio is the least ratio of two heights for "taller".
	TallerRatio Band
	// TallerLead is the least by which a plainly taller object is taller, and its top higher.
	TallerLead float64
	// LargerVolume and LargerDiagonal are the least ratios of two boxes' measures for "larger".
	LargerVolume, LargerDiagonal Band
}

func defaultAttributeThresholds() AttributeThresholds {
	return AttributeThresholds{
		ColorSure: 0.72, ColorDoubt: 0.03, DominantShare: 0.6, MixedShare: 0.35,
		SizeRatio: Band{1.5, 1.25, 0.85}, Oblong: Band{1.5, 1.25, 1.1},
		TallerRatio: Band{1.3, 1.05, 0.9}, TallerLead: 0.15,
		LargerVolume: Band{2, 1.15, 0.7}, LargerDiagonal: Band{1.25, 1, 0.8},
	}
}

// Attributes returns the colour, size and shape of the object with the given id or alias. They are
// empty for an id that the scene lacks.
func (g *Graph) Attributes(id int) Attributes {
	o := g.scene.Object(id)
	if o == nil || g.scene.Picture != nil {
		return Attributes{}
	}
	return Attributes{Color: g.color(o).Attribute, Size: g.size(o), Shape: g.shape(o)}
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
	o := g.scene.Object(f.Subject)
	switch {
	case o == nil:
		return Unknown
	case isComparison(f.Relation) && len(f.Anchors) == 1:
		return g.compare(o, f.Relation, g.scene.Object(f.Anchors[0]))
	case len(f.Anchors) > 0:
		return Unknown
	}
	value := strings.ToLower(strings.TrimSpace(f.Value))
	if usual, ok := valueSpellings[value]; ok {
		value = usual
	}
	switch f.Relation {
	case "color":
		return g.judgeColor(o, value)
	case "size":
		return g.judgeSize(o, value)
	case "shape":
		return g.judgeShape(o, value)
	case "count":
		return g.judgeCount(o, value)
	}
	return Unknown
}

var valueSpellings = map[string]string{
	"grey": gray, "big": large, "rectangle": rectangular, "circle": round, "circular": round,
	"l-shaped": lShaped, "l shaped": lShaped,
}

// judgeCount judges the number of objects of o's class, its kinds included. Any count that a
// different reading of the labels would give is BarelyNo, as is a miss by one among many.
func (g *Graph) judgeCount(o *scene.Object, value string) Verdict {
	const many = 6
	claimed, err := strconv.Atoi(value)
	if err != nil || g.scene.Incomplete || g.lexicon.Structural(o.Label) || !g.lexicon.Nameable(o.Label) {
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
