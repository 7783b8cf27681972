package formats

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// textKeys are where an object keeps its text, as in SQuAD's and VQA's answers.
var textKeys = []string{"answer", "text"}

// Truths returns a field's right answers. A blank is no answer, and neither is a missing value as pandas prints it.
func Truths(r *fileio.Record, names ...string) []string {
	return slices.DeleteFunc(textsWithin(r, names), func(text string) bool {
		text = strings.TrimSpace(text)
		return text == "" || text == "nan" || text == "NaN" || text == "<NA>"
	})
}

// textsWithin returns a field that holds a text, a list of texts, a list of objects with a text each, or an
// object with a list. Parquet and flattened tables keep the last two under names such as "answers.text".
func textsWithin(r *fileio.Record, names []string) []string {
	texts := r.Texts(names...)
	if len(texts) == 0 && slices.ContainsFunc(r.Fields, func(f fileio.Field) bool { return strings.Contains(f.Name, ".") }) {
		return r.Texts(lo.CrossJoinBy2(names, textKeys, func(name, key string) string { return name + "." + key })...)
	}
	if len(texts) == 0 || !strings.HasPrefix(texts[0], "{") {
		return texts
	}
	var inner []string
	for _, v := range r.Nested(names...).Array() {
		object := fileio.NewRecord(0, v)
		if !object.Has(textKeys...) {
			return texts
		}
		inner = append(inner, object.Texts(textKeys...)...)
	}
	return inner
}

var booleans = map[string]string{"true": "yes", "false": "no"}

func asYesNo(text string) string { return booleans[strings.ToLower(strings.Trim(text, " .\n"))] }

// asWhole returns "3" for "3.0", and "" for any other kind of text.
func asWhole(text string) string {
	if whole, cut := strings.CutSuffix(strings.TrimSpace(text), ".0"); cut && Position(strings.TrimPrefix(whole, "-")) >= 0 {
		return whole
	}
	return ""
}

// retypeTruths makes yes and no of booleans, and 3 of the "3.0" that pandas writes in a column with a gap.
// In JSON, where a text is told from a boolean, the text "true" stays, unless all truths are true or false.
func (f *QuestionFile) retypeTruths() {
	allBoolean := lo.EveryBy(f.Probes, func(p record.Probe) bool {
		return lo.EveryBy(p.Answers, func(truth string) bool { return asYesNo(truth) != "" })
	})
	for i := range f.Probes {
		p, r := &f.Probes[i], &f.Records[i]
		if len(p.Choices) > 0 {
			continue
		}
		for k, truth := range p.Answers {
			if word := asYesNo(truth); word != "" && (allBoolean || r.Cells || r.Nested(truthColumns...).IsBool()) {
				p.Answers[k], f.retyped = word, true
			} else if whole := asWhole(truth); whole != "" && r.Cells {
				p.Answers[k], f.retyped = whole, true
			}
		}
	}
}

// retyped returns a reply that is a bare boolean or a whole number, as the probe's truth would be written.
func retyped(text string, p *record.Probe) string {
	if len(p.Choices) > 0 || len(p.Answers) == 0 {
		return text
	}
	if word := asYesNo(text); word != "" && slices.Contains([]string{"yes", "no"}, fold(p.Answers[0])) {
		return word
	}
	if whole := asWhole(text); slices.Contains(p.Answers, whole) {
		return whole
	}
	return text
}
