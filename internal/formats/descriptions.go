package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// DescribesRoom matches a request to describe the whole scene.
var DescribesRoom = regexp.MustCompile(`(?i)\bdescribe (the|this) (3d )?(room|scene)( in detail)?\s*([.?!#]|$)`)

// IsDescriptionRow reports whether a record is one of 3D-LLM's scene descriptions, which serve as questions and as answers.
func IsDescriptionRow(r *fileio.Record) bool {
	return r.Has("scene_id") && r.Has("answers") && !r.Has(idColumns...) && !r.Has(predictionColumns...) &&
		DescribesRoom.MatchString(r.Text("question"))
}

// descriptionAnswers reads the same file as answers, to show what the references themselves get wrong.
var descriptionAnswers = answerFormat{
	name: "3d-llm-descriptions",
	fits: IsDescriptionRow,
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
				if n := Position(strings.TrimPrefix(row, "row-")); n > 0 && strings.HasPrefix(row, "row-") {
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
			again := seen[Position(r.ID)]
			seen[Position(r.ID)] = true
			return again
		})
		for i := range files[k].replies {
			r := &files[k].replies[i]
			r.ID = rows[Position(r.ID)]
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
