package formats

import "github.com/sceneprobe/sceneprobe/internal/fileio"

// scienceQAAnswers reads a result file: raw replies by id under "outputs", and under "results" the
// option that the authors' script took from each, or drew at random.
var scienceQAAnswers = answerFormat{
	name:   "scienceqa",
	unwrap: scienceQAEntries,
	fits:   func(r *fileio.Record) bool { return r.Has("scienceqa_id") },
	read: func(r *fileio.Record) (out reply, err error) {
		out.ID = r.ID("scienceqa_id")
		if r.Has("outputs") {
			out.Answer.Answer, err = replyText(r, "outputs")
			return out, err
		}
		out.caveat = `have no raw reply under "outputs", so the option under "results" is scored, which may be a random guess by the script that wrote it`
		if at := Position(r.ID("results")); at >= 0 && at < maxChoices {
			out.Answer.Answer = letter(at)
		}
		return out, nil
	},
}

func scienceQAEntries(document *fileio.Record) ([]fileio.Record, error) {
	var entries []fileio.Record
	hasOutput := map[string]bool{}
	for _, part := range []string{"outputs", "results"} {
		byID := document.Get(part)
		if !byID.IsObject() {
			continue
		}
		for _, f := range fileio.NewRecord(0, byID).Fields {
			if part == "results" && hasOutput[f.Name] {
				continue
			}
			entry := fileio.Record{Line: document.Line, Fields: []fileio.Field{{Name: part, Value: f.Value}}}
			entry.Set("scienceqa_id", f.Name)
			entries, hasOutput[f.Name] = append(entries, entry), true
		}
	}
	return entries, nil
}
