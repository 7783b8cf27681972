package formats

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

var (
	rewordingIDs   = []string{"source_id", "id", "question_id", "pid"}
	rewordingTexts = []string{"rewording", "rewordings", "rephrasing", "rephrasings", "rephrased", "paraphrase", "paraphrases",
		"text", "texts", "questions", "question"}
)

// ReadRewordings reads other wordings of questions, by the question's id. A record has an id and
// a text or a list of texts, and an id may have several records. One JSON object from id to texts is read too.
// An id is spelled as the id or source id of the questions that it names, so "7.0" may come back as "7".
func ReadRewordings(path string, questions []record.Probe) (map[string][]string, error) {
	records, err := fileio.ReadRecords(path, rewordingIDs...)
	if err != nil {
		return nil, err
	}
	byID := map[string][]string{}
	sources := slices.Clone(questions)
	for i := range sources {
		sources[i].ID = sources[i].SourceID
	}
	known := newLookup(append(sources, questions...))
	add := func(id string, texts []string) {
		if i, ok := known.find(id); ok {
			id = known.probes[i].ID
		}
		for _, text := range texts {
			if text = norm.NFC.String(strings.TrimSpace(text)); text != "" {
				byID[id] = append(byID[id], text)
			}
		}
	}
	for i := range records {
		switch r := &records[i]; {
		case r.Err != nil:
			return nil, fileio.Errorf(path, r.Line, "%v; mend or remove the line", r.Err)
		case len(records) == 1 && !r.Cells && !r.Has(rewordingIDs...) && !r.Has(rewordingTexts...):
			for _, f := range r.Fields {
				one := fileio.Record{Fields: []fileio.Field{f}}
				add(f.Name, one.Texts(f.Name))
			}
		case r.ID(rewordingIDs...) == "" || !r.Has(rewordingTexts...):
			return nil, fileio.Errorf(path, r.Line, `a rewording needs an "id" and a "text"; this record has %s`, r.Names())
		default:
			add(r.ID(rewordingIDs...), r.Texts(rewordingTexts...))
		}
	}
	if len(byID) == 0 {
		return nil, fileio.Errorf(path, 0, `holds no rewording; give records with an "id" and a "text"`)
	}
	return byID, nil
}

// UnknownIDs lists, in order, the ids of the rewordings that name none of the questions.
func UnknownIDs(rewordings map[string][]string, questions []record.Probe) []string {
	unknown := maps.Clone(rewordings)
	for i := range questions {
		delete(unknown, questions[i].ID)
		delete(unknown, questions[i].SourceID)
	}
	return slices.Sorted(maps.Keys(unknown))
}
