package formats

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// lmmsAnswers reads the replies in a sample log of lmms-eval.
var lmmsAnswers = answerFormat{
	name: "lmms-eval",
	unwrap: func(document *fileio.Record) ([]fileio.Record, error) {
		return samplesIn([]fileio.Record{*document}), nil
	},
	fits: isSample,
	read: func(r *fileio.Record) (reply, error) {
		s := newSample(r)
		out := reply{
			Answer: record.Answer{ID: r.ID(sampleID)}, looseID: r.Has(madeID), madeID: r.Has(madeID),
			scene: cmp.Or(s.doc.ID(sceneColumns...), s.doc.ID(sceneNameColumns...)), question: s.question(), references: s.targets(),
		}
		var err error
		if out.Answer.Answer, err = replyText(r, "filtered_resps"); err != nil {
			err = errors.New(`"filtered_resps" holds several replies or likelihoods; log a generate_until task with one reply to each question`)
		}
		if strings.HasPrefix(out.Answer.Answer, "[LMMS_EVAL_REQUEST_FAILED") { // logged in place of the reply of a server that failed
			out.Error, out.Answer.Answer = out.Answer.Answer, ""
		}
		return out, err
	},
}

func isSample(r *fileio.Record) bool { return r.Has("doc_id") && r.Has("filtered_resps") }

// samplesIn returns the samples of an lmms-eval log, broken lines among them, or nil for any other file.
// The older logs are one object, and today's have a sample on each line.
func samplesIn(records []fileio.Record) []fileio.Record {
	if len(records) == 1 && records[0].Get("logs").IsArray() {
		_, records = records[0].Children(records[0].Get("logs"))
	}
	if !slices.ContainsFunc(records[:min(len(records), sampled)], func(r fileio.Record) bool { return isSample(&r) }) {
		return nil
	}
	return records
}

// A sample is an entry of a log, with the task's own record of the question, which may be empty.
type sample struct {
	*fileio.Record
	doc fileio.Record
}

// docIDs are where a task's record keeps its id. A sample's "doc_id" is only a row number.
var docIDs = append(slices.Clone(idColumns), "problem_id")

// newSample finds the task's record. Today's logs drop "doc", so it is the fullest value of a metric.
func newSample(r *fileio.Record) sample {
	if doc := r.Nested("doc"); doc.IsObject() {
		return sample{r, fileio.NewRecord(r.Line, doc)}
	}
	var fullest gjson.Result
	for _, f := range r.Fields {
		if v := r.Nested(f.Name); v.IsObject() && len(v.Raw) > len(fullest.Raw) && f.Name != "arguments" && f.Name != "token_counts" && f.Name != "target" {
			fullest = v
		}
	}
	return sample{r, fileio.NewRecord(r.Line, fullest)}
}

// question returns the question as the task has it, or else the whole prompt.
func (s sample) question() string {
	return cmp.Or(s.doc.Text("question", "problem"), s.Text("input"), s.Nested("arguments").Get("0").Str)
}

// targets returns the right answers. Today's logs print a list of them as Python does.
func (s sample) targets() []string {
	printed := fileio.Record{Cells: len(s.Get("target").Raw) <= fileio.MaxText, Fields: []fileio.Field{{Name: "target", Value: s.Get("target")}}}
	if list := printed.Nested("target"); list.IsArray() && list.Get("0").Type != gjson.String {
		printed.Cells = false // numbers in brackets are one answer, such as a box
	}
	return lo.Without(Truths(&printed, "target"), "None")
}

// content names a sample by what was asked and expected, which does not change with the order of the rows.
func (s sample) content() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", append(s.targets(), s.question(), sceneOf(&s.doc))))
	return fmt.Sprintf("q%x", sum[:6])
}

// The fields that nameSamples adds.
const sampleID, madeID = "sceneprobe sample", "sceneprobe made"

// nameSamples gives each sample an id: its record's own, or one made of its content unless all have ids
// that differ. It returns the samples without the broken ones, and without the rows that are logged twice.
func nameSamples(records []fileio.Record) (distinct []sample) {
	type row struct{ number, content string }
	rows, first := make([]row, len(records)), map[row]int{}
	var contents []string
	for i := range records {
		if !isSample(&records[i]) {
			continue
		}
		s := newSample(&records[i])
		rows[i] = row{s.ID("doc_id"), s.content()}
		if !lo.HasKey(first, rows[i]) {
			first[rows[i]], distinct, contents = len(distinct), append(distinct, s), append(contents, rows[i].content)
		}
	}
	ids := lists.Map(distinct, func(s sample) string { return s.doc.ID(docIDs...) })
	made := slices.Contains(ids, "") || len(lo.Uniq(ids)) < len(ids)
	if made {
		seen := map[string]int{}
		for i, content := range contents {
			seen[content]++
			ids[i] = fmt.Sprint(content, "-", seen[content])
		}
	}
	for i := range records {
		if at, ok := first[rows[i]]; ok {
			records[i].Set(sampleID, ids[at])
			if made {
				records[i].Set(madeID, "true")
			}
		}
	}
	return distinct
}

// isSummary reports whether a file is the one with lmms-eval's totals.
func isSummary(records []fileio.Record) bool {
	return len(records) == 1 && records[0].Get("results").IsObject() && records[0].Has("configs") && records[0].Has("n-shot", "versions")
}

// errSummary names the sample logs that lie beside a file of totals.
func errSummary(path string, summary *fileio.Record) error {
	stamp, _ := strings.CutSuffix(filepath.Base(path), "results.json")
	var found []string
	for _, task := range fileio.NewRecord(0, summary.Get("results")).Fields {
		for _, name := range []string{stamp + "samples_" + task.Name + ".jsonl", task.Name + ".json"} {
			beside := filepath.Join(filepath.Dir(path), name)
			if _, err := os.Stat(beside); err == nil && beside != filepath.Clean(path) {
				found = append(found, beside)
			}
		}
	}
	if len(found) == 0 {
		return fileio.Errorf(path, 0, "holds lmms-eval's totals and no replies; name the file DATE_samples_TASK.jsonl, which lmms-eval writes beside it when told to log samples")
	}
	return fileio.Errorf(path, 0, "holds lmms-eval's totals and no replies; name its samples instead: %s", strings.Join(found, " or "))
}
