package score

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/judge"
	"github.com/sceneprobe/sceneprobe/stats"
)

// JudgeScore is the key of a judge's mean mark, scaled so that 1 is 0 and 5 is 100.
const JudgeScore = "judge_score"

var markScorer = scorer{marks, []Descriptor{
	{Key: JudgeScore, Label: "Judge's score", Better: Higher, Range: stats.Fraction, Weight: 56},
}}

// marks gives judge_score = (mean mark − 1) / 4, where answers carry marks. Free text without one is never counted as a 1.
func marks(r *run) []*tally {
	t := meanOf(JudgeScore)
	var unmarked []string
	for _, it := range r.items {
		if it.form == objectForm && it.reply.Grounded != nil {
			t.set("correct", "file")
		}
		switch mark := it.reply.Mark; {
		case !it.graded():
		case mark >= judge.Worst && mark <= judge.Best:
			t.add(it, float64(mark-judge.Worst)/(judge.Best-judge.Worst))
		case mark != 0:
			t.err = fmt.Errorf("the answer to %q has the mark %d; a mark is from 1 to 5", it.ID, mark)
		case it.form == textForm:
			unmarked = append(unmarked, it.ID)
		}
	}
	if len(t.verdicts) == 0 {
		return []*tally{t}
	}
	t.set("judge", r.judges())
	if len(unmarked) > 0 {
		gap := fmt.Sprintf("no mark for %s, such as %q, though others have one", table.Plural(len(unmarked), "answer"), unmarked[0])
		if !r.Partial {
			t.err = fmt.Errorf("%s; have them marked with Questions.Judge, or leave them out with Options.Partial", gap)
		}
		t.warn("%s: they are left out of %s", gap, JudgeScore)
		t.set("unmarked", fmt.Sprint(len(unmarked)))
	}
	return []*tally{t}
}

// judges names those who gave the run's marks. It is "file" for marks that came without a name.
func (r *run) judges() string {
	var names []string
	for _, it := range r.items {
		if name := cmp.Or(it.reply.Judge, "file"); it.reply.Mark != 0 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.ReplaceAll(strings.Join(names, "+"), "|", "%7C")
}
