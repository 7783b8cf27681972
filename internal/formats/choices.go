package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// maxChoices is the number of letters.
const maxChoices = 26

var (
	choiceColumns  = []string{"choices", "options"}
	optionPrefixes = []string{"", "option_", "choice_", "options.", "choices."}
)

func letter(i int) string { return string(rune('A' + i)) }

// optionColumns returns the names that the column of the i-th option may have.
func optionColumns(i int) []string {
	return lists.Map(optionPrefixes, func(prefix string) string { return prefix + strings.ToLower(letter(i)) })
}

var (
	secondOptionColumns = optionColumns(1)
	allOptionColumns    = slices.Concat(lo.Times(maxChoices, optionColumns)...)
)

// HasChoices reports whether a record is a multiple-choice question.
func HasChoices(r *fileio.Record) bool {
	return r.Has(choiceColumns...) || r.Has("choices.text") || r.Has(secondOptionColumns...)
}

// choicesOf reads a list of choices, or the columns or keys A, B, C and so on.
func choicesOf(r *fileio.Record) ([]string, error) {
	choices := textsWithin(r, choiceColumns)
	if byLetter := fileio.NewRecord(0, r.Nested(choiceColumns...)); byLetter.Has(secondOptionColumns...) {
		r, choices = &byLetter, nil
	}
	if len(choices) == 0 && r.Has(secondOptionColumns...) {
		for i := 0; i < maxChoices && r.Has(optionColumns(i)...); i++ {
			choices = append(choices, r.ID(optionColumns(i)...))
		}
		for len(choices) > 0 && choices[len(choices)-1] == "" {
			choices = choices[:len(choices)-1]
		}
	}
	if gap := slices.Index(choices, ""); gap >= 0 && gap < maxChoices {
		return nil, fmt.Errorf("option %s is empty; fill it (pandas writes None and NA as blanks unless keep_default_na=False)", letter(gap))
	}
	if len(choices) > maxChoices {
		return nil, fmt.Errorf("%d options are more than the limit of %d, one for each letter; drop some", len(choices), maxChoices)
	}
	if len(choices) == 1 {
		return nil, fmt.Errorf(`the choices %.60q are not a list of 2 to %d; write them as ["red", "blue"], or in columns A, B, C`, choices, maxChoices)
	}
	return choices, nil
}

// A reading finds the position of the choice that an answer names. It may be out of range.
type reading func(answer string, choices []string) int

func byText(answer string, choices []string) int {
	if at := slices.Index(choices, answer); at >= 0 {
		return at
	}
	same := func(choice string) bool { return fold(choice) == fold(answer) }
	at := slices.IndexFunc(choices, same)
	if slices.ContainsFunc(choices[at+1:], same) {
		return -1
	}
	return at
}

func byLetter(answer string, _ []string) int {
	if answer = strings.ToUpper(strings.Trim(answer, "(). ")); len(answer) == 1 {
		return int(answer[0]) - 'A'
	}
	return -1
}

func fromZero(answer string, _ []string) int { return Position(strings.TrimSpace(answer)) }
func fromOne(answer string, _ []string) int  { return Position(strings.TrimSpace(answer)) - 1 }

// byEither is for a column that mixes texts and letters. An answer that is both must agree.
func byEither(answer string, choices []string) int {
	text, lettered := byText(answer, choices), byLetter(answer, choices)
	if at, rest := cutLetter(answer); text < 0 && at >= 0 && at < len(choices) && fold(choices[at]) == fold(rest) {
		return at
	}
	if lettered < 0 || lettered >= len(choices) {
		return text
	}
	if text >= 0 && text != lettered {
		return -1
	}
	return lettered
}

// apply returns each question's answers under the reading, or the first question that it fails on.
func (read reading) apply(probes []record.Probe) (answers [][]string, failed int) {
	answers = make([][]string, len(probes))
	for i := range probes {
		p := &probes[i]
		for _, answer := range p.Answers {
			if len(p.Choices) > 0 {
				at := read(answer, p.Choices)
				if at < 0 || at >= len(p.Choices) {
					return nil, i
				}
				answer = p.Choices[at]
			}
			answers[i] = append(answers[i], answer)
		}
	}
	return answers, -1
}

// resolveChoices turns each answer into its choice's text. The whole column decides whether answers
// are texts, letters or numbers, since one row cannot: an option may itself be "A" or "2".
func resolveChoices(f *QuestionFile) error {
	for _, rivals := range [][]reading{{byText, byLetter}, {fromZero, fromOne}, {byEither}} {
		var found [][]string
		for _, read := range rivals {
			answers, _ := read.apply(f.Probes)
			for i := range min(len(found), len(answers)) {
				if !slices.Equal(found[i], answers[i]) {
					return f.ErrorAt(i, fmt.Errorf("the answer %q may mean %q or %q; name it another way, by its letter or its text",
						f.Probes[i].Answers, found[i], answers[i]))
				}
			}
			if answers != nil {
				found = answers
			}
		}
		for i := range found {
			f.Probes[i].Answers = found[i]
		}
		if found != nil {
			return nil
		}
	}
	_, i := reading(byEither).apply(f.Probes)
	return f.ErrorAt(i, fmt.Errorf("the answer %q does not name one of the choices %.40q; give its letter or its text", f.Probes[i].Answers, f.Probes[i].Choices))
}

// WarnOfRepeatedChoices counts the questions that have one option under two letters.
func WarnOfRepeatedChoices(f *QuestionFile) {
	ids := lo.FilterMap(f.Probes, func(p record.Probe, _ int) (string, bool) { return p.ID, len(lo.Uniq(p.Choices)) < len(p.Choices) })
	if len(ids) > 0 {
		f.warnf("%d questions, such as %q, list an option twice; options with the same text count as one", len(ids), ids[0])
	}
}
