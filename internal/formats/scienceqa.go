package formats

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// scienceQAQuestions reads problems.json, one object keyed by id, and the same problems one a line.
var scienceQAQuestions = questionFormat{
	name: "scienceqa",
	unwrap: func(document *fileio.Record) []fileio.Record {
		if len(document.Fields) == 0 || !document.Fields[0].Value.Get("choices").Exists() {
			return nil
		}
		ids, problems := document.Children(gjson.Parse(document.Raw))
		for i := range problems {
			problems[i].Set("pid", ids[i])
		}
		return problems
	},
	fits: func(r *fileio.Record) bool {
		return r.Has("question") && r.Has("choices") && r.Has("hint") && (position(r.ID("answer")) >= 0 || r.Has("pid"))
	},
	read: readProblem,
	finish: func(f *questionFile) error {
		warnOfRepeatedChoices(f)
		keepTestSplit(f)
		return nil
	},
}

func readProblem(r *fileio.Record) (record.Probe, error) {
	p := record.Probe{
		ID: r.ID("id", "pid", "question_id"), Question: r.Text("question"), Context: r.ID("hint"), Image: r.ID("image"),
		Choices: r.Texts("choices"), Tags: tagsOf(r, "subject", "topic", "category", "grade", "hint_split"),
	}
	setTag(&p.Tags, splitTag, strings.ToLower(r.ID(splitTag)))
	if p.Image == "image.png" && p.ID != "" { // every problem's picture has this name, in a folder of its own
		p.Image = p.ID + "/" + p.Image
	}
	if answer := r.ID("answer"); answer != "" {
		at := position(answer)
		if at < 0 || at >= len(p.Choices) {
			return p, fmt.Errorf("the answer %q is not the position of one of the %d choices; count them from 0", answer, len(p.Choices))
		}
		p.Answers = []string{p.Choices[at]}
	}
	return p, nil
}

const splitTag = "split"

// keepTestSplit narrows a file of several splits to the one that papers report.
func keepTestSplit(f *questionFile) {
	all, names := f.Probes, splitsOf(f.Probes)
	if len(names) < 2 || f.UseSplit("test") != nil {
		return
	}
	f.warnf("holds the splits %s; only the %d test problems of its %d are used", strings.Join(names, ", "), len(f.Probes), len(all))
	f.splitWarning = f.Warnings[len(f.Warnings)-1]
}

func splitsOf(probes []record.Probe) []string {
	names := map[string]bool{}
	for i := range probes {
		if name := probes[i].Tags[splitTag]; name != "" {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// UseSplit sets Probes to the questions whose "split" tag is name, or to the whole file's for "all".
// ScienceQA's problems.json starts out narrowed to its test split.
func (q *Questions) UseSplit(name string) error {
	if q.splits == nil {
		q.splits = q.Probes
	}
	names := splitsOf(q.splits)
	switch {
	case name == "all":
		q.Probes = q.splits
	case len(names) == 0:
		return errors.New("the questions name no split")
	case !slices.Contains(names, name):
		return suggest.Unknown("split", name, append(names, "all"))
	default:
		q.Probes = slices.DeleteFunc(slices.Clone(q.splits), func(p record.Probe) bool { return p.Tags[splitTag] != name })
	}
	q.Warnings = slices.DeleteFunc(q.Warnings, func(w string) bool { return w == q.splitWarning })
	return nil
}

// scienceQAAnswers reads a result file: raw replies by id under "outputs", and under "results" the
// option that the authors' script took from each, or drew at random.
var scienceQAAnswers = answerFormat{
	name:   "scienceqa",
	unwrap: scienceQAEntries,
	fits:   func(r *fileio.Record) bool { return r.Has("scienceqa_id") },
	read: func(r *fileio.Record) (out reply, err error) {
		out.ID = r.ID("scienceqa_id")
		if r.Has("outputs") {
			out.Answer.Answer, err = replyText(r, "outputs")
			return out, err
		}
		out.caveat = `have no raw reply under "outputs", so the option under "results" is scored, which may be a random guess by the script that wrote it`
		if at := position(r.ID("results")); at >= 0 && at < maxChoices {
			out.Answer.Answer = letter(at)
		}
		return out, nil
	},
}

func scienceQAEntries(document *fileio.Record) ([]fileio.Record, error) {
	var entries []fileio.Record
	hasOutput := map[string]bool{}
	for _, part := range []string{"outputs", "results"} {
		byID := document.Get(part)
		if !byID.IsObject() {
			continue
		}
		for _, f := range fileio.NewRecord(0, byID).Fields {
			if part == "results" && hasOutput[f.Name] {
				continue
			}
			entry := fileio.Record{Line: document.Line, Fields: []fileio.Field{{Name: part, Value: f.Value}}}
			entry.Set("scienceqa_id", f.Name)
			entries, hasOutput[f.Name] = append(entries, entry), true
		}
	}
	return entries, nil
}
