package formats

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// inOrder joins a file without ids row by row, as POPE's own script does. It returns nil unless there is
// a reply for each question, and each repeats the question of its row.
func (j *joiner) inOrder(file answerFile) []match {
	if len(file.replies) != len(j.probes) {
		return nil
	}
	matches := make([]match, len(j.probes))
	for i := range file.replies {
		r, p := &file.replies[i], &j.probes[i]
		if r.ID != "" && !r.madeID && r.ID != file.replies[0].ID || r.question == "" || !j.fits(r, p) || len(r.references) > 0 && !isTruthOf(r.references, p) {
			return nil
		}
		matches[i] = match{reply: r, probes: []int{i}}
	}
	j.out.warnf("%s: joined by order, since the replies have no ids and repeat the %d questions row by row; "+
		"this holds only if the loop kept the order of questions with the same text", file.path, len(matches))
	return matches
}

// FirstCounts is in the warning about differing replies to one question.
const FirstCounts = "the first counts"

// warnOfConflicts speaks up where the order of the rows decides a score.
func (j *joiner) warnOfConflicts(files []answerFile) {
	if j.out.several || len(j.out.Answers) == len(j.probes) && !slices.Contains(j.answered, false) {
		return
	}
	first, conflicts := map[string]string{}, map[string]bool{}
	example := ""
	for _, a := range j.out.Answers {
		if _, known := j.byID[a.ID]; !known || a.Error != "" {
			continue
		}
		if text, seen := first[a.ID]; !seen {
			first[a.ID] = a.Answer
		} else if fold(text) != fold(a.Answer) {
			if conflicts[a.ID] = true; example == "" {
				example = a.ID
			}
		}
	}
	if len(conflicts) > 0 {
		j.out.warnf("%s: duplicate replies differ for %s, such as %q, and "+FirstCounts+"; if these are several runs, keep each in a file of its own",
			strings.Join(lists.Map(files, func(f answerFile) string { return f.path }), "+"), table.Plural(len(conflicts), "question"), example)
	}
}
