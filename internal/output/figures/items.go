package figures

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

const whiskers = " Whiskers are 95% intervals; questions on one room or image count as one unit."

// precisionRecall plots each scene's descriptions. Scenes at one spot share a disc.
func precisionRecall(items []score.Item) []Figure {
	sums := map[string]point{}
	for _, it := range items {
		precision, hasPrecision := it.Metrics["precision"]
		recall, hasRecall := it.Metrics["recall"]
		// Existence questions have metrics of the same names.
		if hasPrecision && hasRecall && it.Probe.Kind == record.Describe && precision+recall >= 0 {
			sum := sums[it.Probe.SceneID]
			sums[it.Probe.SceneID] = point{x: sum.x + recall, y: sum.y + precision, n: sum.n + 1}
		}
	}
	if len(sums) == 0 {
		return nil
	}
	spot := func(scene string) point {
		sum := sums[scene]
		return point{x: sum.x / float64(sum.n), y: sum.y / float64(sum.n)}
	}
	points := lists.Map(lo.PartitionBy(slices.Sorted(maps.Keys(sums)), spot), func(scenes []string) point {
		at := spot(scenes[0])
		return point{lo.Ternary(len(scenes) == 1, scenes[0], table.Plural(len(scenes), "scene")), at.x, at.y, len(scenes)}
	})
	return []Figure{{
		Name: "precision-recall", Title: "Precision against recall of the objects described",
		Caption: fmt.Sprintf("Precision is the share of the classes named that the scene holds, and recall the share of the scene's classes "+
			"that are named. Each of %s is drawn at the mean of its descriptions; one that names no object has no precision and is left out.",
			table.Plural(len(sums), "scene")),
		drawing: scatter{x: percentAxis("Recall (%)", 0, 100), y: percentAxis("Precision (%)", 0, 100), points: points, unit: "Scenes", named: 4}.draw(),
	}}
}

// A variation is a way of asking one question in several forms.
type variation struct {
	metric, short string
	forms         string // what the model must agree over
}

var variations = []variation{
	{"cacv", "CaCV", "every order that the choices were shown in"},
	{"caqv", "CaQV", "every wording"},
}

// consistency draws, for each way of varying a question, consistency beside accuracy, and accuracy
// among the consistent and the inconsistent questions.
func consistency(items []score.Item) (figures []Figure) {
	for _, v := range variations {
		same, right := newSeries(v.short, blue, stats.Proportion), newSeries("Accuracy", vermilion, stats.Fraction)
		chance := newSeries(v.short+" by chance", grey, stats.Real)
		steady, wavering := newSeries("Consistent", blue, stats.Fraction), newSeries("Inconsistent", vermilion, stats.Fraction)
		questions := 0
		for _, it := range items {
			consistent, ok := it.Metrics[v.metric]
			if !ok {
				continue
			}
			questions++
			k := len(it.Probe.Choices)
			same.observe(k, it, v.metric)
			right.observe(k, it, "accuracy_all")
			chance.observe(k, it, v.metric+"_chance")
			if consistent > 0 {
				steady.observe(k, it, "accuracy_all")
			} else {
				wavering.observe(k, it, "accuracy_all")
			}
		}
		caption := fmt.Sprintf("%s is the share of %s that get one answer in %s.", v.short, table.Plural(questions, "question"), v.forms)
		if len(right.groups) > 0 {
			caption += " Accuracy is the mean over all forms."
		}
		if len(chance.groups) > 0 {
			caption += " Chance is the consistency of a model that picks an option at random."
		}
		figures = append(figures, byChoices("Share of questions (%)", same, right, chance).figure(
			"consistency-"+v.metric, "Consistency beside accuracy ("+v.short+")", caption)...)
		figures = append(figures, byChoices("Accuracy over all forms (%)", steady, wavering).figure(
			"consistency-accuracy-"+v.metric, "Accuracy of consistent and inconsistent answers ("+v.short+")",
			"Accuracy on the questions that get one answer in "+v.forms+", and on the rest.")...)
	}
	return figures
}

func byChoices(yTitle string, all ...series) bars {
	b := bars{xTitle: "Number of choices", yTitle: yTitle, series: all, groupName: func(k int) string {
		if k == 0 {
			return "none"
		}
		return strconv.Itoa(k)
	}}
	if slices.Equal(b.groups(), []int{0}) {
		b.xTitle, b.groupName = "", func(int) string { return "All questions" }
	}
	return b
}

// dialogues draws exact match by turn.
func dialogues(items []score.Item) []Figure {
	edited, controls := newSeries("About the edit", blue, stats.Proportion), newSeries("Controls", vermilion, stats.Proportion)
	for _, it := range items {
		switch {
		case it.Probe.Turn == 0:
		case it.Probe.Tags[record.ControlTag] == "true":
			controls.observe(it.Probe.Turn, it, "em")
		default:
			edited.observe(it.Probe.Turn, it, "em")
		}
	}
	caption := "In a dialogue about the edit, turns 3 and 4 presuppose the object as it was and cannot be answered, " +
		"and turn 5 repeats turn 1 on the original scene."
	if len(controls.groups) > 0 {
		caption += " A control concerns an untouched object, so all its turns can be answered."
	}
	chart := bars{xTitle: "Turn", yTitle: "Exact match (%)", groupName: strconv.Itoa, series: []series{edited, controls}}
	return chart.figure("dialogue-turns", "Exact match by turn of the dialogue", caption)
}

// figure returns the chart as a figure, or nothing where it has no bar.
func (b bars) figure(name, title, caption string) []Figure {
	if len(b.groups()) == 0 {
		return nil
	}
	return []Figure{{Name: name, Title: title, Caption: caption + whiskers, drawing: b.draw()}}
}
