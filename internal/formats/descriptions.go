package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

var (
	describesRoom = regexp.MustCompile(`(?i)\bdescribe (the|this) (3d )?(room|scene)( in detail)?\s*([.?!#]|$)`)
	speakers      = regexp.MustCompile(`(?i)###\s*(human|assistant):`)
)

func isDescriptionRow(r *fileio.Record) bool {
	return r.Has("scene_id") && r.Has("answers") && !r.Has(idColumns...) && !r.Has(predictionColumns...) &&
		describesRoom.MatchString(r.Text("question"))
}

// descriptionQuestions reads 3D-LLM's scene descriptions as LL3DA ships them, a row for each reference.
// The rows of a scene become one probe, whose id is the scene's and whose source id lists those rows.
var descriptionQuestions = questionFormat{
	name: "3d-llm-descriptions",
	fits: isDescriptionRow,
	read: readPlainQuestion,
	finish: func(f *questionFile) error {
		if slices.ContainsFunc(f.Probes, func(p record.Probe) bool { return !describesRoom.MatchString(p.Question) }) {
			f.Format = tableQuestions.name // one's own table, which happens to start with a description
			return tableQuestions.finish(f)
		}
		var merged []record.Probe
		at := map[string]int{}
		for i, p := range f.Probes {
			if p.SceneID == "" {
				return f.errorAt(i, fmt.Errorf("the description has no %q; add it or remove the record", "scene_id"))
			}
			if k, seen := at[p.SceneID]; seen {
				merged[k].Answers, merged[k].SourceID = append(merged[k].Answers, p.Answers...), merged[k].SourceID+","+p.ID
				continue
			}
			p.SourceID, p.ID, p.Group, p.Kind = p.ID, p.SceneID, p.SceneID, record.Describe
			p.Question = strings.TrimSpace(speakers.ReplaceAllString(p.Question, ""))
			at[p.SceneID], merged = len(merged), append(merged, p)
		}
		f.Probes = merged
		return nil
	},
}

// descriptionAnswers reads the same file as answers, to show what the references themselves get wrong.
var descriptionAnswers = answerFormat{
	name: "3d-llm-descriptions",
	fits: isDescriptionRow,
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "answers")
		return reply{Answer: record.Answer{ID: r.ID("scene_id"), Answer: text}, scene: r.ID("scene_id")}, err
	},
}

// resolveDescriptionRows gives 3D-LLM's replies, which are numbered by the rows of the file of references,
// the ids of the probes that those rows were merged into. It notes where a scene may have several replies.
func (j *joiner) resolveDescriptionRows(files []answerFile) {
	j.out.several = slices.ContainsFunc(files, func(f answerFile) bool { return f.format == descriptionAnswers.name })
	rows := map[int]string{}
	for i := range j.probes {
		if p := &j.probes[i]; p.Kind == record.Describe && p.Role == record.Original {
			for row := range strings.SplitSeq(p.SourceID, ",") {
				if n := position(strings.TrimPrefix(row, "row-")); n > 0 && strings.HasPrefix(row, "row-") {
					rows[n-1] = p.ID
				}
			}
		}
	}
	if n, complete := span(files); n == 0 || !complete || n != len(rows) {
		return
	}
	seen := map[int]bool{}
	for k := range files {
		files[k].replies = slices.DeleteFunc(files[k].replies, func(r reply) bool { // the padding of a distributed run
			again := seen[position(r.ID)]
			seen[position(r.ID)] = true
			return again
		})
		for i := range files[k].replies {
			r := &files[k].replies[i]
			r.ID = rows[position(r.ID)]
		}
	}
	j.out.several = true
	j.out.warnf("%s: joined by position to the %d rows of references; this holds only if the loop read them in the same order", files[0].path, len(rows))
}

// Spread returns probes and answers in which each of a scene's several descriptions is an item of its own,
// where the files hold a row for each reference. The later ones get the ids "scene#2" and so on. A reply
// that is itself a reference is compared only with the others. Any other run is returned as it is.
func (a *Answers) Spread(probes []record.Probe) ([]record.Probe, []record.Answer) {
	if !a.several {
		return probes, a.Answers
	}
	known := newLookup(probes).byID
	spread, answers := slices.Clone(probes), slices.Clone(a.Answers)
	seen := map[string]int{}
	for n := range answers {
		answer := &answers[n]
		i, ok := known[answer.ID]
		if !ok || probes[i].Kind != record.Describe {
			continue
		}
		p := probes[i]
		p.Answers = slices.DeleteFunc(slices.Clone(p.Answers), func(reference string) bool { return reference == answer.Answer })
		if seen[p.ID]++; seen[p.ID] == 1 {
			spread[i] = p
			continue
		}
		p.ID = fmt.Sprint(p.ID, "#", seen[p.ID])
		p.Group, answer.ID = p.ID, p.ID
		spread = append(spread, p)
	}
	return spread, answers
}
