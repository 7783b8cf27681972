package formats

import (
	"errors"
	"fmt"
	"strings"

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
	typed                    bool     // a bare "True" or "3.0" is a value, and not a model's wording
	looseID                  bool     // the id may be a filler, so the scene and question decide
	madeID                   bool     // the id is made of the sample's content, for want of one in the file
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
	lmmsAnswers,
	beaconMarks,
	beaconGrounding,
	chatSceneAnswers,
	msqaAnswers,
	leoAnswers,
	video3DAnswers,
	scanQAAnswers,
	llavaAnswers,
	scienceQAAnswers,
	ll3daAnswers,
	llm3DAnswers,
	listedAnswers,
	real3DQAAnswers,
	descriptionAnswers,
	rawAnswers,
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
func (known Known) ReadAnswers(q *Questions, paths ...string) (*Answers, error) {
	a := &answerReader{lookup: newLookup(q.Probes), known: known, questions: q, out: &Answers{}}
	files := make([]answerFile, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = a.readFile(path); err != nil {
			return nil, err
		}
	}
	a.nameReal3DQA(files)
	return a.out, a.out.join(a.lookup, files)
}

func (a *answerReader) readFile(path string) (answerFile, error) {
	file := answerFile{path: path}
	records, err := readRows(path, a.questions.Named.headers(answerColumns...)...)
	if err != nil || len(records) == 0 {
		return file, err
	}
	format, inner, err := a.formatOf(path, records)
	if err != nil {
		return file, err
	}
	if format.name == lmmsAnswers.name {
		nameSamples(inner)
	}
	file.format, file.replies = format.name, make([]reply, 0, len(inner))
	caveat, caveats := "", 0
	for i := range inner {
		r, err := format.readOne(&inner[i])
		if errors.Is(err, errReferences) {
			return file, fileio.Errorf(path, inner[i].Line, "%w; name the file of predictions", err)
		}
		if err != nil {
			a.out.Malformed = append(a.out.Malformed, fileio.Errorf(path, inner[i].Line, "%w", err))
			continue
		}
		if r.caveat != "" {
			caveat, caveats = r.caveat, caveats+1
		}
		r.typed = a.questions.retyped || inner[i].Cells || asYesNo(r.Answer.Answer) != "" && inner[i].Get(replyColumns...).IsBool()
		file.replies = append(file.replies, r)
	}
	a.dropStandingPrompt(file.replies)
	if caveats > 0 {
		a.out.warnf("%s: %d of %d answers %s", path, caveats, len(inner), caveat)
	}
	if format.name == listedAnswers.name {
		return file, a.placeByTruths(file)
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
	if text, cut := fileio.CutText(out.Answer.Answer); cut {
		out.Answer.Answer, out.Finish, out.caveat = text, "length", "are cut at the limit of 1 MiB"
	}
	out.line = r.Line
	return out, err
}

// answerFormatOf returns the format that fits the earliest of a file's first few records, or nil,
// and the records as that format sees them.
func answerFormatOf(records []fileio.Record) (*answerFormat, []fileio.Record, error) {
	for n := range min(len(records), sampled) {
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

// dropStandingPrompt forgets a prompt that asks nothing and is the same for all replies, as a system prompt is.
func (a *answerReader) dropStandingPrompt(replies []reply) {
	standing := len(replies) > 1 && lo.EveryBy(replies, func(r reply) bool {
		at, known := a.find(r.ID)
		return known && r.question != "" && r.question == replies[0].question && !strings.Contains(r.question, "?") && !asks(r.question, &a.probes[at])
	})
	for i := 0; standing && i < len(replies); i++ {
		replies[i].question = ""
	}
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
