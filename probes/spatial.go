package probes

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/spatial"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// SpatialOptions say which pairs [Spatial] makes. The zero value gives the full set.
type SpatialOptions struct {
	Seed uint64
	// Pairs is the most pairs to make, spread as evenly over the types as the scenes allow.
	// With 0, there are as many as leave no type with over a third of them.
	Pairs int
	// Types are the question types to make, such as "direction" or "color". Empty means all.
	Types []string
	// Lexicon names the objects. Nil means the default.
	Lexicon *scene.Lexicon
}

// Spatial makes questions from the scene graph, in verified pairs whose sides share no correct
// answer: one question in two rooms, or opposite questions in one scene. The tag [record.PairTag]
// says which. Each probe lists every correct answer, and the facts that it rests on.
//
// It fails only on options that make no sense. Incomplete scenes and pictures give no probe.
func Spatial(d *scene.Dataset, o SpatialOptions) (Set, error) {
	for _, t := range o.Types {
		if !slices.Contains(spatial.Types(), t) {
			return Set{}, suggest.Unknown("type", t, spatial.Types())
		}
	}
	if o.Pairs < 0 {
		return Set{}, fmt.Errorf("cannot make %d pairs; ask for a positive number", o.Pairs)
	}
	if o.Lexicon == nil {
		o.Lexicon = scene.DefaultLexicon()
	}
	asked := make([][]spatial.Question, len(d.Scenes))
	parallel.For(len(asked), func(i int) {
		asked[i] = spatial.Ask(relations.New(&d.Scenes[i], relations.Options{Lexicon: o.Lexicon}), o.Types...)
	})
	var set Set
	for i := range asked {
		if d.Scenes[i].Picture != nil {
			set.skip("the scene is a picture, which has no geometry in metres")
		} else if d.Scenes[i].Incomplete {
			set.skip("the scene lists only some of its objects")
		} else if len(asked[i]) == 0 {
			set.skip("the scene answers no question by a margin")
		}
	}
	for _, pair := range spatial.Pairs(asked, o.Lexicon, o.Pairs, o.Seed) {
		set.Probes = append(set.Probes, spatialPair(pair, &o.Seed)...)
	}
	if len(set.Probes) == 0 && len(set.Skipped) == 0 {
		set.skip("no two questions have different answers")
	}
	return set, nil
}

// spatialPair puts both sides in one wording. The group is a digest of what is asked where, so that
// an id gives no answer away, and answers to one set never pass for answers to another.
func spatialPair(pair spatial.Pair, seed *uint64) []record.Probe {
	a, b := pair.Original, pair.Variant
	rng := seeded.Rand(*seed, "spatial", a.Scene.ID, a.String(), b.Scene.ID, b.String())
	group, wording := fmt.Sprintf("%016x/%s", rng.Uint64(), record.Spatial), spatial.Wording(rng.Uint32())
	sides := []record.Probe{a.Probe(wording), b.Probe(wording)}
	for i, role := range [...]record.Role{record.Original, record.Variant} {
		p := &sides[i]
		p.ID, p.Group, p.Role, p.Seed = group+"/"+string(role), group, role, seed
		p.Tags[record.PairTag] = pair.Differs()
	}
	return sides
}
