package formats

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// AskChoiceOrNumber completes a question whose record has options and a letter as its truth, or else a number in a unit.
func AskChoiceOrNumber(p *record.Probe, r *fileio.Record, unit string) (err error) {
	if p.Choices, err = choicesOf(r); err != nil {
		return err
	}
	if len(p.Choices) == 0 {
		if p.Form, p.Unit = record.NumberForm, unit; len(p.Numbers()) < len(p.Answers) {
			return fmt.Errorf("the question has no options, and its answer %q is not a number; add the options or mend the answer", p.Answers)
		}
		return nil
	}
	p.Form = record.ChoiceForm
	for i, answer := range p.Answers {
		at := byLetter(answer, p.Choices)
		if at < 0 || at >= len(p.Choices) {
			return fmt.Errorf("the answer %q is not the letter of one of the %d options; mend it", answer, len(p.Choices))
		}
		p.Answers[i] = p.Choices[at]
	}
	dropLetters(p)
	return nil
}
