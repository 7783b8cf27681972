package probes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	editedSampler Sampler = "edited" // names edited pairs in tags and ids

	editedPerScan = 4
	mostRemoved   = 3   // objects on one side of a pair
	likeSize      = 1.5 // the most by which the diagonals of an object and its decoy differ, as a ratio
)

// A removal is one room twice: without all of a class, and without as many decoys.
type removal struct {
	class   string
	yes, no *edit.Draft
}

// edited adds to the set pairs of one room with and without a class, and writes their scenes.
func (o ExistOptions) edited(d *scene.Dataset, scans []*existScan, index *absence.Index, set *Set) error {
	studio := edit.NewStudio(d, edit.Options{Dir: o.Dir, Lexicon: o.Lexicon, Locate: o.Locate})
	made := map[string]int{}
	for batch := range slices.Chunk(scans, runtime.GOMAXPROCS(0)) { // a draft of a mesh is large
		classes := lists.Map(batch, func(s *existScan) []string {
			return lists.Filter(s.present, func(class string) bool { return index.AbsentOnceRemoved(s.Scene, class) })
		})
		removals := make([][]removal, len(batch))
		parallel.For(len(batch), func(i int) { removals[i] = o.removals(studio, batch[i].Scene, classes[i]) })
		for i, s := range batch {
			if len(removals[i]) == 0 {
				set.skip("no class can be removed cleanly, with a decoy of like size")
			}
			for _, r := range removals[i] {
				// Scenes are numbered as they are kept, and a number must not tell the answer.
				for _, draft := range seeded.Shuffled(seeded.Rand(o.Seed, "exist keep", s.ID, r.class), []*edit.Draft{r.yes, r.no}) {
					if _, err := studio.Keep(draft); err != nil {
						return err
					}
				}
				for _, p := range o.pair(r.yes.Scene, r.no.Scene, r.class, made[r.class], record.EditPair) {
					p.Tags[record.EditTag] = string(edit.Remove)
					set.Probes = append(set.Probes, p)
				}
				made[r.class]++
			}
		}
	}
	return studio.Close()
}

// removals tries the classes in random order, until it has enough.
func (o ExistOptions) removals(studio *edit.Studio, s *scene.Scene, classes []string) (found []removal) {
	rng, taken := seeded.Rand(o.Seed, "exist edited", s.ID), map[*scene.Object]bool{}
	for _, class := range seeded.Shuffled(rng, classes) {
		targets := o.members(s, class)
		if len(targets) > mostRemoved {
			continue
		}
		no, err := studio.TryRemoving(s, targets)
		if err != nil {
			continue // the studio's Close reports a scan that cannot be read
		}
		if yes := o.withoutDecoys(studio, s, targets, taken, rng); yes != nil {
			if found = append(found, removal{class, yes, no}); len(found) == editedPerScan {
				break
			}
		}
	}
	return found
}

// withoutDecoys removes, for each target, the object nearest to it in size that can go, or returns nil.
// A decoy leaves another of its class behind, so both sides of the pair hold the same other classes.
// It serves one pair only, and is then marked as taken: a scene that came up twice would be a "yes".
func (o ExistOptions) withoutDecoys(studio *edit.Studio, s *scene.Scene, targets []*scene.Object, taken map[*scene.Object]bool, rng *rand.Rand) (draft *edit.Draft) {
	left := map[string]int{}
	var others, decoys []*scene.Object
	for i := range s.Objects {
		if object := &s.Objects[i]; !slices.Contains(targets, object) && o.Lexicon.Nameable(object.Label) {
			others = append(others, object)
			left[o.Lexicon.Class(object.Label)]++
		}
	}
	seeded.Shuffle(rng, others)
	for n, target := range targets {
		gap := func(other *scene.Object) float64 { return math.Abs(math.Log(other.Diagonal() / target.Diagonal())) }
		slices.SortStableFunc(others, func(a, b *scene.Object) int { return cmp.Compare(gap(a), gap(b)) })
		for _, other := range others {
			class := o.Lexicon.Class(other.Label)
			if gap(other) > math.Log(likeSize) || left[class] < 2 || taken[other] || slices.Contains(decoys, other) {
				continue
			}
			if tried, err := studio.TryRemoving(s, append(slices.Clone(decoys), other)); err == nil {
				draft, decoys = tried, append(decoys, other)
				left[class]--
				break
			}
		}
		if len(decoys) == n {
			return nil
		}
	}
	for _, decoy := range decoys {
		taken[decoy] = true
	}
	return draft
}
