package guess

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// A Fitter holds a guess that was made from a question's words to the form of answer that its probe asks for.
// The zero value knows no probe.
type Fitter struct {
	probes map[string]*record.Probe
	sides  []string // the answers that situated questions offer, in order
}

// NewFitter returns the fitter for some probes.
func NewFitter(probes []record.Probe) Fitter {
	f := Fitter{probes: make(map[string]*record.Probe, len(probes))}
	for i := range probes {
		p := &probes[i]
		f.probes[p.ID] = p
		if p.Kind == record.Situated && len(p.Answers) > 0 && !slices.Contains(f.sides, p.Answers[0]) {
			f.sides = append(f.sides, p.Answers[0])
		}
	}
	slices.Sort(f.sides)
	return f
}

// Fit returns the guess if it is in the form of the probe with that id, and else one fixed guess for that form.
func (f Fitter) Fit(id, guess string) string {
	switch p := f.probes[id]; {
	case p == nil || len(p.Choices) > 0:
	case p.Form == record.NumberForm:
		if digits, _ := reply.Number(p.Question, guess, p.Unit); digits == "" {
			metre, _ := reply.Number(p.Question, "1 m", p.Unit)
			if p.Unit == "" {
				metre = ""
			}
			return cmp.Or(metre, fixedGuesses["quantity"])
		}
	case p.Form == record.YesNoForm && p.Kind != record.Dialogue && reply.Label([]string{guess}) == "":
		return fixedGuesses[yesNoKind]
	case p.Kind == record.Situated && len(f.sides) > 0 && !slices.Contains(f.sides, guess):
		return f.sides[0]
	}
	return guess
}

// formedKind is [kindOf], except that it sets apart the probes whose form of answer their words do not tell.
func formedKind(p *record.Probe) string {
	switch {
	case p.Form == record.NumberForm && p.Unit != "":
		return numberKind + " " + p.Unit
	case p.Form == record.NumberForm:
		return "quantity"
	case p.Form == record.YesNoForm:
		return yesNoKind
	case p.Kind == record.Situated:
		return string(record.Situated)
	}
	return kindOf(p.Question)
}
