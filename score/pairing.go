package score

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// A pairing is the answer that counts for each probe.
type pairing struct {
	answers []*record.Answer // by the probe's position; nil or an error where there is none
	counts  Counts
	unknown string // the first id that names no probe
}

func pair(probes []record.Probe, answers []record.Answer) (*pairing, error) {
	position := make(map[string]int, len(probes))
	for i := range probes {
		if position[probes[i].ID] = i; len(position) != i+1 {
			return nil, fmt.Errorf("two probes have the id %q; give each its own", probes[i].ID)
		}
	}
	p := &pairing{answers: make([]*record.Answer, len(probes)), counts: Counts{Expected: len(probes)}}
	for n := range answers {
		switch i, known := position[answers[n].ID]; {
		case !known:
			if p.counts.Unknown++; p.counts.Unknown == 1 {
				p.unknown = answers[n].ID
			}
		case p.answers[i] == nil || p.answers[i].Error != "":
			p.answers[i] = &answers[n]
		case answers[n].Error == "":
			p.counts.Duplicate++
		}
	}
	for _, a := range p.answers {
		switch {
		case a == nil:
			p.counts.Missing++
		case a.Error != "":
			p.counts.Error++
		default:
			p.counts.Answered++
		}
	}
	return p, nil
}

// gaps gives an example of each way in which the answers fall short.
func (p *pairing) gaps(probes []record.Probe, malformed []error) []string {
	var details []string
	for _, err := range malformed[:min(len(malformed), 3)] {
		details = append(details, "malformed: "+err.Error())
	}
	if i := slices.Index(p.answers, nil); i >= 0 {
		details = append(details, fmt.Sprintf("first missing: %q", probes[i].ID))
		if p.lacksOnlyRepeats(probes) {
			details = append(details, "only repeats are missing; after export, run the loop on NAME.repeat.json too and name both outputs")
		}
	}
	if i := slices.IndexFunc(p.answers, func(a *record.Answer) bool { return a != nil && a.Error != "" }); i >= 0 {
		details = append(details, fmt.Sprintf("first failed: %q: %.200s", probes[i].ID, p.answers[i].Error))
	}
	if p.counts.Unknown > 0 {
		details = append(details, p.differentSets())
	}
	return details
}

func (p *pairing) lacksOnlyRepeats(probes []record.Probe) bool {
	for i, a := range p.answers {
		if a == nil && probes[i].Role != record.Repeat {
			return false
		}
	}
	return true
}

func (p *pairing) differentSets() string {
	return fmt.Sprintf("the sets differ: %s to no question here, such as %.80q; were they made for another split or version?",
		table.Plural(p.counts.Unknown, "answer"), p.unknown)
}
