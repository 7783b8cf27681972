package benchmark

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/judge"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

const (
	beaconName = "beacon3d" // of the questions, and of the official scorers' protocol
	perObject  = 3          // questions, or chains
	goodMark   = 4          // the lowest that counts as right

	knowledgeTag = "knowledge"
	extraTag     = "extra_knowledge"
)

// beaconQuestionID has the scene, the object, an index, the kind of knowledge, and 1 where more is needed than finds the object.
var beaconQuestionID = regexp.MustCompile(`^(.+)_(\d+)_\d+_((?i:class|appearance|geometry|spatial|existence|functionality))_([01])$`)

// beaconQA reads Beacon3D's questions, which have ScanQA's shape, or their metadata.
var beaconQA = benchmark{
	reader: formats.QuestionFormat{
		Name:   beaconName,
		Unwrap: beaconMetadata(metadataQuestions),
		Fits: func(r *fileio.Record) bool {
			return scanQA.reader.Fits(r) && beaconQuestionID.MatchString(r.ID("question_id"))
		},
		Read:   formats.ReadPlainQuestion,
		Finish: finishBeaconQA,
	},
	metrics:   beaconQAMetrics,
	protocols: map[string][]score.Custom{beaconName: beaconQAMetrics},
	rules: map[string]runRules{
		"":         {settle: settleBeaconQA},
		beaconName: {text: "leo", mark: beaconMark, settle: settleOfficialBeaconQA},
	},
	tag:    probes.TagTypes,
	export: scanQA.export,
}

func finishBeaconQA(f *formats.QuestionFile) error {
	if err := scanQA.reader.Finish(f); err != nil {
		return err
	}
	mixed := slices.ContainsFunc(f.Probes, func(p record.Probe) bool { return !beaconQuestionID.MatchString(p.ID) })
	for i := range f.Probes {
		p := &f.Probes[i]
		if mixed { // an export of probes that were built from these questions
			f.Format, p.Benchmark = scanQA.reader.Name, scanQA.reader.Name
			continue
		}
		parts := beaconQuestionID.FindStringSubmatch(p.ID)
		formats.SetTag(&p.Tags, knowledgeTag, strings.ToLower(parts[3]))
		formats.SetTag(&p.Tags, extraTag, parts[4])
	}
	return nil
}

// askedAbout names the object of a question, or is empty for a probe that is not one of Beacon3D's own.
func askedAbout(p *record.Probe) string {
	if parts := beaconQuestionID.FindStringSubmatch(p.ID); parts != nil {
		return parts[1] + "_" + parts[2]
	}
	return ""
}

func beaconShare(key, label string, better score.Direction, weight int) score.Descriptor {
	return score.Descriptor{Key: key, Label: label, Better: better, Range: stats.Proportion, Weight: weight}
}

func counted(condition bool) []float64 {
	if condition {
		return []float64{1}
	}
	return []float64{0}
}

var beaconQAMetrics = []score.Custom{
	{
		Descriptor: score.Descriptor{Key: score.Overall, Label: "Overall", Better: score.Higher, Range: stats.Fraction},
		Judge: func(it score.Item) []float64 {
			if value, ok := it.Metrics[score.JudgeScore]; ok {
				return []float64{value / 100}
			}
			return nil
		},
	},
	{
		Descriptor: beaconShare("object_score", "Object score", score.Higher, 0),
		Sets:       func(p *record.Probe) []string { return lo.Compact([]string{askedAbout(p)}) },
		Reduce: func(items []score.Item) []float64 {
			if len(items) != perObject || slices.ContainsFunc(items, func(it score.Item) bool { return it.Mark == 0 }) {
				return nil
			}
			return counted(!slices.ContainsFunc(items, func(it score.Item) bool { return it.Mark < goodMark }))
		},
	},
	groundedOutcome("grounded_right", "Grounded and right", true, true),
	groundedOutcome("grounded_wrong", "Grounded but wrong", true, false),
	groundedOutcome("ungrounded_right", "Right but not grounded", false, true),
	groundedOutcome("ungrounded_wrong", "Neither grounded nor right", false, false),
	{ // of the wrong answers that need no extra knowledge, the share whose object was grounded
		Descriptor: beaconShare("r1", "R1", "", 0),
		Judge: func(it score.Item) []float64 {
			if it.Grounded == nil || it.Mark == 0 || it.Mark >= goodMark || it.Probe.Tags[extraTag] != "0" {
				return nil
			}
			return counted(*it.Grounded)
		},
	},
	{ // of the right answers, the share whose object was not
		Descriptor: beaconShare("r2", "R2", score.Lower, 0),
		Judge: func(it score.Item) []float64 {
			if it.Grounded == nil || it.Mark < goodMark {
				return nil
			}
			return counted(!*it.Grounded)
		},
	},
}

func groundedOutcome(key, label string, grounded, right bool) score.Custom {
	return score.Custom{Descriptor: beaconShare(key, label, "", 0), Judge: func(it score.Item) []float64 {
		if it.Grounded == nil || it.Mark == 0 {
			return nil
		}
		return counted(*it.Grounded == grounded && it.Mark >= goodMark == right)
	}}
}

// beaconMark is the official rule. The judge sees the cleaned reply, and is not asked about an exact match,
// or a refined one with a truth that has the letters of yes or no in it.
func beaconMark(p *record.Probe, said string) (shown string, mark int) {
	leo, _ := protocol.Named("leo", "") // a name of ours
	match := leo.Match(said, p.Answers)
	if match.Exact || match.Refined && slices.ContainsFunc(p.Answers, func(truth string) bool {
		truth = leo.Reference(truth)
		return strings.Contains(truth, "yes") || strings.Contains(truth, "no")
	}) {
		mark = judge.Best
	}
	return leo.Candidate(said), mark
}

func settleBeaconQA(r *run, partial bool) error {
	if !slices.ContainsFunc(r.Answers, func(a record.Answer) bool { return a.Mark != 0 }) {
		r.Warnings = append(r.Warnings, "Beacon3D's own scores rest on a judge's marks, and these answers have none; name a model with Questions.Judge")
	}
	return joinGrounding(r, partial)
}

// settleOfficialBeaconQA also warns of the marks that a partial match earned.
func settleOfficialBeaconQA(r *run, partial bool) error {
	leo, _ := protocol.Named("leo", "")
	asked, answers := r.toMark()
	var waved []string
	for i, a := range answers {
		if _, mark := beaconMark(asked[i], a.Answer); mark != 0 && a.Mark == mark && !leo.Match(a.Answer, asked[i].Answers).Exact {
			waved = append(waved, fmt.Sprintf("%.40q for %.40q", a.Answer, asked[i].Answers[0]))
		}
	}
	if len(waved) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf(`protocol %s: a partial match gets 5 without the judge where the truth has "yes" or "no" among its letters. `+
			"That marked %s, such as %s: %s may be up to %.2f too high",
			beaconName, table.Plural(len(waved), "item"), waved[0], score.JudgeScore, 100*float64(len(waved))/float64(len(answers))))
	}
	return settleBeaconQA(r, partial)
}
