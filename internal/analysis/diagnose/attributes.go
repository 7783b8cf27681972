package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// A class is correlated if its ratio rests on minAnswers answers, and on more than K, and its score
// on minQuestions questions.
const (
	minAnswers   = 10
	minQuestions = 3
)

var attributes = []string{"color", "shape", "size"}

// addAttributes sets each class's Top-K ratio beside the model's mean ROUGE-L on it.
func (r *Result) addAttributes(items []score.Item, d *scene.Dataset, training []record.Probe) {
	r.Attributes, r.Correlations.TopK = []Attribute{}, map[string]*Estimate{}
	var asked []record.Probe
	var rouge []float64
	for _, item := range items {
		value, scored := item.Metrics["rouge_l"]
		if p := item.Probe; scored && p.Role != record.Variant && p.Role != record.Repeat && slices.Contains(attributes, p.Tags[record.TypeTag]) {
			asked, rouge = append(asked, *p), append(rouge, value/100)
		}
	}
	if len(asked) == 0 {
		return
	}
	if len(training) == 0 {
		training = asked
		r.Warnings = append(r.Warnings, "the Top-K ratios come from the references of the scored questions; give the training questions with Options.Training")
	}
	scores := map[[2]string][]float64{}
	for i, label := range bias.Subjects(asked, d) {
		topic := [2]string{label, asked[i].Tags[record.TypeTag]}
		scores[topic] = append(scores[topic], rouge[i])
	}
	learned := bias.Result{Vocabulary: scene.Raw}
	learned.AddQuestions(training, d, r.TopK)
	for _, a := range learned.Attributes {
		if s := scores[[2]string{a.Label, a.Attribute}]; len(s) > 0 {
			enough := a.N >= max(minAnswers, r.TopK+1) && len(s) >= minQuestions
			r.Attributes = append(r.Attributes, Attribute{a.Label, a.Attribute, a.Ratio, a.N, len(s), stat.Mean(s, nil), enough})
		}
	}
	slices.SortStableFunc(r.Attributes, func(a, b Attribute) int {
		return cmp.Or(strings.Compare(a.Attribute, b.Attribute), cmp.Compare(b.N, a.N))
	})
	for _, attribute := range attributes {
		measure := func(a Attribute) (x, y float64, enough bool) {
			return a.Ratio, a.RougeL, a.Enough && a.Attribute == attribute
		}
		if e := spearman(r.Attributes, measure); e != nil {
			r.Correlations.TopK[attribute] = e
		}
	}
}
