package probes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/generate/lengths"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/scene"
)

// MeasureOptions say which pairs [Measure] makes. The zero value gives the full set.
type MeasureOptions struct {
	Seed uint64
	// Pairs is the most pairs to make, spread over lengths, widths, heights and distances as evenly as the scenes allow.
	Pairs int
	// Lexicon names the objects. Nil means the default.
	Lexicon *scene.Lexicon
}

// Validate reports options that make no sense.
func (o MeasureOptions) Validate() error {
	if o.Pairs < 0 {
		return fmt.Errorf("cannot make %d pairs; ask for a positive number", o.Pairs)
	}
	return nil
}

// Measure asks for an object's length, width or height, or the distance between two objects, in metres. Each
// question is put to two rooms of one type, where one truth is over three times the other, so that no one number
// earns credit in both.
//
// It fails only on options that make no sense. Incomplete scenes and pictures give no probe.
func Measure(d *scene.Dataset, o MeasureOptions) (Set, error) {
	if err := o.Validate(); err != nil {
		return Set{}, err
	}
	lexicon, asked := cmp.Or(o.Lexicon, scene.DefaultLexicon()), make([][]*lengths.Question, len(d.Scenes))
	parallel.For(len(asked), func(i int) { asked[i] = lengths.Ask(&d.Scenes[i], lexicon) })
	var set Set
	for i := range asked {
		if len(asked[i]) == 0 {
			set.skipScene(&d.Scenes[i], "the scene has nothing to measure that is whole and alone in its class")
		}
	}
	for _, pair := range lengths.Pairs(slices.Concat(asked...), cmp.Or(o.Pairs, math.MaxInt), o.Seed) {
		set.Probes = append(set.Probes, pair.Probes(&o.Seed)...)
	}
	if len(set.Probes) == 0 {
		set.skip("no two like rooms differ threefold in a measure")
	}
	return set, nil
}
