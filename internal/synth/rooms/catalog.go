package rooms

import (
	"math/rand/v2"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

type rgb [3]uint8

// Colours of parts that are the same on every object.
var (
	steel = rgb{165, 168, 172}
	dark  = rgb{38, 38, 42}
	wood  = rgb{112, 76, 46}
	linen = rgb{232, 230, 224}
	clay  = rgb{160, 92, 62}
	sky   = rgb{188, 214, 236}
)

var colors = map[string]rgb{
	"black": {32, 32, 35}, "white": {236, 235, 231}, "gray": {132, 133, 136}, "brown": {122, 80, 46},
	"beige": {212, 194, 160}, "red": {178, 42, 40}, "green": {58, 128, 62}, "blue": {50, 88, 170}, "yellow": {226, 196, 56},
}

// A palette gives its first colour with probability usual, else one of the others.
type palette struct {
	usual float64
	names []string
}

func mostly(p float64, names ...string) palette { return palette{p, names} }

func (p palette) draw(rng *rand.Rand) string {
	if rng.Float64() < p.usual {
		return p.names[0]
	}
	return seeded.Pick(rng, p.names[1:]...)
}

var (
	woods      = mostly(.65, "brown", "white", "black", "beige")
	fabrics    = mostly(.4, "blue", "gray", "red", "green", "beige")
	appliances = mostly(.65, "white", "gray", "black")
	gadgets    = mostly(.85, "black", "gray", "white")
	brights    = mostly(.3, "red", "blue", "green", "yellow")
	white      = mostly(1, "white")
)

// A trait is a set of facts about a class.
type trait uint8

const (
	fronted   trait = 1 << iota // people agree on which side is its front
	furniture                   // large, and stands on the floor
	movable                     // may be elsewhere in a rescan
	plural                      // the label is a plural noun
	mixed                       // no one colour names it
)

// A class is everything that the generator knows about one raw label.
type class struct {
	nyu40   int
	model   model
	size    vec     // usual width, depth and height
	lift    float64 // height of its lower edge, if it hangs on a wall
	clear   float64 // depth to keep free in front of it
	palette palette
	traits  trait
	shape   string // as people would name it; empty where they would not
	use     string // completes "What can be used to …?"
}

const fitted = fronted | furniture

var catalog = map[string]class{
	"floor":      {nyu40: 2, model: model{solid(flat, 0, 1, 0, 1, 0, 1)}, palette: mostly(.55, "beige", "gray")},
	"wall":       {nyu40: 1, model: model{solid(upright, 0, 1, 0, 1, 0, 1)}, palette: mostly(.7, "white", "beige")},
	"door":       {nyu40: 8, model: doorModel, size: vec{.88, .09, 2}, clear: .8, palette: woods, traits: fronted, shape: "rectangular", use: "leave the room"},
	"window":     {nyu40: 9, model: windowModel, size: vec{1.2, .06, 1}, lift: 1.05, clear: .6, palette: mostly(1, "blue"), traits: fronted | mixed, use: "let in daylight"},
	"picture":    {nyu40: 11, model: pictureModel, size: vec{.75, .04, .5}, lift: 1.35, clear: .4, palette: brights, traits: fronted, shape: "rectangular"},
	"mirror":     {nyu40: 19, model: framed(&sky, &steel), size: vec{.5, .04, .75}, lift: 1.15, clear: .4, palette: mostly(1, "gray"), traits: fronted | mixed, shape: "rectangular", use: "see your reflection"},
	"whiteboard": {nyu40: 30, model: boardModel, size: vec{1.6, .04, 1}, lift: .95, clear: .6, palette: white, traits: fronted, shape: "rectangular", use: "write notes on the wall"},
	"towel":      {nyu40: 27, model: plainModel, size: vec{.4, .05, .65}, lift: .9, clear: .3, palette: mostly(.6, "white", "blue", "red", "green"), use: "dry your hands"},

	"bed":             {nyu40: 4, model: bedModel, size: vec{1.65, 2.05, 1}, clear: .5, palette: fabrics, traits: fitted, shape: "rectangular", use: "get a night's sleep"},
	"nightstand":      {nyu40: 32, model: chest(2), size: vec{.48, .44, .56}, clear: .4, palette: woods, traits: fitted},
	"dresser":         {nyu40: 17, model: chest(3), size: vec{1.1, .5, .88}, clear: .6, palette: woods, traits: fitted, use: "store folded clothes"},
	"cabinet":         {nyu40: 3, model: cupboardModel, size: vec{.9, .45, .95}, clear: .6, palette: woods, traits: fitted},
	"file cabinet":    {nyu40: 3, model: chest(3), size: vec{.42, .58, 1}, clear: .5, palette: mostly(.6, "gray", "black", "beige"), traits: fitted, use: "file documents"},
	"bookshelf":       {nyu40: 10, model: shelfModel, size: vec{.9, .34, 1.8}, clear: .6, palette: woods, traits: fitted},
	"desk":            {nyu40: 14, model: deskModel, size: vec{1.4, .7, .75}, clear: .8, palette: woods, traits: fitted, shape: "rectangular"},
	"table":           {nyu40: 7, model: tableModel, size: vec{1.9, 1, .75}, palette: mostly(tableBrown, "brown", "white", "black", "gray"), traits: furniture, shape: "rectangular"},
	"coffee table":    {nyu40: 7, model: tableModel, size: vec{1.05, .55, .42}, palette: woods, traits: furniture, shape: "rectangular"},
	"chair":           {nyu40: 5, model: chairModel, size: vec{.44, .46, .9}, palette: mostly(chairBlack, "black", "brown", "red", "blue"), traits: fitted | movable},
	"office chair":    {nyu40: 5, model: swivelModel, size: vec{.58, .58, 1.02}, palette: mostly(.7, "black", "blue", "red"), traits: fitted | movable},
	"couch":           {nyu40: 6, model: sofa(.1), size: vec{2, .9, .84}, clear: .9, palette: fabrics, traits: fitted},
	"armchair":        {nyu40: 5, model: sofa(.18), size: vec{.85, .82, .86}, clear: .5, palette: fabrics, traits: fitted},
	"tv stand":        {nyu40: 39, model: cupboardModel, size: vec{1.35, .44, .5}, clear: .6, palette: woods, traits: fitted},
	"kitchen counter": {nyu40: 12, model: counterModel, size: vec{1.5, .62, .9}, clear: .7, palette: mostly(.5, "beige", "gray", "white"), traits: fitted},
	"kitchen cabinet": {nyu40: 3, model: cupboardModel, size: vec{1.2, .34, .62}, lift: 1.5, palette: woods, traits: fronted},
	"refrigerator":    {nyu40: 24, model: fridgeModel, size: vec{.72, .7, 1.75}, clear: .7, palette: appliances, traits: fitted, use: "keep food cold"},
	"stove":           {nyu40: 38, model: stoveModel, size: vec{.62, .62, .9}, clear: .7, palette: appliances, traits: fitted, use: "boil a pot of soup"},
	"sink":            {nyu40: 34, model: sinkModel, size: vec{.62, .52, 1}, clear: .6, palette: mostly(.85, "white", "gray"), traits: fitted, use: "wash your hands"},
	"toilet":          {nyu40: 33, model: toiletModel, size: vec{.42, .7, .78}, clear: .6, palette: white, traits: fitted},
	"bathtub":         {nyu40: 36, model: tubModel, size: vec{1.6, .74, .54}, clear: .5, palette: white, traits: fitted, shape: "rectangular", use: "take a bath"},

	"trash can":      {nyu40: 39, model: canModel, size: vec{.28, .28, .38}, palette: mostly(.55, "gray", "black", "blue", "white"), traits: movable, shape: "round", use: "throw away garbage"},
	"plant":          {nyu40: 40, model: plantModel, size: vec{.5, .5, 1.05}, palette: mostly(1, "green"), traits: movable},
	"backpack":       {nyu40: 40, model: backpackModel, size: vec{.32, .24, .44}, palette: mostly(.5, "black", "red", "blue", "green"), traits: movable, use: "carry things on your back"},
	"box":            {nyu40: 29, model: plainModel, size: vec{.32, .22, .2}, palette: mostly(.7, "brown", "white", "blue"), traits: movable, shape: "rectangular"},
	"computer tower": {nyu40: 40, model: plainModel, size: vec{.2, .44, .44}, palette: gadgets, shape: "rectangular"},
	"lamp":           {nyu40: 35, model: lampModel, size: vec{.26, .26, .46}, palette: mostly(.6, "white", "yellow", "beige"), use: "light the room at night"},
	"pillow":         {nyu40: 18, model: cushionModel, size: vec{.52, .36, .16}, palette: mostly(.6, "white", "red", "yellow", "blue")},
	"monitor":        {nyu40: 40, model: screenModel, size: vec{.54, .18, .44}, palette: gadgets, traits: fronted, shape: "rectangular"},
	"keyboard":       {nyu40: 40, model: plainModel, size: vec{.42, .14, .03}, palette: gadgets, shape: "rectangular"},
	"laptop":         {nyu40: 40, model: laptopModel, size: vec{.33, .24, .22}, palette: mostly(.6, "gray", "black"), traits: fronted | movable},
	"tv":             {nyu40: 25, model: screenModel, size: vec{1, .22, .7}, palette: mostly(1, "black"), traits: fronted, shape: "rectangular", use: "watch the news"},
	"printer":        {nyu40: 40, model: microwaveModel, size: vec{.44, .32, .24}, palette: appliances, traits: fronted, use: "print a document"},
	"microwave":      {nyu40: 40, model: microwaveModel, size: vec{.5, .36, .29}, palette: appliances, traits: fronted, shape: "rectangular", use: "reheat food quickly"},
	"books":          {nyu40: 23, model: booksModel, size: vec{.34, .2, .25}, palette: brights, traits: plural | movable},
	"bottle":         {nyu40: 40, model: bottleModel, size: vec{.08, .08, .25}, palette: brights, traits: movable},
	"cup":            {nyu40: 40, model: canModel, size: vec{.09, .09, .1}, palette: mostly(.5, "white", "red", "blue"), traits: movable, use: "drink coffee"},
	"toilet paper":   {nyu40: 40, model: canModel, size: vec{.11, .11, .1}, palette: white},
}
