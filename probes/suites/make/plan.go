package main

// The forms of question, as [pair.form] names them.
const (
	exist      = "exist"
	side       = "viewer-side"
	closer     = "closer"
	near       = "any-near"
	count      = "count"
	distance   = "distance"
	standpoint = "situated"
)

// A quota is one line of the plan.
type quota struct {
	set, ability string
	forms        []string
	// The most pairs in core-1, and how many of those are also in quick-1.
	core, quick int
	ask         func(pair) []group // nil where the pair will not do
}

// plan is filled in order, and each line takes only facts that no earlier one has. Left out are the forms that rest
// on a guess (a colour from a mean, an object's front, a usual size, a use), "above" and "under",
// which boxes often claim of a thing on a nearby wall, and those of which val has only a few matched pairs.
var plan = []quota{
	{"existence", "existence", []string{exist}, 330, 44, plain},
	{"spatial", "direction", []string{side}, 300, 38, plain},
	{"spatial", "distance", []string{closer}, 150, 18, plain},
	{"spatial", "distance", []string{near}, 100, 10, plain},
	{"spatial", "count", []string{count}, 80, 14, plain},
	{"opposites", "direction", []string{side}, 60, 7, opposed},
	{"opposites", "distance", []string{closer}, 20, 4, opposed},
	{"standpoints", "standpoint", []string{standpoint}, 130, 12, turned},
	{"lengths", "length", []string{"length", "width", "height"}, 30, 6, plain},
	{"lengths", "length", []string{distance}, 300, 22, plain},
	{"choices", "length", []string{distance}, 50, 5, reordered},
	{"choices", "direction", []string{side}, 40, 5, reordered},
	{"rephrasings", "existence", []string{exist}, 40, 4, reworded},
	{"rephrasings", "distance", []string{closer, near}, 30, 6, reworded},
}

// One in so many pairs of this set has its original asked a second time.
const (
	repeatedSet = "spatial"
	repeatEvery = 3
)
