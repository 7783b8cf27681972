package score

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Inconsistency is a question's text that recurs in a set, and how often the model wavered on it.
type Inconsistency struct {
	Question     string   `json:"question"`     // its first line
	Groups       int      `json:"groups"`       // how many groups ask it
	Inconsistent int      `json:"inconsistent"` // how many of those got differing answers
	Accuracy     *float64 `json:"accuracy_all"` // times 100; nil where the truth is not known
	Example      string   `json:"example"`      // an inconsistent group
}

// mostInconsistent returns the ten question texts with the most inconsistent groups.
func mostInconsistent(variations []variation) []Inconsistency {
	type entry struct {
		Inconsistency
		right, graded float64
	}
	byText := map[string]*entry{}
	for _, v := range variations {
		text, _, _ := strings.Cut(strings.TrimSpace(v.original.Question), "\n")
		if byText[text] == nil {
			byText[text] = &entry{Inconsistency: Inconsistency{Question: text}}
		}
		e := byText[text]
		if e.Groups++; !v.consistent {
			e.Inconsistent, e.Example = e.Inconsistent+1, cmp.Or(e.Example, v.original.Group)
		}
		if v.rights != nil {
			e.right, e.graded = e.right+v.accuracy(), e.graded+1
		}
	}
	var list []Inconsistency
	for _, e := range byText {
		if e.graded > 0 {
			e.Accuracy = new(math.Round(1e6*e.right/e.graded) / 1e4)
		}
		if e.Inconsistent > 0 {
			list = append(list, e.Inconsistency)
		}
	}
	slices.SortFunc(list, func(a, b Inconsistency) int {
		return cmp.Or(b.Inconsistent-a.Inconsistent, a.Groups-b.Groups, cmp.Compare(a.Question, b.Question))
	})
	return list[:min(len(list), 10)]
}
