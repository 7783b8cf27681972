package score

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/record"
)

// A form is how the replies to one kind of answer are read and judged.
type form struct {
	// read finds the answer in it.final, and names the rule that found it. No answer is "".
	read func(it *item) (answer, rule string)
	// credit says how right an item's answer is, from 0 to 1, by the truth of a probe that asks the same:
	// the item's own, or that of another scene. It is nil where a reply is not right or wrong as a whole.
	credit func(it *item, truth *record.Probe) float64
	// fault, if set, names the way in which a wrong answer is wrong.
	fault func(it *item) string
	// closed marks a form whose answers are read to one spelling each. Its items count in accuracy.
	closed bool
}

var forms = map[record.Form]*form{
	record.TextForm:        textForm,
	record.ObjectForm:      objectForm,
	record.YesNoForm:       yesNoForm,
	record.ChoiceForm:      choiceForm,
	record.NumberForm:      numberForm,
	record.BoxForm:         boxForm,
	record.CaptionForm:     captionForm,
	record.DescriptionForm: descriptionForm,
}

// formOf returns the form that reads a probe's replies. In a dialogue any short answer may be a refusal.
func formOf(p *record.Probe, name record.Form) (*form, error) {
	switch {
	case forms[name] == nil:
		return nil, fmt.Errorf("probe %q asks for the form %q, which this release cannot score; state the form %q to compare its answers as words",
			p.ID, name, record.TextForm)
	case p.Kind == record.Dialogue && (name == record.TextForm || name == record.YesNoForm):
		return turnForm, nil
	}
	return forms[name], nil
}
