package formats

import (
	"errors"
	"fmt"

	"github.com/samber/lo"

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
	OtherSet  error // set where replies name a known id but another question; those are left out

	several bool // a scene may have several descriptions; see Spread
}

// A reply is an answer and whatever its file says about the question.
type reply struct {
	record.Answer
	line                     int
	scene, context, question string
	image                    string
	references               []string // the right answers, where the file repeats them
	bareID                   string   // the id without what the loader put around it
	caveat                   string   // what to warn of, said of several replies
	looseID                  bool     // the id may be a filler, so the scene and question decide
	idAndQuestion            bool     // the id is followed by a hyphen and the question
}

// An answerFormat turns one kind of record into a reply.
type answerFormat struct {
	name string
	// columns are fields by which the header of a table is found below a title. Any format's will do.
	columns []string
	// unwrap, if set, finds the records within a file that is one JSON object, or returns nil.
	unwrap func(document *fileio.Record) ([]fileio.Record, error)
	fits   func(r *fileio.Record) bool
	read   func(r *fileio.Record) (reply, error)
}

// answerFormats are tried in order.
var answerFormats = []answerFormat{
	chatSceneAnswers,
	leoAnswers,
	video3DAnswers,
	scanQAAnswers,
	llavaAnswers,
	scienceQAAnswers,
	ll3daAnswers,
	llm3DAnswers,
	descriptionAnswers,
	ownAnswers,
	tableAnswers,
}

var answerColumns = lo.FlatMap(answerFormats, func(f answerFormat, _ int) []string { return f.columns })

// An answerFile is one file's replies, before they are joined to questions.
type answerFile struct {
	path, format string
	replies      []reply
}

var errReferences = errors.New("several texts for one question, so these are references and not predictions")

// ReadAnswers reads the files of one run, in any supported format, and joins them to the probes.
func (known Known) ReadAnswers(probes []record.Probe, paths ...string) (*Answers, error) {
	out := &Answers{}
	files := make([]answerFile, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = out.readFile(path, known); err != nil {
			return nil, err
		}
	}
	return out, out.join(probes, files)
}

func (a *Answers) readFile(path string, known Known) (answerFile, error) {
	file := answerFile{path: path}
	records, err := fileio.ReadRecords(path, answerColumns...)
	if err != nil || len(records) == 0 {
		return file, err
	}
	if len(records) == 1 && records[0].Get("id", "question_id").IsObject() {
		return file, fileio.Errorf(path, 0, `holds columns, not records; in pandas, save it with to_json(orient="records")`)
	}
	format, inner, err := answerFormatOf(records)
	if err != nil {
		return file, fileio.Errorf(path, 0, "%w", err)
	}
	if format == nil {
		return file, known.unknownAnswers(path, records)
	}
	file.format, file.replies = format.name, make([]reply, 0, len(inner))
	caveat, caveats := "", 0
	for i := range inner {
		r, err := format.readOne(&inner[i])
		if errors.Is(err, errReferences) {
			return file, fileio.Errorf(path, inner[i].Line, "%w; name the file of predictions", err)
		}
		if err != nil {
			a.Malformed = append(a.Malformed, fileio.Errorf(path, inner[i].Line, "%w", err))
			continue
		}
		if r.caveat != "" {
			caveat, caveats = r.caveat, caveats+1
		}
		file.replies = append(file.replies, r)
	}
	if caveats > 0 {
		a.warnf("%s: %d of %d answers %s", path, caveats, len(inner), caveat)
	}
	return file, nil
}

func (a *Answers) warnf(format string, args ...any) {
	a.Warnings = append(a.Warnings, fmt.Sprintf(format, args...))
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

// answerFormatOf returns the format that fits the earliest of a file's first few records, or nil,
// and the records as that format sees them.
func answerFormatOf(records []fileio.Record) (*answerFormat, []fileio.Record, error) {
	for n := range min(len(records), 20) {
		for i := range answerFormats {
			f, seen := &answerFormats[i], records
			if f.unwrap != nil && len(records) == 1 {
				inner, err := f.unwrap(&records[0])
				if err != nil {
					return nil, nil, err
				}
				if len(inner) > 0 {
					seen = inner
				}
			}
			if f.fits(&seen[n]) {
				return f, seen, nil
			}
		}
	}
	return nil, nil, nil
}

func (known Known) unknownAnswers(path string, records []fileio.Record) error {
	first := &records[0]
	if first.Err != nil {
		return fileio.Errorf(path, first.Line, "%w; no line of the file is an answer", first.Err)
	}
	if format, _ := known.formatOf(records); format != nil {
		return fileio.Errorf(path, 0, "holds questions, not answers; name the question file first, then the answers")
	}
	return fileio.Errorf(path, first.Line, `not a known answer format (its fields: %s); write "id" and "answer" for each reply`, first.Names())
}

// replyText returns a field that holds one reply: a text, a number, null, or a batch of one.
func replyText(r *fileio.Record, names ...string) (string, error) {
	v := r.Get(names...)
	if v.IsArray() && len(v.Array()) <= 1 {
		v = v.Get("0")
	}
	if v.IsArray() || v.IsObject() {
		return "", errors.New("the reply is a list or an object, not a text")
	}
	return fileio.Text(v), nil
}
