package formats

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// letteredOption matches "A. left", "(A) left", "A) left", "A: left", "[A] left" and "A - left".
var letteredOption = regexp.MustCompile(`(?s)^\s*[(\[]?([A-Za-z])(?:[)\]][.:]?|[.:]| - )\s*(\S.*)$`)

// cutLetter returns the position that an option's letter gives it, or -1, and its text.
func cutLetter(option string) (at int, text string) {
	m := letteredOption.FindStringSubmatch(option)
	if m == nil {
		return -1, option
	}
	return int(strings.ToUpper(m[1])[0] - 'A'), m[2]
}

// dropLetters takes the letters off options that are all lettered in order, since a prompt gives them its own.
func dropLetters(p *record.Probe) {
	bare := slices.Clone(p.Choices)
	for i := range bare {
		var at int
		if at, bare[i] = cutLetter(bare[i]); at != i {
			return
		}
	}
	for i, answer := range p.Answers {
		if at := slices.Index(p.Choices, answer); at >= 0 {
			p.Answers[i] = bare[at]
		}
	}
	p.Choices = bare
}

// settleChoices leaves each question with bare options, and the right one's text as its truth. The truth is first
// read against the options as they came, where "A" can only be a letter even if an option is "B. A".
func settleChoices(f *QuestionFile) error {
	err := resolveChoices(f)
	for i := range f.Probes {
		dropLetters(&f.Probes[i])
	}
	if err != nil {
		return resolveChoices(f)
	}
	return nil
}
