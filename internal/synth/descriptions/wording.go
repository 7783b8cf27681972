package descriptions

import (
	"math/rand/v2"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// A class is a common sort of object.
type class struct {
	label  string // its raw label
	words  string // what to call it, between commas
	rivals string // parts of the labels of objects that someone might call so, between commas
	plain  bool   // it mostly has one colour, so that its mean says something
}

var classes = []class{
	{"chair", "chair", "chair,seat,stool,bench,couch,sofa,recliner", true},
	{"table", "table", "table,desk,stand,counter,island,bench", true},
	{"desk", "desk", "desk,table,counter", true},
	{"couch", "couch,sofa", "couch,sofa,seat,futon,armchair,bench", true},
	{"bed", "bed", "bed,mattress,futon,crib", false},
	{"cabinet", "cabinet", "cabinet,cupboard,dresser,wardrobe,closet,drawer,vanity,stand,shel,locker,counter", true},
	{"dresser", "dresser", "dresser,drawer,cabinet,stand,wardrobe,chest", true},
	{"nightstand", "nightstand,bedside table", "stand,table,dresser,cabinet,drawer", true},
	{"bookshelf", "bookshelf,bookcase", "shel,bookcase,rack,cabinet", false},
	{"door", "door", "door", true},
	{"window", "window", "window,blind,curtain", false},
	{"curtain", "curtain", "curtain,blind,drape", true},
	{"mirror", "mirror", "mirror", false},
	{"picture", "picture", "picture,paint,poster,photo,frame,art", false},
	{"whiteboard", "whiteboard", "board", false},
	{"tv", "TV,television", "tv,television,monitor,screen", true},
	{"monitor", "monitor,computer monitor", "monitor,screen,tv,computer,laptop", true},
	{"printer", "printer", "printer,copier,machine", true},
	{"lamp", "lamp", "lamp,light", true},
	{"trash can", "trash can,garbage can", "trash,bin,garbage,basket,bucket", true},
	{"backpack", "backpack", "pack,bag", true},
	{"radiator", "radiator", "radiator,heater", true},
	{"refrigerator", "refrigerator,fridge", "refrigerator,fridge,freezer", true},
	{"microwave", "microwave", "microwave,oven", true},
	{"stove", "stove", "stove,oven,range,cook", true},
	{"sink", "sink", "sink,basin,vanity", true},
	{"toilet", "toilet", "toilet,urinal,stall", true},
	{"bathtub", "bathtub", "tub,shower", true},
	{"piano", "piano", "piano,keyboard", true},
}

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
