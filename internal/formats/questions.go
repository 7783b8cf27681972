// Package formats reads other people's question and answer files, joins answers to questions, and
// writes probes as other people's evaluation loops expect them.
//
// Formats are told from content. Each has a file of its own and a line in questionFormats,
// answerFormats or exporters.
package formats

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Questions is the content of a question file.
type Questions struct {
	Format   string
	Probes   []record.Probe
	Warnings []string
}

// A questionFormat turns one kind of record into a probe.
type questionFormat struct {
	name string
	fits func(r *fileio.Record) bool
	// read fills what the record gives. The kind, role and group default to a plain question's.
	read func(r *fileio.Record) (record.Probe, error)
}

// questionFormats are tried in order on a file's first record.
var questionFormats = []questionFormat{
	ownProbes,
	scanQAQuestions,
}

// ReadQuestions reads a probe file or any supported public question file.
func ReadQuestions(path string) (*Questions, error) {
	records, err := fileio.ReadRecords(path, "id", "question_id", "question", "scene_id", "answer", "answers")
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
	for _, format := range questionFormats {
		if format.fits(&records[0]) {
			return format.readAll(path, records)
		}
	}
	if _, ok := answerFormatOf(records); ok {
		return nil, fileio.Errorf(path, 0, "holds answers, not questions; name the question file first")
	}
	return nil, fileio.Errorf(path, records[0].Line, "not a known question format (its fields: %s); "+
		`a question needs "question", with "id", "scene_id" and "answers" where known`, records[0].Names())
}

func (f questionFormat) readAll(path string, records []fileio.Record) (*Questions, error) {
	out := &Questions{Format: f.name, Probes: make([]record.Probe, len(records))}
	first := make(map[string]int, len(records))
	for i := range records {
		p, err := f.read(&records[i])
		if err == nil {
			err = checkQuestion(&p)
		}
		if earlier, taken := first[p.ID]; err == nil && taken {
			err = fmt.Errorf("the id %q is also that of record %d (line %d); give each question its own",
				p.ID, earlier+1, records[earlier].Line)
		}
		if err != nil {
			return nil, fileio.Errorf(path, records[i].Line, "record %d: %w", i+1, err)
		}
		p.Group, p.Kind, p.Role = cmp.Or(p.Group, p.ID), cmp.Or(p.Kind, record.QA), cmp.Or(p.Role, record.Original)
		first[p.ID], out.Probes[i] = i, p
	}
	return out, nil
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
		return fmt.Errorf("%q is longer than the limit of %d bytes; shorten it", p.ID, MaxText)
	}
	return nil
}

// ReadAllQuestions reads several question files as one set.
func ReadAllQuestions(paths ...string) (*Questions, error) {
	if len(paths) == 1 {
		return ReadQuestions(paths[0])
	}
	all := &Questions{}
	from := map[string]string{}
	for _, path := range paths {
		q, err := ReadQuestions(path)
		if err != nil {
			return nil, err
		}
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
