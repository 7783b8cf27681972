package audit

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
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
	var order []string
	groups := map[string][]*Item{}
	for i := range r.Items {
		group := groupOf(r.Items[i].probe)
		if groups[group] == nil {
			order = append(order, group)
		}
		groups[group] = append(groups[group], &r.Items[i])
	}
	keep := map[string]bool{}
	strata := map[string]map[string][]string{} // groups, by stratum and label
	for _, group := range order {
		first := groups[group][0].probe
		sound, label := true, reply.Label(first.Answers)
		for _, item := range groups[group] {
			sound = sound && item.Verdict != check.Contradicted && item.Verdict != doubtful
			if reply.Label(item.probe.Answers) != label {
				label = ""
			}
		}
		if !sound || label == "" {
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
	var kept []record.Probe
	for _, p := range r.probes {
		if keep[groupOf(&p)] {
			kept = append(kept, p)
		}
	}
	return kept
}

func groupOf(p *record.Probe) string {
	if p.Group == "" {
		return p.ID
	}
	return p.Group
}

func stratum(p *record.Probe) string {
	if topic, _ := question.ParseBare(p.Question); topic == question.Existence || p.Kind == record.Exist {
		return wording(p)
	}
	first, _, _ := strings.Cut(strings.ToLower(p.Question), " ")
	return first
}
