// Package formats reads other people's question and answer files, joins answers to questions, and
// writes probes as other people's evaluation loops expect them.
//
// Formats are told from content. Each has a file of its own and a line in questionFormats,
// answerFormats or exporters.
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
	// Format is probes, scanqa, sqa3d, 3d-pope, pope, scienceqa, llava3d, chat-scene, visdiahalbench,
	// 3d-llm-descriptions or table.
	Format   string
	Probes   []record.Probe
	Warnings []string

	splits       []record.Probe // the whole of a file that holds several splits
	splitWarning string
}

// A questionFormat turns one kind of record into a probe.
type questionFormat struct {
	name string
	// unwrap, if set, finds the records within a file that is one JSON object, or returns nil.
	unwrap func(document *fileio.Record) []fileio.Record
	fits   func(r *fileio.Record) bool
	// read fills what the record gives. The kind, role and group default to a plain question's.
	// It is called for several records at once.
	read func(r *fileio.Record) (record.Probe, error)
	// finish, if set, does what needs the whole file.
	finish func(f *questionFile) error
}

// questionFormats are tried in order on a file's first record.
var questionFormats = []questionFormat{
	ownProbes,
	visDiaQuestions,
	pope3DQuestions,
	scienceQAQuestions,
	scanQAQuestions,
	llava3DQuestions,
	chatSceneQuestions,
	popeQuestions,
	descriptionQuestions,
	tableQuestions,
}

// A questionFile is a file's questions, each beside the record that it came from.
type questionFile struct {
	Questions
	path    string
	records []fileio.Record
}

func (f *questionFile) warnf(format string, args ...any) {
	f.Warnings = append(f.Warnings, f.path+": "+fmt.Sprintf(format, args...))
}

func (f *questionFile) errorAt(i int, err error) error {
	return fileio.Errorf(f.path, f.records[i].Line, "record %d: %w", i+1, err)
}

func questionRecords(path string) ([]fileio.Record, error) {
	records, err := fileio.ReadRecords(path, "id", "question_id", "question", "scene_id", "answer", "answers", "image", "text", "label")
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, fileio.Errorf(path, 0, "holds no questions")
	}
	for _, r := range records {
		if r.Err != nil {
			return nil, fileio.Errorf(path, r.Line, "%w; mend or remove the line", r.Err)
		}
	}
	return records, nil
}

// questionFormatOf returns a file's format, and its records as that format sees them.
func questionFormatOf(records []fileio.Record) (*questionFormat, []fileio.Record) {
	for i := range questionFormats {
		format, seen := &questionFormats[i], records
		if format.unwrap != nil && len(records) == 1 {
			if inner := format.unwrap(&records[0]); len(inner) > 0 {
				seen = inner
			}
		}
		if format.fits(&seen[0]) {
			return format, seen
		}
	}
	return nil, nil
}

func parseQuestions(path string, records []fileio.Record) (*Questions, error) {
	if format, inner := questionFormatOf(records); format != nil {
		return format.readAll(path, inner)
	}
	if first := &records[0]; first.Has("scene_id") && first.Has("objects", "min_x") {
		return nil, fileio.Errorf(path, 0, "holds scenes, not questions; give it to Options.Scenes")
	}
	if format, _, err := answerFormatOf(records); format != nil || err != nil {
		return nil, fileio.Errorf(path, 0, "holds answers, not questions; name the question file first")
	}
	return nil, fileio.Errorf(path, records[0].Line, "not a known question format (its fields: %s); "+
		`a question needs "question", with "id", "scene_id" and "answers" where known`, records[0].Names())
}

func (f *questionFormat) readAll(path string, records []fileio.Record) (*Questions, error) {
	file := &questionFile{Questions{Format: f.name, Probes: make([]record.Probe, len(records))}, path, records}
	errs := make([]error, len(records))
	parallel.For(len(records), func(i int) { file.Probes[i], errs[i] = f.read(&records[i]) })
	for i, err := range errs {
		if err != nil {
			return nil, file.errorAt(i, err)
		}
	}
	if err := file.identify(); err != nil {
		return nil, err
	}
	if f.finish != nil {
		if err := f.finish(file); err != nil {
			return nil, err
		}
	}
	out := file.Questions // a copy, so that the records can be freed
	return &out, nil
}

// identify checks that each question has an id of its own. A file without any is numbered by row.
func (f *questionFile) identify() error {
	numbered := !slices.ContainsFunc(f.Probes, func(p record.Probe) bool { return p.ID != "" })
	first := make(map[string]int, len(f.Probes))
	for i := range f.Probes {
		p := &f.Probes[i]
		if numbered {
			p.ID = fmt.Sprint("row-", i+1)
		}
		if err := checkQuestion(p); err != nil {
			return f.errorAt(i, err)
		}
		if earlier, taken := first[p.ID]; taken {
			return f.errorAt(i, fmt.Errorf("the id %q is also that of record %d (line %d); give each question its own",
				p.ID, earlier+1, f.records[earlier].Line))
		}
		p.Group, p.Kind, p.Role = cmp.Or(p.Group, p.ID), cmp.Or(p.Kind, record.QA), cmp.Or(p.Role, record.Original)
		first[p.ID] = i
	}
	return nil
}

// MaxText is the most bytes in one question or one reply.
const MaxText = 1 << 20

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

// ReadQuestions reads probe files, or any supported public question files, as one set. SQA3D's
// questions and annotations may both be named.
func ReadQuestions(paths ...string) (*Questions, error) {
	all := &Questions{}
	from := map[string]string{}
	paired := map[string]bool{} // SQA3D files that were read as the other half of an earlier one
	for i, path := range paths {
		if paired[path] {
			continue
		}
		q, partner, err := readQuestionFile(path, paths[i+1:])
		if err != nil || len(paths) == 1 {
			return q, err
		}
		paired[partner] = true
		for _, p := range q.Probes {
			if earlier, taken := from[p.ID]; taken {
				return nil, fileio.Errorf(path, 0, "the id %q is also in %s; use the files one at a time", p.ID, earlier)
			}
			from[p.ID] = path
		}
		all.Format, all.Probes, all.Warnings = q.Format, append(all.Probes, q.Probes...), append(all.Warnings, q.Warnings...)
	}
	return all, nil
}

// readQuestionFile also returns the path of the file's other half, where it has one.
func readQuestionFile(path string, named []string) (q *Questions, partner string, err error) {
	records, err := questionRecords(path)
	if err != nil {
		return nil, "", err
	}
	if half := sqa3DHalfOf(path, records); half != nil {
		return half.read(named)
	}
	q, err = parseQuestions(path, records)
	return q, "", err
}
