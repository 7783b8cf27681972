package benchmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scoring/relative"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// overall is the unweighted mean of the tasks that have answers, where an item earns what credit gives it.
// Its statistics are a sum and a count for each type.
func (ts tasks) overall(credit func(score.Item) float64) score.Custom {
	types := ts.types()
	return score.Custom{
		Descriptor: score.Descriptor{Key: score.Overall, Label: "Overall", Better: score.Higher, Range: stats.Fraction, Weight: 90,
			Headline: &score.Headline{Sentence: "Scores %s overall, as the mean of the benchmark's tasks.", Merit: score.Overall}},
		Judge: func(it score.Item) []float64 {
			at := slices.Index(types, it.Probe.Tags[record.TypeTag])
			if !it.Judged || at < 0 {
				return nil
			}
			x := make([]float64, 2*len(types))
			x[2*at], x[2*at+1] = credit(it), 1
			return x
		},
		Value: func(sum []float64) float64 { return ts.mean(sum, false) },
		Warn:  ts.warnOfAbsent,
	}
}

// mean averages the tasks. With apart, the types of a task that lacks its first each count as a task.
func (ts tasks) mean(sum []float64, apart bool) float64 {
	var total, columns float64
	for _, t := range ts {
		var within, present float64
		for k := range t.types {
			if n := sum[2*k+1]; n > 0 {
				within, present = within+sum[2*k]/n, present+1
			}
		}
		if apart && sum[1] == 0 {
			total, columns = total+within, columns+present
		} else if present > 0 {
			total, columns = total+within/present, columns+1
		}
		sum = sum[2*len(t.types):]
	}
	return stats.Mean([]float64{total, columns})
}

func (ts tasks) absent(items []score.Item) []string {
	return lo.Without(ts.types(), lo.UniqMap(items, func(it score.Item, _ int) string { return it.Probe.Tags[record.TypeTag] })...)
}

func (ts tasks) warnOfAbsent(items []score.Item) []string {
	if absent := ts.absent(items); len(absent) > 0 {
		return []string{"overall leaves out the types that have no answer, and is not comparable with a published one: " + strings.Join(absent, ", ")}
	}
	return nil
}

func ourCredit(it score.Item) float64 { return it.Credit }

// A vsiScorer is a published way to mark the replies to VSI-Bench or ReVSI. A part that is nil is done in our way.
type vsiScorer struct {
	letter     func(reply string) string
	number     func(reply string) (float64, bool)
	numberSays string // how number reads, for a warning
	accuracy   func(estimate, truth float64) float64
}

const firstWordSays = "a number counts only if it is in digits and is all that precedes the reply's first space"

func (s vsiScorer) credit(it score.Item) float64 {
	p := it.Probe
	if len(p.Choices) > 0 {
		if s.letter == nil {
			return it.Credit
		}
		truth := string(rune('A' + slices.Index(p.Choices, p.Answers[0])))
		return lo.Ternary(strings.EqualFold(s.letter(it.Reply), truth), 1.0, 0.0)
	}
	estimate, ok := relative.FirstWordNumber(it.Answer)
	if s.number != nil {
		estimate, ok = s.number(it.Reply)
	}
	truths := p.Numbers()
	switch {
	case !ok || len(truths) == 0:
		return 0
	case s.accuracy == nil:
		return relative.Accuracy(estimate, truths[0])
	}
	return s.accuracy(estimate, truths[0])
}

// metrics gives overall, and the scorer's own mra and accuracy in place of ours.
func (s vsiScorer) metrics(ts tasks) []score.Custom {
	letters, numbers, exact := s, s, s
	letters.letter, numbers.number, exact.accuracy = nil, nil, nil
	overall := ts.overall(s.credit)
	overall.Quirks = []score.Quirk{
		{Says: "a letter counts only if it is all that precedes the reply's first space", Judge: ts.overall(letters.credit).Judge},
		{Says: s.numberSays, Judge: ts.overall(numbers.credit).Judge},
		{Says: "an error exactly on a limit can fall outside it by rounding, and 0 earns nothing against 0", Judge: ts.overall(exact.credit).Judge},
	}
	meanOver := func(key string, choices bool) score.Custom {
		return score.Custom{Descriptor: new(score.Result).Describe(key), Replaces: true, Judge: func(it score.Item) []float64 {
			if !it.Judged || (len(it.Probe.Choices) > 0) != choices {
				return nil
			}
			return []float64{s.credit(it)}
		}}
	}
	return []score.Custom{overall, meanOver("accuracy", true), meanOver("mra", false)}
}

// vsiOriginal is the scorer that was published with VSI-Bench.
func vsiOriginal() []score.Custom {
	metrics := vsiScorer{relative.FirstWord, relative.FirstWordNumber, firstWordSays, relative.InDoubles}.metrics(vsiTasks)
	overall := &metrics[0]
	overall.Quirks = append(overall.Quirks, score.Quirk{Says: "without easy questions of direction, the other levels each count as a task", Value: overall.Value})
	overall.Value = func(sum []float64) float64 { return vsiTasks.mean(sum, true) }
	return metrics
}

// vsiLMMsEval is the scorer of lmms-eval 0.7.3.
func vsiLMMsEval() []score.Custom {
	const says = "the earliest number in a reply counts, whatever its unit and whatever follows"
	metrics := vsiScorer{relative.FirstWord, relative.EarliestNumber, says, relative.InDoubles}.metrics(vsiTasks)
	metrics[0].Warn = func(items []score.Item) []string {
		warnings := vsiTasks.warnOfAbsent(items)
		direction, _ := vsiTasks.find("object_rel_direction_easy")
		if absent := (tasks{direction}).absent(items); len(absent) > 0 {
			warnings = append(warnings, fmt.Sprintf("protocol lmms-eval: without %s that scorer stops with an error and gives no overall; "+
				"this one is the mean of the tasks that are there", absent[0]))
		}
		return warnings
	}
	return metrics
}
