package probes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// matched adds to the set pairs of rooms that context cannot tell apart.
func (o ExistOptions) matched(scans []*existScan, index *absence.Index, set *Set) {
	asked := map[string]*scene.Scene{}
	var classes []string
	for _, s := range scans {
		asked[s.ID], classes = s.Scene, append(classes, s.present...)
	}
	known := slices.Clone(scans)
	for i := range o.AllScans {
		if s := &o.AllScans[i]; asked[s.ID] == nil && !s.Incomplete && s.Picture == nil {
			known = append(known, &existScan{Scene: s})
		}
	}
	slices.SortFunc(known, func(a, b *existScan) int { return cmp.Compare(a.ID, b.ID) })
	contexts := lists.Map(known, func(s *existScan) match.Context { return match.ContextOf(s.Scene, o.Lexicon) })
	absent := lists.Map(known, func(s *existScan) []string { return index.AllAbsent(s.Scene) })
	somewhereAbsent := lo.Keyify(slices.Concat(absent...))
	classes = lists.Filter(lists.Distinct(classes), func(class string) bool { return lo.HasKey(somewhereAbsent, class) })
	questions := make([][]match.Case, len(classes))
	for q, class := range classes {
		for i, s := range known {
			c := match.Case{Scan: s.ID, Room: s.RoomID(), Context: contexts[i], Eligible: asked[s.ID] != nil}
			if _, c.Yes = slices.BinarySearch(c.Context.Classes, class); c.Yes {
				c.Context = c.Context.Without(func(other string) bool { return o.Lexicon.IsA(other, class) })
				// No "no" room holds a look-alike, so one would give the answer away.
				if len(index.Could(s.Scene, class)) > len(o.members(s.Scene, class)) {
					continue
				}
			} else if _, sure := slices.BinarySearch(absent[i], class); !sure {
				continue
			}
			questions[q] = append(questions[q], c)
		}
	}
	made, paired := map[string]int{}, map[string]bool{}
	for _, pair := range match.Pairs(questions, o.Seed) {
		class, cases := classes[pair.Question], questions[pair.Question]
		yes, no := asked[cases[pair.Yes].Scan], asked[cases[pair.No].Scan]
		set.Probes = append(set.Probes, o.pair(yes, no, class, made[class], record.ScenePair)...)
		made[class]++
		paired[yes.ID], paired[no.ID] = true, true
	}
	for range len(scans) - len(paired) {
		set.skip("no other room of the scan's type is enough like it")
	}
}

// pair words the nth pair about a class. The group is a digest and the roles are drawn, so that no id
// gives an answer away.
func (o ExistOptions) pair(yes, no *scene.Scene, class string, n int, differs string) []record.Probe {
	rng := seeded.Rand(o.Seed, "exist pair", class, yes.ID, no.ID)
	group := fmt.Sprintf("%016x/exist-%s", rng.Uint64(), o.Sampler)
	sides := seeded.Shuffled(rng, []record.Probe{o.probe(yes, class, n), o.probe(no, class, n)})
	for i, role := range [...]record.Role{record.Original, record.Variant} {
		p := &sides[i]
		p.ID, p.Group, p.Role, p.Tags[record.PairTag] = group+"/"+string(role), group, role, differs
	}
	return sides
}
