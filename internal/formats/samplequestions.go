package formats

import (
	"slices"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// readSamples reads the questions of an lmms-eval log: as a benchmark's, where one knows the task's records,
// and otherwise as plain ones. Broken lines are left to the reader of the replies, which counts them.
func (known Known) readSamples(path string, records []fileio.Record) (*Questions, error) {
	samples := nameSamples(records)
	for _, s := range samples {
		if len(s.Get("target").Raw) > fileio.MaxText {
			return nil, fileio.Errorf(path, s.Line, `"target" is longer than the limit of %d MiB; log a task whose targets are answers`, fileio.MaxText>>20)
		}
	}
	if format := known.formatOfDocs(samples); format != nil {
		q, err := readDocs(format, path, samples)
		if err != nil || agreeWithTargets(q.Probes, samples) {
			return q, err
		}
	}
	q, err := Table.ReadAll(path, lists.Map(samples, func(s sample) fileio.Record { return s.plainQuestion() }))
	if err == nil && !slices.ContainsFunc(q.Probes, func(p record.Probe) bool { return p.SceneID != "" }) {
		q.Warnings = append(q.Warnings, path+": the log names no scenes, so its questions are scored as plain ones, each taken for a room; "+
			"for a benchmark's own metrics and intervals by room, name its question file first")
	}
	return q, err
}

// formatOfDocs returns the benchmark's format that fits the earliest of the first few records, or nil.
// One whose set is split over two files is passed over.
func (known Known) formatOfDocs(samples []sample) *QuestionFormat {
	for _, s := range samples[:min(len(samples), sampled)] {
		if format, _ := known.formatOf([]fileio.Record{s.doc}); format != nil && format.Join == nil && format.Name != Table.Name {
			return format
		}
	}
	return nil
}

// readDocs reads the task's records in a benchmark's format, and names them as their replies are named.
func readDocs(format *QuestionFormat, path string, samples []sample) (*Questions, error) {
	q, err := format.ReadAll(path, lists.Map(samples, func(s sample) fileio.Record {
		if s.Has(madeID) { // its own id is missing or shared
			s.doc.Fields = lo.Reject(s.doc.Fields, func(f fileio.Field, _ int) bool { return isAmong(f.Name, docIDs) })
		}
		return s.doc
	}))
	if err != nil {
		return nil, err
	}
	if len(q.Probes) != len(samples) {
		return nil, fileio.Errorf(path, 0, "its samples are not one question each; name the question file first")
	}
	for i := range q.Probes {
		p, id := &q.Probes[i], samples[i].ID(sampleID)
		p.ID, p.Group = id, lo.Ternary(p.Group == p.ID, id, p.Group)
	}
	return q, nil
}

// agreeWithTargets reports whether the probes that were read from a metric's values have the truths that the
// log states. Such a value may keep the reply under a name that a reader takes for the truth.
func agreeWithTargets(probes []record.Probe, samples []sample) bool {
	for i, s := range samples {
		if !s.Has("doc") && !isTruthOf(s.targets(), &probes[i]) {
			return false
		}
	}
	return true
}

// plainQuestion returns a row of a table of questions. Its truth is the sample's target, and of the
// task's record it keeps what is neither a truth, a reply nor a score.
func (s sample) plainQuestion() fileio.Record {
	replies := replyLike([]fileio.Record{s.doc})
	row := fileio.Record{Line: s.Line, Fields: lists.Filter(s.doc.Fields, func(f fileio.Field) bool {
		if isAmong(f.Name, docIDs) || isAmong(f.Name, truthColumns) || isAmong(f.Name, replies) || fileio.SameName(f.Name, "question") {
			return false
		}
		return f.Value.Type == gjson.String || isAmong(f.Name, usedColumns) || isAmong(f.Name, allOptionColumns) || isAmong(f.Name, sceneNameColumns)
	})}
	list := lo.Reduce(s.targets(), func(list []byte, target string, i int) []byte {
		return gjson.AppendJSONString(append(list, lo.Ternary(i > 0, ",", "")...), target)
	}, []byte("["))
	row.Fields = append(row.Fields, fileio.Field{Name: "answers", Value: gjson.Parse(string(list) + "]")})
	row.Set("question", s.question())
	row.Set("id", s.ID(sampleID))
	return row
}
