package rooms

// The probabilities that the recipes and the catalog draw with, and that [Planted] reports.
const (
	doorFrequency      = .9
	trashCanFrequency  = .75
	windowFrequency    = .6
	plantFrequency     = .15
	sinkGivenToilet    = .9
	nightstandGivenBed = .85
	monitorGivenDesk   = .8
	tableBrown         = .8
	tableRectangular   = .8
	chairBlack         = .6
)

// BiasKind says what a [Bias] is the probability of.
type BiasKind string

// The kinds of planted bias.
const (
	Frequency    BiasKind = "frequency"     // a room holds Label
	Cooccurrence BiasKind = "co-occurrence" // a room that holds Label also holds Value
	Color        BiasKind = "color"         // a room's Label has the colour Value
	Shape        BiasKind = "shape"         // a room's Label has the shape Value
)

// Bias is one skew that the generator builds in.
type Bias struct {
	Kind        BiasKind
	Label       string
	Value       string  // the other label, the colour or the shape; empty for a frequency
	Probability float64 // drawn once a room: a rescan is not a new draw
	Description string  // such as "a room with a toilet has a sink"
}

// Planted lists the main biases of generated rooms. A measured share differs from its probability
// by sampling error alone, since what a room holds is drawn first and the room is made to fit.
func Planted() []Bias {
	return []Bias{
		{Frequency, "door", "", doorFrequency, "a room has a door"},
		{Frequency, "trash can", "", trashCanFrequency, "a room has a trash can"},
		{Frequency, "window", "", windowFrequency, "a room has a window"},
		{Frequency, "plant", "", plantFrequency, "a room has a plant"},
		{Cooccurrence, "toilet", "sink", sinkGivenToilet, "a room with a toilet has a sink"},
		{Cooccurrence, "bed", "nightstand", nightstandGivenBed, "a room with a bed has a nightstand"},
		{Cooccurrence, "desk", "monitor", monitorGivenDesk, "a room with a desk has a monitor"},
		{Color, "table", "brown", tableBrown, "a table is brown"},
		{Shape, "table", "rectangular", tableRectangular, "a table is rectangular"},
		{Color, "chair", "black", chairBlack, "a room's chairs are black"},
	}
}
