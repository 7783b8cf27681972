package bias

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Attribute says how much the answers about one attribute of one class repeat themselves.
type Attribute struct {
	Label     string             `json:"label"`
	Attribute string             `json:"attribute"` // color, shape or size
	N         int                `json:"n"`         // reference answers
	Questions int                `json:"questions"`
	Ratio     float64            `json:"top_k_ratio"`
	Top       []stats.ValueCount `json:"top"`
}

// TypeShare is the share of the questions that are of one type.
type TypeShare struct {
	Type  string  `json:"type"`
	N     int     `json:"n"`
	Share float64 `json:"share"`
}

// AddQuestions adds the share of each question type, and each class's Top-K ratios. Every question
// carries its type tag. The dataset is the one given to [Measure]; it supplies the class names.
func (r *Result) AddQuestions(questions []record.Probe, d *scene.Dataset, k int) {
	r.Questions, r.TopK = len(questions), k
	types := lists.Map(questions, func(q record.Probe) string { return q.Tags[record.TypeTag] })
	counts, _ := stats.TopK(types, len(types))
	for _, c := range counts {
		r.Types = append(r.Types, TypeShare{c.Value, c.Count, float64(c.Count) / float64(len(types))})
	}
	r.addAttributes(questions, d)
}

func (r *Result) addAttributes(questions []record.Probe, d *scene.Dataset) {
	type topic struct{ label, attribute string }
	values, asked := map[topic][]string{}, map[topic]int{}
	known, translate := knownNames(questions, d), d.Labels.Translator(scene.Raw, r.Vocabulary)
	var unanswered, unclear int
	for i := range questions {
		q := &questions[i]
		attribute := q.Tags[record.TypeTag]
		if !vocab.Attribute(attribute).Known() {
			continue
		}
		answers := slices.DeleteFunc(slices.Clone(q.Answers), func(a string) bool { return len(words(a)) == 0 })
		label, ok := subject(q.Question, annotated(q, d), known)
		switch {
		case len(answers) == 0:
			unanswered++
		case !ok:
			unclear++
		default:
			class, _ := translate(label)
			t := topic{class, attribute}
			asked[t]++
			for _, answer := range answers {
				values[t] = append(values[t], value(attribute, answer, label))
			}
		}
	}
	for t, given := range values {
		top, ratio := stats.TopK(given, r.TopK)
		r.Attributes = append(r.Attributes, Attribute{t.label, t.attribute, len(given), asked[t], ratio, top})
	}
	slices.SortFunc(r.Attributes, func(a, b Attribute) int {
		return cmp.Or(strings.Compare(a.Attribute, b.Attribute), cmp.Compare(b.N, a.N), strings.Compare(a.Label, b.Label))
	})
	const leftOut = "the Top-K ratios leave out questions on color, shape or size %s: %d"
	if unanswered > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf(leftOut, "that have no answers", unanswered))
	}
	if unclear > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf(leftOut, "whose class cannot be told", unclear))
	}
}

// knownNames gathers every label in the scenes, the label table and the questions.
func knownNames(questions []record.Probe, d *scene.Dataset) names {
	known, labels := names{}, map[string]bool{}
	for i := range d.Scenes {
		for j := range d.Scenes[i].Objects {
			labels[d.Scenes[i].Objects[j].Label] = true
		}
	}
	for _, classes := range d.Labels {
		known.add(lo.Keys(classes)...)
	}
	known.add(lo.Keys(labels)...)
	for i := range questions {
		known.add(questions[i].ObjectNames...)
	}
	return known
}

// annotated returns the labels of the objects that a question refers to.
func annotated(q *record.Probe, d *scene.Dataset) []string {
	s := d.Scene(q.SceneID)
	if len(q.ObjectNames) > 0 || s == nil {
		return q.ObjectNames
	}
	var labels []string
	for _, id := range q.Objects {
		if o := s.Object(id); o != nil {
			labels = append(labels, o.Label)
		}
	}
	return labels
}

// Subjects returns, for each question, the label of the object whose color, shape or size it asks
// for, as [Result.AddQuestions] reads it. It is "" for any other question.
func Subjects(questions []record.Probe, d *scene.Dataset) []string {
	known, labels := knownNames(questions, d), make([]string, len(questions))
	for i := range questions {
		if q := &questions[i]; vocab.Attribute(q.Tags[record.TypeTag]).Known() {
			labels[i], _ = subject(q.Question, annotated(q, d), known)
		}
	}
	return labels
}
