package record

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
)

// Form is the kind of answer that a probe asks for. It decides how a reply is read and judged.
type Form string

// The forms of answer.
const (
	TextForm        Form = "text"        // a word or a short phrase
	YesNoForm       Form = "yes_no"      // yes or no
	ChoiceForm      Form = "choice"      // one of the probe's choices
	NumberForm      Form = "number"      // a count or a measurement
	BoxForm         Form = "box"         // where in the scene something is
	CaptionForm     Form = "caption"     // words on one object, which count where the box beside them is right
	ObjectForm      Form = "object"      // the id of one object
	DescriptionForm Form = "description" // sentences about the scene
)

var forms = []string{string(TextForm), string(YesNoForm), string(ChoiceForm), string(NumberForm), string(BoxForm), string(CaptionForm), string(ObjectForm), string(DescriptionForm)}

// Forms returns each probe's form of answer: the one that it states, or else the one that follows from the set.
//
// A probe with choices asks for a choice, and one of kind describe for a description. It asks for yes or no
// where all the known answers of its kind are one or the other. So a set such as SQA3D, which has some among
// other answers, is text throughout, as its papers score it. The turns of a dialogue are text too.
// In a file of several [Sets], each is taken on its own.
func Forms(probes []Probe) []Form {
	sets := Sets(probes)
	if sets == nil {
		return formsWithin(probes)
	}
	found := make([]Form, len(probes))
	for _, set := range sets {
		for i, form := range formsWithin(set.Of(probes)) {
			found[set.Members[i]] = form
		}
	}
	return found
}

func formsWithin(probes []Probe) []Form {
	closed := map[Kind]bool{}
	for i := range probes {
		p := &probes[i]
		if so, seen := closed[p.Kind]; (so || !seen) && len(p.Answers) > 0 && len(p.Choices) == 0 {
			closed[p.Kind] = reply.Label(p.Answers) != ""
		}
	}
	found := make([]Form, len(probes))
	for i := range probes {
		switch p := &probes[i]; {
		case p.Form != "":
			found[i] = p.Form
		case len(p.Choices) > 0:
			found[i] = ChoiceForm
		case p.Kind == Describe:
			found[i] = DescriptionForm
		case p.Kind != Dialogue && closed[p.Kind]:
			found[i] = YesNoForm
		default:
			found[i] = TextForm
		}
	}
	return found
}

// Numbers returns the values, in the probe's unit, of those of its answers that are numbers.
func (p *Probe) Numbers() (values []float64) {
	for _, answer := range p.Answers {
		digits, _ := reply.Number(p.Question, answer, p.Unit)
		if value, err := strconv.ParseFloat(digits, 64); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// checkForm refuses a stated form that the rest of the probe contradicts.
func (p *Probe) checkForm() error {
	switch {
	case p.Form == "":
	case p.Locates() && len(p.Choices) == 0:
		return p.checkTargets()
	case p.Form == NumberForm && p.Unit != "" && !slices.Contains(reply.Units(), p.Unit):
		return suggest.Unknown("unit", p.Unit, reply.Units())
	case p.Form == NumberForm && len(p.Choices) == 0 && len(p.Numbers()) < len(p.Answers):
		return fmt.Errorf(`probe %q has the form %q, but its answers are %q; make each one number, or use the form %q`, p.ID, p.Form, p.Answers, TextForm)
	case !slices.Contains(forms, string(p.Form)):
		return suggest.Unknown("form", string(p.Form), forms)
	case (p.Form == ChoiceForm) != (len(p.Choices) > 0):
		return fmt.Errorf(`probe %q has the form %q and %d choices; give "choices" and the form %q together, or neither`, p.ID, p.Form, len(p.Choices), ChoiceForm)
	case p.Form == YesNoForm && p.Kind != Dialogue && len(p.Answers) > 0 && reply.Label(p.Answers) == "":
		return fmt.Errorf(`probe %q has the form %q, but its answers are %q; make them all "yes" or all "no", or use the form %q`, p.ID, p.Form, p.Answers, TextForm)
	}
	return nil
}
