package audit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/guess"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// Harder describes a subset that is harder to guess.
type Harder struct {
	Kept   int `json:"kept"` // of the questions that can be guessed
	Rounds int `json:"rounds"`
	// Metrics are what guessers earn that were trained afresh on the subset alone.
	Metrics score.Metrics `json:"metrics"`
}

// roundShare is the share of a family that a round drops.
const roundShare = 0.05

// Harden returns the questions without the most guessable, in their order, and sets r.Harder. It drops them in
// rounds and trains the learner again after each. To drop at once all that it got right would leave a set on
// which the opposite guess wins. Each family of questions is pruned apart, so that none is emptied, down to the
// share to keep or until guessing no longer beats chance on it.
// A group stays or goes whole, and what cannot be guessed stays. The seed breaks ties.
func (r *Result) Harden(keep float64, seed uint64) ([]record.Probe, error) {
	left := probesOf(r.guessed())
	if len(left) == 0 {
		return nil, errors.New("no question has a short answer, so none can be guessed and there is no harder subset")
	}
	h, dropped := &Harder{}, map[string]bool{}
	stays := func(p record.Probe) bool { return !dropped[groupOf(&p)] }
	sizes := map[string]int{} // of the families, at the start
	var families map[string]*family
	for {
		before := len(dropped)
		families = rate(left)
		for name, f := range families {
			sizes[name] = cmp.Or(sizes[name], len(f.probes))
			size := float64(sizes[name])
			for _, id := range f.easiest(int(math.Ceil(roundShare*size)), len(f.probes)-int(math.Ceil(keep*size)), seed) {
				dropped[id] = true
			}
		}
		if len(dropped) == before {
			break
		}
		left = lists.Filter(left, stays)
		h.Rounds++
	}
	fresh := &Result{Items: itemsOf(left)}
	fresh.guess(nil, nil)
	fresh.summarize()
	h.Kept, h.Metrics = len(left), lo.PickByKeys(fresh.Metrics, blindKeys)
	h.Metrics[familyKey] = familyAccuracy(families)
	r.Harder = h
	return lists.Filter(r.probes, stays), nil
}

// A family is some like questions, as the learner finds them.
type family struct {
	groups []*group
	probes []record.Probe
	earned float64 // by the learner
}

type group struct {
	id     string
	family *family // that of its first question
	size   int
	ease   float64 // beyond chance, summed
}

// rate trains the learner on the questions, and returns their families by name.
func rate(asked []record.Probe) map[string]*family {
	families, groups := map[string]*family{}, map[string]*group{}
	for i, guessed := range guess.Rated(asked) {
		p := &asked[i]
		g := groups[groupOf(p)]
		if g == nil {
			f := cmp.Or(families[guessed.Family], &family{})
			g = &group{id: groupOf(p), family: f}
			families[guessed.Family], groups[g.id], f.groups = f, g, append(f.groups, g)
		}
		g.size++
		g.ease += *rounded(guessed.Ease) - chance(p)
		g.family.probes = append(g.family.probes, *p)
		g.family.earned += guess.Credit(p, guessed.Text)
	}
	return families
}

// easiest returns the ids of the easiest groups: enough to hold the questions wanted, and never more than most.
// It returns none where guessing does no better than chance.
func (f *family) easiest(wanted, most int, seed uint64) (ids []string) {
	if !f.beatsChance() {
		return nil
	}
	seeded.Shuffle(seeded.Rand(seed, "harder"), f.groups)
	slices.SortStableFunc(f.groups, func(a, b *group) int { return cmp.Compare(b.ease/float64(b.size), a.ease/float64(a.size)) })
	taken := 0
	for _, g := range f.groups {
		if taken < wanted && taken+g.size <= most {
			ids, taken = append(ids, g.id), taken+g.size
		}
	}
	return ids
}

// beatsChance also tries the best single answer, since the learner falls below chance before answers are balanced.
func (f *family) beatsChance() bool {
	var luck, constant float64
	_, guesses := guess.Constant(f.probes)
	for i := range f.probes {
		luck, constant = luck+chance(&f.probes[i]), constant+guess.Credit(&f.probes[i], guesses[i])
	}
	// A lead within one standard error of chance, at its largest, is no lead.
	return max(f.earned, constant) > luck+math.Sqrt(float64(len(f.probes)))/2
}

const familyKey = "family_accuracy"

// familyAccuracy is what each family's best single answer earns. It is a check on the learner, against which
// the subset was chosen, and which may fall below it there.
func familyAccuracy(families map[string]*family) score.Metric {
	var asked []record.Probe
	var guesses []string
	for _, name := range slices.Sorted(maps.Keys(families)) {
		_, constant := guess.Constant(families[name].probes)
		asked, guesses = append(asked, families[name].probes...), append(guesses, constant...)
	}
	return accuracy(asked, guesses)
}

// chance is what a draw among a question's possible answers earns, and 0 where they are open.
func chance(p *record.Probe) float64 {
	switch {
	case len(p.Choices) > 0:
		return 1 / float64(len(p.Choices))
	case reply.Label(p.Answers) != "":
		return 0.5
	}
	return 0
}

func (h *Harder) table(of int) table.Table {
	title := fmt.Sprintf("Harder subset: %s of %s, after %s", table.Count(h.Kept), table.Plural(of, "question"), table.Plural(h.Rounds, "round"))
	return summary.Metrics(title, h.Metrics, append(slices.Clone(blindKeys), familyKey),
		"family_accuracy is that of each family's best single answer",
		"these guessers were trained afresh on the subset; one of another design may earn more")
}
