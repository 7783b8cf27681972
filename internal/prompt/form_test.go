package prompt

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestAStatedFormSetsTheInstruction(t *testing.T) {
	for form, want := range map[record.Form]string{
		"": "Answer with a word or a short phrase.", record.NumberForm: "Answer with a number.", record.YesNoForm: "Answer yes or no.", record.DescriptionForm: "",
	} {
		if got := instruction(&record.Probe{Question: "The sink?", Form: form}); got != want {
			t.Errorf("%q: got %q, want %q", form, got, want)
		}
	}
}
