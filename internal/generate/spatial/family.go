package spatial

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// The question types.
const (
	direction   = "direction"
	containment = "containment"
	contact     = "contact"
	distance    = "distance"
	color       = "color"
	shape       = "shape"
	size        = "size"
	comparison  = "comparison"
	quantity    = "quantity"
	usage       = "usage"
)

// Types returns the types of question that can be made.
func Types() []string {
	return []string{direction, containment, contact, distance, color, shape, size, comparison, quantity, usage}
}

// wanted reports whether a type is among those asked for. None means all but usage, which rests on the
// lexicon's judgement of what things are for as well as on geometry.
func wanted(kind string, types []string) bool {
	return slices.Contains(types, kind) || len(types) == 0 && kind != usage
}

// A reply is the sort of answer that a family wants.
type reply int

const (
	anyClass reply = iota // the name of any class
	anyValue              // a colour, a shape or a number
	twoWay                // one of two words
	twoNamed              // one of two classes that the question names
)

// closed reports whether a coin could answer.
func (r reply) closed() bool { return r == twoWay || r == twoNamed }

// A family is one form of question, with its opposite if it has one.
type family struct {
	name, kind string
	reply      reply
	index      int                // in families
	wordings   func() [2][]string // by pole; see [spell]
}

var (
	besideFront    = newFamily("beside", direction, anyClass)
	frontOrBack    = newFamily("front", direction, anyClass)
	overOrUnder    = newFamily("above", direction, anyClass)
	anyAbove       = newFamily("any-above", direction, twoWay)
	anyUnder       = newFamily("any-under", direction, twoWay)
	viewerLeft     = newFamily("viewer-left", direction, anyClass)
	viewerRight    = newFamily("viewer-right", direction, anyClass)
	viewerSide     = newFamily("viewer-side", direction, twoWay)
	frontSide      = newFamily("side", direction, twoWay)
	between        = newFamily("between", direction, anyClass)
	contents       = newFamily("contents", containment, anyClass)
	container      = newFamily("container", containment, anyClass)
	anyInside      = newFamily("any-inside", containment, twoWay)
	stacked        = newFamily("on", contact, anyClass)
	anyOn          = newFamily("any-on", contact, twoWay)
	nextTo         = newFamily("near", distance, anyClass)
	anyNear        = newFamily("any-near", distance, twoWay)
	closer         = newFamily("closer", distance, twoNamed)
	colorOf        = newFamily("color", color, anyValue)
	colorOfClosest = newFamily("color-closest", color, anyValue)
	shapeOf        = newFamily("shape", shape, anyValue)
	sizeOf         = newFamily("size", size, twoWay)
	taller         = newFamily("taller", comparison, twoNamed)
	larger         = newFamily("larger", comparison, twoNamed)
	moreOf         = newFamily("more", comparison, twoNamed)
	howMany        = newFamily("count", quantity, anyValue)
	nearestFor     = newFamily("nearest-for", usage, anyClass)
)

//go:embed templates.txt
var templateTable string

var templatesOf = maps.Collect(lists.Outline(templateTable))

// families holds every family, so that a number can stand for one.
var families []*family

func newFamily(name, kind string, r reply) *family {
	f := &family{name, kind, r, len(families), sync.OnceValue(func() [2][]string {
		return [2][]string{spell(templatesOf[name], 0), spell(templatesOf[name], 1)}
	})}
	families = append(families, f)
	return f
}
