package benchmark

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/record"
)

// Questions is a set of probes, ready to be scored. Probes that a program has built need only be put in one.
type Questions struct {
	// Format names the file's format, such as "probes", "scanqa" or "table".
	Format   string
	Probes   []record.Probe
	Warnings []string
	// Judge, if set, marks the free text of each run that is scored.
	Judge *Judge

	paths []string           // of the question files
	whole []record.Probe     // before they were narrowed to a subset
	rules runRules           // of the benchmark and the protocol being scored
	file  *formats.Questions // what was read, with all its splits
}

// ReadQuestions reads probe files, public question files or tables of one's own, as one set.
// SQA3D's questions and annotations may both be named.
func ReadQuestions(paths ...string) (*Questions, error) { return Columns{}.ReadQuestions(paths...) }

// Columns names the columns that cannot be told by their names. An empty one is told as usual.
type Columns struct {
	ID    string // in the question file, the answer files or both
	Reply string // in the answer files
	Truth string // in the question file
}

// ReadQuestions is [ReadQuestions] with these columns, which also hold for the answer files that are scored against the set.
func (c Columns) ReadQuestions(paths ...string) (*Questions, error) {
	file, err := readers().ReadQuestions(formats.Columns(c), paths...)
	if err != nil {
		return nil, err
	}
	return &Questions{Format: file.Format, Probes: file.Probes, Warnings: file.Warnings, file: file, paths: paths}, nil
}

// Questions returns probes that a program has built, to be scored against answer files with these columns.
func (c Columns) Questions(probes []record.Probe) *Questions {
	return &Questions{Probes: probes, file: &formats.Questions{Probes: probes, Named: formats.Columns(c)}}
}

// Suite returns the name of the suite whose probes these are, or "".
func (q *Questions) Suite() string {
	name, _, _ := strings.Cut(fingerprint.Suite(q.Probes, record.Hash(q.Probes)), "@")
	return name
}

// UseSplit sets Probes to the questions whose "split" tag is name, or to the whole file's for "all".
// ScienceQA's problems.json starts out narrowed to its test split.
func (q *Questions) UseSplit(name string) error {
	if q.file == nil {
		q.file = &formats.Questions{Probes: q.Probes, Warnings: q.Warnings}
	}
	if len(q.Probes) > 0 && named(q.Probes[0].Benchmark).subsets {
		q.keepWhole()
	}
	err := q.file.UseSplit(name)
	q.Probes, q.Warnings = q.file.Probes, q.file.Warnings
	return err
}

// HoldsQuestions tells a question file from an answer file. Many answer files repeat the question, so a
// file that could be either, that has the column of replies, or that cannot be read, is taken for answers.
func (c Columns) HoldsQuestions(path string) bool {
	return readers().HoldsQuestions(path, formats.Columns(c))
}
