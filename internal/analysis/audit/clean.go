package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
)

// Clean returns the questions, in their order, without contradicted and doubtful labels, and with
// as many yes as no: for each existence question, and among the other yes-or-no questions that start
// with the same word. The seed chooses which of the surplus go. A group stays or goes whole,
// and one with no label goes.
func (r *Result) Clean(seed uint64) []record.Probe {
	keep := map[string]bool{}
	strata := map[string]map[string][]string{} // groups, by stratum and label
	for _, items := range lo.PartitionBy(r.Items, func(item Item) string { return groupOf(item.probe) }) {
		first := items[0].probe
		group, label := groupOf(first), reply.Label(first.Answers)
		sound := lo.NoneBy(items, func(item Item) bool { return item.Verdict == check.Contradicted || item.Verdict == doubtful })
		mixed := slices.ContainsFunc(items, func(item Item) bool { return reply.Label(item.probe.Answers) != label })
		if !sound || mixed || label == "" {
			keep[group] = sound
			continue
		}
		key := stratum(first)
		if strata[key] == nil {
			strata[key] = map[string][]string{}
		}
		strata[key][label] = append(strata[key][label], group)
	}
	for key, sides := range strata {
		n := min(len(sides["yes"]), len(sides["no"]))
		for label, side := range sides {
			for _, i := range seeded.Rand(seed, "audit", key, label).Perm(len(side))[:n] {
				keep[side[i]] = true
			}
		}
	}
	return lists.Filter(r.probes, func(p record.Probe) bool { return keep[groupOf(&p)] })
}

func groupOf(p *record.Probe) string { return cmp.Or(p.Group, p.ID) }

func stratum(p *record.Probe) string {
	if topic, _ := question.ParseBare(p.Question); topic == question.Existence || p.Kind == record.Exist {
		return reply.Normalize(p.Question) + "\n" + strings.Join(slices.Sorted(slices.Values(p.Choices)), "\n")
	}
	first, _, _ := strings.Cut(strings.ToLower(p.Question), " ")
	return first
}
