package descriptions

import (
	_ "embed"
	"math/rand/v2"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// A class is a common sort of object.
type class struct {
	label  string // its raw label
	words  string // what to call it, between commas
	rivals string // parts of the labels of objects that someone might call so, between commas
	plain  bool   // it mostly has one colour, so that its mean says something
}

//go:embed classes.txt
var classTable string

var classes = func() (all []class) {
	for label, lines := range lists.Outline(classTable) {
		all = append(all, class{label, lines[0], lines[1], lines[2] == "plain"})
	}
	return all
}()

// templates word a fact about A and B, whose colour or relation is V.
var templates = map[Kind][]string{
	Object: {
		"there is a {A} in the room.", "the room contains a {A}.", "a {A} can also be seen.", "you can see a {A} here.",
		"the space also features a {A}.", "additionally, a {A} is present.", "the scan shows a {A} as well.",
	},
	Color: {
		"the {A} is {V}.", "there is a {V} {A}.", "the room has a {V} {A}.", "a {V} {A} catches the eye.",
		"the {A} is {V} in color.", "you will notice a {A}, which is {V}.",
	},
	Relation: {
		"a {A} is {V} the {B}.", "there is a {A} {V} the {B}.", "the {A} is placed {V} a {B}.", "{V} the {B}, there is a {A}.",
		"a {A} can be found {V} the {B}.", "the {A} sits {V} the {B}.", "the room has a {A} positioned {V} the {B}.",
	},
}

var prepositions = map[string]string{
	near: "near,next to,beside,close to,adjacent to", on: "on,on top of", above: "above,over", under: "under,below,beneath,underneath",
}

// A fact is something to say of a class: that it is there, its colour, or its relation to another.
type fact struct {
	subject, anchor *class
	value           string
}

func (f fact) word(r *rand.Rand, kind Kind) string {
	pick := func(list string) string { return seeded.Pick(r, strings.Split(list, ",")...) }
	subject, anchor, value := pick(f.subject.words), "", f.value
	if kind == Relation {
		anchor, value = pick(f.anchor.words), pick(prepositions[f.value])
	}
	return strings.NewReplacer("{A}", subject, "{B}", anchor, "{V}", value).Replace(seeded.Pick(r, templates[kind]...))
}
