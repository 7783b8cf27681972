// Package formats is the machinery that reads question and answer files and joins answers to questions.
//
// Formats are told from content. Those of questions come from the table in package benchmark, and are built
// from the parts exported here. Those of answers belong to models' evaluation loops: each has a file of
// its own and a line in answerFormats.
package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// Questions is the content of a question file.
type Questions struct {
	Format   string // the name of its [QuestionFormat]
	Probes   []record.Probe
	Warnings []string
	Named    Columns  // as the caller named them, for the answer files too
	Partners []string // further files that a Join has read into it
	Log      bool     // it was read from what a model's run wrote, replies and all

	columns      []string       // the file's own
	retyped      bool           // some truths were booleans, or whole numbers written as floats
	splits       []record.Probe // the whole of a file that holds several splits
	splitWarning string
}

// A QuestionFormat turns one kind of record into a probe.
type QuestionFormat struct {
	Name string
	// Layout marks a format that may hold any benchmark's questions. Any other gives its name to its probes, as their benchmark.
	Layout bool
	// Certain says that a file which fits holds questions, even if it fits a format of answers too.
	Certain bool
	// Log says that a file which fits is the output of a model's run, and holds its replies too.
	Log bool
	// Unwrap, if set, finds the records within a file that is one JSON object, or returns nil.
	Unwrap func(document *fileio.Record) []fileio.Record
	Fits   func(r *fileio.Record) bool
	// Read fills what the record gives. The kind, role and group default to a plain question's.
	// It is called for several records at once.
	Read func(r *fileio.Record) (record.Probe, error)
	// Finish, if set, does what needs the whole file.
	Finish func(f *QuestionFile) error
	// Join, if set, reads a set that is split over two files, by way of [QuestionFormat.ReadAll]. It is given one of
	// them, and the files named after it. It returns the path of the other, where it finds one.
	Join func(f *QuestionFormat, path string, records []fileio.Record, named []string) (q *Questions, partner string, err error)
}

// Known lists formats of questions. They are tried in order on a file's first record.
type Known []*QuestionFormat

// A QuestionFile is a file's questions, each beside the record that it came from.
type QuestionFile struct {
	Questions
	Path    string
	Records []fileio.Record
}

func (f *QuestionFile) warnf(format string, args ...any) {
	f.Warnings = append(f.Warnings, f.Path+": "+fmt.Sprintf(format, args...))
}

// ErrorAt places an error at the i-th record.
func (f *QuestionFile) ErrorAt(i int, err error) error {
	return fileio.Errorf(f.Path, f.Records[i].Line, "record %d: %w", i+1, err)
}

func questionRecords(path string, named Columns) ([]fileio.Record, error) {
	records, err := readRows(path, named.headers("question_id", "question", "scene_id", "answers", "image", "text", "label")...)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, fileio.Errorf(path, 0, "holds no questions")
	}
	if samples := samplesIn(records); samples != nil {
		return samples, nil
	}
	for _, r := range records {
		if r.Err != nil {
			return nil, fileio.Errorf(path, r.Line, "%w; mend or remove the line", r.Err)
		}
	}
	return records, nil
}

// formatOf returns a file's format, and its records as that format sees them.
func (known Known) formatOf(records []fileio.Record) (*QuestionFormat, []fileio.Record) {
	for _, format := range known {
		seen := records
		if format.Unwrap != nil && len(records) == 1 {
			if inner := format.Unwrap(&records[0]); len(inner) > 0 {
				seen = inner
			}
		}
		if format.Fits(&seen[0]) {
			return format, seen
		}
	}
	return nil, nil
}

// ReadAll reads the records of the file at path.
func (f *QuestionFormat) ReadAll(path string, records []fileio.Record) (*Questions, error) {
	file := &QuestionFile{Questions{Format: f.Name, Probes: make([]record.Probe, len(records))}, path, records}
	errs := make([]error, len(records))
	parallel.For(len(records), func(i int) { file.Probes[i], errs[i] = f.Read(&records[i]) })
	for i, err := range errs {
		if err != nil {
			return nil, file.ErrorAt(i, err)
		}
	}
	if err := file.identify(); err != nil {
		return nil, err
	}
	if f.Name != OwnProbes.Name {
		file.retypeTruths()
	}
	if f.Finish != nil {
		if err := f.Finish(file); err != nil {
			return nil, err
		}
	}
	if f.Name != OwnProbes.Name {
		file.warnOfTwinTags()
	}
	if !f.Layout && file.Format == f.Name { // Finish may find the file to be of another format
		for i := range file.Probes {
			file.Probes[i].Benchmark = f.Name
		}
	}
	out := file.Questions // a copy, so that the records can be freed
	return &out, nil
}

