package distractors

import (
	"slices"
	"strconv"
	"testing"
)

func TestDrawHidesACommonAnswer(t *testing.T) {
	values := []string{"a", "b", "c", "d", "e", "f"}
	var questions []Question
	for i := range 1200 {
		right := values[max(0, i%10-4)] // "a" half of the time
		wrong := slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == right })
		questions = append(questions, Question{strconv.Itoa(i), "letter", right, wrong, func(a, b string) bool { return a == b }})
	}
	var kept, guessed float64
	var at [4]float64
	for i, d := range Draw(questions, 4, 1) {
		if d.Err != nil {
			continue
		}
		kept++
		at[slices.Index(d.Options, questions[i].Right)]++
		if slices.Min(d.Options) == questions[i].Right {
			guessed++
		}
	}
	if kept < 600 || guessed/kept > 0.34 || slices.Max(at[:])/kept > 0.3 { // regression floors; chance is 0.25
		t.Errorf("%v kept, %v guessed by the prior, positions %v", kept, guessed, at)
	}
}
