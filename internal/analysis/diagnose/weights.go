package diagnose

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	maxWeight = 5.0  // and its inverse is the least
	restraint = 0.25 // the price of the weights' variance, against a bias that starts at 2
	steps     = 150  // of the descent
	minShare  = 0.02 // of the scans, that a class must be in to be flattened
	minScans  = 3    // likewise
	topPairs  = 50
)

// Weights are sampling weights that flatten the bias of a set of scenes. Their mean is 1.
type Weights struct {
	V         int     `json:"v"`
	Split     string  `json:"split"` // "train", or "all" of the scenes given
	Scenes    int     `json:"scenes"`
	Min       float64 `json:"min"`
	Max       float64 `json:"max"`
	Effective float64 `json:"effective_sample_size"` // (Σw)² / Σw²
	Classes   int     `json:"classes"`               // that were flattened
	// Spread is the standard deviation of those classes' frequencies.
	Spread Shift `json:"frequency_spread"`
	// Gain is the mean of the 50 highest P(B|A) − P(B). They are chosen afresh after weighting.
	Gain Shift `json:"pair_gain"`
	// Frequencies and Conditionals follow the most frequent classes, and the pairs of highest gain
	// whose A is in a tenth of the scans.
	Frequencies  []Shift `json:"frequencies"`
	Conditionals []Shift `json:"conditionals"`

	ByScene map[string]float64 `json:"weights,omitempty"`
}

// Shift is a measure before and after weighting.
type Shift struct {
	A      string  `json:"a,omitempty"`     // the condition of P(Label|A)
	Label  string  `json:"label,omitempty"` // the class that it is about
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// Flatten finds weights for the training scenes, or for all where none is known to be one. Within
// [1/5, 5] and at mean 1, they descend on
//
//	F(w)/F(1) + G(w)/G(1) + 0.25·mean (w − 1)²
//
// where F is the variance of the classes' frequencies and G is Σ max(0, P(B|A) − P(B))³.
func Flatten(d *scene.Dataset, lexicon *scene.Lexicon) (*Weights, error) {
	if lexicon == nil {
		lexicon = scene.DefaultLexicon()
	}
	scenes, source := learnedFrom(d)
	if len(scenes) == 0 {
		return nil, errors.New("sampling weights need scans that list all their objects, and none does")
	}
	f := newFlattener(scenes, lexicon)
	if len(f.names) < 2 {
		return nil, errors.New("sampling weights need at least two classes that are each in several scans; give more scenes")
	}
	w := f.descend()
	result := &Weights{
		V: version, Split: source, Scenes: len(w), Classes: len(f.names), Min: slices.Min(w), Max: slices.Max(w),
		Effective: floats.Sum(w) * floats.Sum(w) / floats.Dot(w, w), ByScene: map[string]float64{},
	}
	for i, s := range scenes {
		result.ByScene[s.ID] = w[i]
	}
	result.compare(f.names, f.measure(f.uniform()), f.measure(w))
	return result, nil
}

func (w *Weights) compare(names []string, before, after joint) {
	w.Spread = Shift{Before: math.Sqrt(before.unevenness()), After: math.Sqrt(after.unevenness())}
	w.Gain = Shift{Before: before.topGain(), After: after.topGain()}
	for c, name := range names {
		w.Frequencies = append(w.Frequencies, Shift{Label: name, Before: before[c][c], After: after[c][c]})
	}
	slices.SortStableFunc(w.Frequencies, func(a, b Shift) int { return cmp.Compare(b.Before, a.Before) })
	for _, pair := range before.strongest(0.1) {
		a, b := pair[0], pair[1]
		w.Conditionals = append(w.Conditionals, Shift{names[a], names[b], before[a][b] / before[a][a], after[a][b] / after[a][a]})
	}
}

// Save writes the weights: to a .json file as one document, and to any other as a row a scene.
func (w *Weights) Save(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return fileio.WriteRecords(path, []*Weights{w})
	}
	type row struct {
		V       int     `json:"v"`
		SceneID string  `json:"scene_id"`
		Weight  float64 `json:"weight"`
	}
	rows := lists.Map(slices.Sorted(maps.Keys(w.ByScene)), func(id string) row { return row{w.V, id, w.ByScene[id]} })
	return fileio.WriteRecords(path, rows)
}
