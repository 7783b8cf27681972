package formats

import (
	"errors"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Answers is the content of one run's answer files, joined to its questions.
type Answers struct {
	// Answers carry the ids of the probes that they answer, in the files' order. Repeated rows and
	// replies to no known question are kept, for the scorer to count.
	Answers   []record.Answer
	Malformed []error // one for each line that could not be read
	Warnings  []string
}

// A reply is an answer and whatever its file says about the question.
type reply struct {
	record.Answer
	line                     int
	scene, context, question string
	looseID                  bool // the id may be a filler, so the scene and question decide
	idAndQuestion            bool // the id is followed by a hyphen and the question
}

// An answerFormat turns one kind of record into a reply.
type answerFormat struct {
	name string
	// unwrap, if set, finds the records within a file that is one JSON object, or returns nil.
	unwrap func(document *fileio.Record) []fileio.Record
	fits   func(r *fileio.Record) bool
	read   func(r *fileio.Record) (reply, error)
}

// answerFormats are tried in order.
var answerFormats = []answerFormat{
	chatSceneAnswers,
	leoAnswers,
	llavaAnswers,
	ownAnswers,
	ll3daAnswers,
}

// An answerFile is one file's replies, before they are joined to questions.
type answerFile struct {
	path    string
	replies []reply
}

var errReferences = errors.New("several texts for one question, so these are references and not predictions")

// ReadAnswers reads the files of one run, in any supported format, and joins them to the probes.
func ReadAnswers(probes []record.Probe, paths ...string) (*Answers, error) {
	out := &Answers{}
	files := make([]answerFile, len(paths))
	for i, path := range paths {
		replies, malformed, err := readReplies(path)
		if err != nil {
			return nil, err
		}
		files[i] = answerFile{path, replies}
		out.Malformed = append(out.Malformed, malformed...)
	}
	return out, out.join(probes, files)
}

func readReplies(path string) (replies []reply, malformed []error, err error) {
	records, err := fileio.ReadRecords(path, "id", "question_id", "question", "scene_id", "answer", "prediction", "text")
	if err != nil || len(records) == 0 {
		return nil, nil, err
	}
	format, ok := answerFormatOf(records)
	if !ok {
		return nil, nil, unknownAnswers(path, &records[0])
	}
	records = format.records(records)
	replies = make([]reply, 0, len(records))
	for i := range records {
		r, err := format.readOne(&records[i])
		if errors.Is(err, errReferences) {
			return nil, nil, fileio.Errorf(path, records[i].Line, "%w; name the file of predictions", err)
		}
		if err != nil {
			malformed = append(malformed, fileio.Errorf(path, records[i].Line, "%w", err))
			continue
		}
		replies = append(replies, r)
	}
	return replies, malformed, nil
}

func (f *answerFormat) readOne(r *fileio.Record) (reply, error) {
	if r.Err != nil {
		return reply{}, r.Err
	}
	if !f.fits(r) {
		return reply{}, fmt.Errorf("not in %s's format like the other lines (its fields: %s)", f.name, r.Names())
	}
	out, err := f.read(r)
	if err == nil && len(out.Answer.Answer) > MaxText {
		err = fmt.Errorf("the reply is longer than the limit of %d bytes", MaxText)
	}
	out.line = r.Line
	return out, err
}

// records returns a file's records as this format sees them.
func (f *answerFormat) records(records []fileio.Record) []fileio.Record {
	if f.unwrap != nil && len(records) == 1 {
		if inner := f.unwrap(&records[0]); len(inner) > 0 {
			return inner
		}
	}
	return records
}

// answerFormatOf returns the format that fits the earliest of a file's first few records.
func answerFormatOf(records []fileio.Record) (*answerFormat, bool) {
	for n := range min(len(records), 20) {
		for i := range answerFormats {
			f := &answerFormats[i]
			if f.fits(&f.records(records)[n]) {
				return f, true
			}
		}
	}
	return nil, false
}

func unknownAnswers(path string, first *fileio.Record) error {
	if first.Err != nil {
		return fileio.Errorf(path, first.Line, "%w; no line of the file is an answer", first.Err)
	}
	for _, format := range questionFormats {
		if format.fits(first) {
			return fileio.Errorf(path, 0, "holds questions, not answers; name the question file first, then the answers")
		}
	}
	return fileio.Errorf(path, first.Line, `not a known answer format (its fields: %s); write "id" and "answer" for each reply`, first.Names())
}