// identify checks that each question has an id of its own. A file without any is numbered by row.
func (f *QuestionFile) identify() error {
	numbered := !slices.ContainsFunc(f.Probes, func(p record.Probe) bool { return p.ID != "" })
	first := make(map[string]int, len(f.Probes))
	for i := range f.Probes {
		p := &f.Probes[i]
		if numbered {
			p.ID = fmt.Sprint("row-", i+1)
		}
		if err := checkQuestion(p); err != nil {
			return f.ErrorAt(i, err)
		}
		if earlier, taken := first[p.ID]; taken {
			return f.ErrorAt(i, fmt.Errorf("the id %q is also that of record %d (line %d); give each question its own",
				p.ID, earlier+1, f.Records[earlier].Line))
		}
		p.Group, p.Kind, p.Role = cmp.Or(p.Group, p.ID), cmp.Or(p.Kind, record.QA), cmp.Or(p.Role, record.Original)
		first[p.ID] = i
	}
	return nil
}

// MaxText is the most bytes in one question or one reply.
const MaxText = fileio.MaxText

func checkQuestion(p *record.Probe) error {
	switch {
	case p.ID == "":
		return fmt.Errorf("the question %.40q has no id; add one", p.Question)
	case strings.TrimSpace(p.Question) == "":
		return fmt.Errorf("%q has no question text; add it or remove the record", p.ID)
	case len(p.Question)+len(p.Context) > MaxText:
		return fmt.Errorf("the question %.40q is longer than the limit of %d bytes; shorten it", p.ID, MaxText)
	}
	return nil
}

// ReadQuestions reads files in any of the formats as one set.
func (known Known) ReadQuestions(columns Columns, paths ...string) (*Questions, error) {
	all := &Questions{Named: columns}
	from := map[string]string{}
	paired := map[string]bool{} // the files that were read as the other half of an earlier one
	for i, path := range paths {
		if paired[path] {
			continue
		}
		q, partner, err := known.readFile(path, paths[i+1:], columns)
		if err != nil || len(paths) == 1 {
			return q, err
		}
		for _, other := range q.Partners {
			paired[other] = true
		}
		paired[partner], all.columns, all.retyped = true, q.columns, all.retyped || q.retyped
		for _, p := range q.Probes {
			if earlier, taken := from[p.ID]; taken {
				return nil, fileio.Errorf(path, 0, "the id %q is also in %s; use the files one at a time", p.ID, earlier)
			}
			from[p.ID] = path
		}
		all.Log = q.Log && (i == 0 || all.Log)
		all.Format, all.Probes, all.Warnings = q.Format, append(all.Probes, q.Probes...), append(all.Warnings, q.Warnings...)
	}
	return all, nil
}

// readFile also returns the path of the file's other half, where it has one.
func (known Known) readFile(path string, named []string, columns Columns) (q *Questions, partner string, err error) {
	records, err := questionRecords(path, columns)
	if err != nil {
		return nil, "", err
	}
	if samplesIn(records) != nil {
		if q, err = known.readSamples(path, records); err == nil {
			q.Named, q.Log = columns, true
		}
		return q, "", err
	}
	own := columnsOf(records)
	if err := columns.applyToQuestions(path, records); err != nil {
		return nil, "", err
	}
	format, inner := known.formatOf(records)
	switch {
	case format == nil:
		return nil, "", unknownQuestions(path, records)
	case format.Join != nil:
		q, partner, err = format.Join(format, path, inner, named)
	default:
		q, err = format.ReadAll(path, inner)
	}
	if err != nil {
		return nil, "", err
	}
	q.Named, q.columns, q.Log = columns, own, format.Log
	return q, partner, nil
}

func unknownQuestions(path string, records []fileio.Record) error {
	if first := &records[0]; first.Has("scene_id") && first.Has("objects", "min_x") {
		return fileio.Errorf(path, 0, "holds scenes, not questions; give it to Options.Scenes")
	}
	if format, _, err := answerFormatOf(records); format != nil || err != nil {
		return fileio.Errorf(path, 0, "holds answers, not questions; name the question file first")
	}
	return fileio.Errorf(path, records[0].Line, "not a known question format (its fields: %s); "+
		`a question needs "question", with "id", "scene_id" and "answers" where known`, records[0].Names())
}
