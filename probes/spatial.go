package probes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/generate/spatial"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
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
	// Types are the question types to make, of direction, containment, contact, distance, color, shape,
	// size, comparison, quantity and usage. Empty means all but usage.
	Types []string
	// Lexicon names the objects. Nil means the default.
	Lexicon *scene.Lexicon
	// Dir, if set, adds minimal pairs, and is the folder that their edited scenes are written to. They
	// are up to a third of Pairs, or with Pairs 0 up to four for each scene.
	Dir string
	// Locate gives the folder of a scene's raw scan, whose mesh is then edited and written to Dir as a
	// scan. Where it is nil or finds none, the boxes are edited.
	Locate func(sceneID string) (scanDir string, ok bool)
	// Matched pairs only rooms that context cannot tell apart: of one type, with much the same classes, and
	// with either answer possible in both. There are then no opposite pairs.
	Matched bool
}

// Validate reports options that make no sense.
func (o SpatialOptions) Validate() error {
	for _, t := range o.Types {
		if !slices.Contains(spatial.Types(), t) {
			return suggest.Unknown("type", t, spatial.Types())
		}
	}
	if o.Pairs < 0 {
		return fmt.Errorf("cannot make %d pairs; ask for a positive number", o.Pairs)
	}
	return nil
}

// Spatial makes questions from the scene graph, in verified pairs whose sides share no correct
// answer: one question in two rooms, opposite questions in one scene, or one question before and
// after an edit. The tag [record.PairTag] says which.
// Each probe lists every correct answer, and the facts that it rests on.
//
// It fails only on options that make no sense, and where edited scenes cannot be read or written.
// Incomplete scenes and pictures give no probe.
func Spatial(d *scene.Dataset, o SpatialOptions) (Set, error) {
	if err := o.Validate(); err != nil {
		return Set{}, err
	}
	o.Lexicon = cmp.Or(o.Lexicon, scene.DefaultLexicon())
	ask, pairUp, none := spatial.Ask, spatial.Pairs, "no two questions have different answers"
	if o.Matched {
		ask, pairUp, none = spatial.AskWidely, spatial.MatchedPairs, "no two rooms of one type are alike and differ in an answer"
	}
	sheets := make([]*spatial.Sheet, len(d.Scenes))
	parallel.For(len(sheets), func(i int) {
		sheets[i] = ask(relations.New(&d.Scenes[i], relations.Options{Lexicon: o.Lexicon}), o.Types...)
	})
	var set Set
	for i := range sheets {
		if sheets[i].Len() == 0 {
			set.skipScene(&d.Scenes[i], "the scene answers no question by a margin")
		}
	}
	minimal, err := minimalPairs(d, sheets, o, &set)
	if err != nil {
		return Set{}, err
	}
	pairs := append(pairUp(sheets, o.Lexicon, max(0, o.Pairs-len(minimal)), o.Seed), minimal...)
	set.Probes = slices.Grow(set.Probes, 2*len(pairs))[:2*len(pairs)]
	parallel.For(len(pairs), func(i int) {
		sides := spatialPair(pairs[i], &o.Seed)
		copy(set.Probes[2*i:], sides[:])
	})
	if len(set.Probes) == 0 && (len(set.Skipped) == 0 || o.Matched) {
		set.skip(none)
	}
	return set, nil
}

// minimalPairs writes the edited scenes, and counts in set the pairs that a mesh did not bear out.
func minimalPairs(d *scene.Dataset, sheets []*spatial.Sheet, o SpatialOptions, set *Set) ([]spatial.Pair, error) {
	if o.Dir == "" {
		return nil, nil
	}
	limit := 4 * len(d.Scenes)
	if o.Pairs > 0 {
		limit = o.Pairs / 3
	}
	studio := edit.NewStudio(d, edit.Options{Dir: o.Dir, Lexicon: o.Lexicon, Locate: o.Locate})
	pairs, lost, err := spatial.MinimalPairs(d, sheets, spatial.MinimalOptions{
		Studio: studio, Lexicon: o.Lexicon, Types: o.Types, Limit: limit, Seed: o.Seed,
	})
	for range lost {
		set.skip("the mesh did not bear out a minimal pair, or its reverse")
	}
	return pairs, cmp.Or(err, studio.Close())
}

// spatialPair puts both sides in one wording. The group is a digest of what is asked where, so that
// an id gives no answer away, and answers to one set never pass for answers to another.
func spatialPair(pair spatial.Pair, seed *uint64) [2]record.Probe {
	a, b := pair.Original, pair.Variant
	rng := seeded.Rand(*seed, "spatial", a.Scene.ID, a.String(), b.Scene.ID, b.String())
	group, wording := fmt.Sprintf("%016x/%s", rng.Uint64(), record.Spatial), pair.Wording(spatial.Wording(rng.Uint32()))
	sides := [2]record.Probe{a.Probe(wording), b.Probe(wording)}
	for i, role := range [...]record.Role{record.Original, record.Variant} {
		p := &sides[i]
		p.ID, p.Group, p.Role, p.Seed = group+"/"+string(role), group, role, seed
		p.Tags[record.PairTag] = pair.Differs()
		if pair.Edit != "" {
			p.Tags[record.EditTag] = string(pair.Edit)
		}
	}
	return sides
}
