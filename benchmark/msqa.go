package benchmark

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// msqa reads MSQA's questions from a model's results, which hold them. A result's "anchor" has no heading, so it gives no viewpoint.
var msqa = benchmark{
	reader: formats.QuestionFormat{
		Name: "msqa", Log: true, Unwrap: formats.MSQARecords, Fits: formats.IsMSQA, Read: readMSQA, Finish: warnOfOddTypes,
	},
	// Many truths are sentences that differ in one word. A match by a part, or by the short answer, would credit wrong ones.
	metrics: []score.Custom{{Descriptor: msqaOverall, Judge: func(it score.Item) []float64 {
		value, ok := it.Metrics["em"]
		return lo.Ternary(ok, []float64{value / 100}, nil)
	}}},
	protocols: map[string][]score.Custom{"msqa": {{Descriptor: msqaOverall, Judge: weighedByTypes, Value: stats.Mean}}},
}

// msqaOverall weighs the six types by their counts, as every mean over items does, judge_score too.
var msqaOverall = score.Descriptor{Key: score.Overall, Label: "Overall", Better: score.Higher, Range: stats.Proportion, Weight: 58}

const subtypeTag = "subtype"

// msqaTypes are the nine types, each with the one of six that tables report it under.
var msqaTypes = [][2]string{
	{"counting", "counting"}, {"existence", "existence"},
	{"attribute", "attribute_description"}, {"description", "attribute_description"},
	{"spatial relationship", "spatial_refer"}, {"refer", "spatial_refer"},
	{"navigation", "navigation"}, {"affordance", "others"}, {"room type", "others"},
}

// typesWithin returns the types that a label names, as "attribute-color" does one.
func typesWithin(label string) [][2]string {
	return lists.Filter(msqaTypes, func(t [2]string) bool { return strings.Contains(strings.ToLower(label), t[0]) })
}

// weighedByTypes counts a refined match once for each type that its label names, as the official scorer does.
func weighedByTypes(it score.Item) []float64 {
	value, ok := it.Metrics["em_refined"]
	if n := float64(len(typesWithin(it.Probe.Tags[subtypeTag]))); ok && n > 0 {
		return []float64{n * value / 100, n}
	}
	return nil
}

// msqaInstruction finds the situation and the question, among the model's role and the objects' placeholders.
var msqaInstruction = regexp.MustCompile(`(?s)^(?:You are [^.]* 3D scene\.\s*)*(.*?)\s*(?:Objects \(including you\).*?)?USER:\s*(.*?)\s*ASSISTANT:`)

func readMSQA(r *fileio.Record) (record.Probe, error) {
	p := record.Probe{
		ID: formats.MSQAID(r), SceneID: r.ID("scan_id"), Context: r.Text("situation"), Question: r.Text("question", "instruction"),
		Answers: formats.Truths(r, "response_gt"), Form: record.TextForm,
	}
	if parts := msqaInstruction.FindStringSubmatch(r.Text("instruction")); parts != nil {
		p.Context, p.Question = lo.CoalesceOrEmpty(p.Context, parts[1]), lo.CoalesceOrEmpty(r.Text("question"), parts[2])
	}
	formats.SetTag(&p.Tags, "domain", formats.MSQADomain(r))
	formats.SetTag(&p.Tags, subtypeTag, r.ID("type"))
	formats.SetTag(&p.Tags, record.TypeTag, lo.FirstOrEmpty(typesWithin(r.ID("type")))[1])
	return p, nil
}

func warnOfOddTypes(f *formats.QuestionFile) error {
	odd := lists.Filter(f.Probes, func(p record.Probe) bool { return len(typesWithin(p.Tags[subtypeTag])) != 1 })
	if len(odd) > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: %s with a type such as %q, which names none or several of MSQA's nine; "+
			"the protocol msqa counts a question in overall once for each that it names", f.Path, table.Plural(len(odd), "question"), odd[0].Tags[subtypeTag]))
	}
	return nil
}
