package formats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// resolvePositions replaces integer ids that are row positions by the ids of those rows. That is
// safe only where they are all of 0 to n-1, n is the number of questions or of rows in their export,
// and none is a question's own id.
func (j *joiner) resolvePositions(files []answerFile) error {
	n, complete := span(files)
	if n == 0 {
		return nil
	}
	path, known, replies, worded := files[0].path, 0, 0, 0
	for _, f := range files {
		for i := range f.replies {
			if _, ok := j.find(f.replies[i].ID); ok {
				known++
			}
			if replies++; f.replies[i].question != "" {
				worded++
			}
		}
	}
	if known == replies {
		j.warnIfPermuted(files, n)
		return nil
	}
	if worded == replies && known > 0 {
		return nil // joined by id, and the questions' text shows any misfit
	}
	asked, repeats := exportedRows(j.probes)
	fitting := complete && (n == len(j.probes) || n == len(asked))
	switch {
	case known > 0 && fitting:
		return fileio.Errorf(path, 0, "the ids 0 to %d may be row positions, or the questions' own ids, which are integers too; "+
			"save each question's own id with its reply", n-1)
	case known > 0:
		return nil
	case fitting:
		return j.joinByPosition(files, n, asked, repeats)
	case worded == replies:
		// Ids beyond the last row are another set's, whose questions may read the same in other rooms.
		if n <= len(j.probes)+1 || j.placed(files) {
			j.loosen(files)
		}
		return nil
	case slices.ContainsFunc(j.probes, func(p record.Probe) bool { return Position(p.ID) >= 0 }) &&
		(files[0].format != llm3DAnswers.name || n > len(j.probes)):
		return nil // ids of another split, which the scorer reports
	}
	return fileio.Errorf(path, 0, "the ids are integers up to %d that name no question, and as row positions they must be all of 0 to %d. "+
		"3D-LLM drops the questions of scenes without a feature file, which shifts every later position. "+
		"Name every rank's file, score against the questions that were kept, or save each question's id with its reply", n-1, len(asked)-1)
}

// Position returns the row that an id would name, or -1.
func Position(id string) int {
	id = strings.TrimSuffix(id, ".0")
	if n, err := strconv.Atoi(id); err == nil && n >= 0 && strconv.Itoa(n) == id {
		return n
	}
	return -1
}

// span returns one more than the largest id, or 0 unless every id is an integer that is no filler,
// and whether every smaller one is there.
func span(files []answerFile) (n int, complete bool) {
	seen := map[int]bool{}
	for _, f := range files {
		for i := range f.replies {
			at := Position(f.replies[i].ID)
			if at < 0 || f.replies[i].looseID || f.replies[i].ProbesHash != "" {
				return 0, false
			}
			seen[at], n = true, max(n, at+1)
		}
	}
	return n, len(seen) == n
}

// exportedRows returns the probes that are the rows of an export's two files.
func exportedRows(probes []record.Probe) (asked, repeats []record.Probe) {
	return lo.FilterReject(WithoutTwins(probes), func(p record.Probe, _ int) bool { return p.Role != record.Repeat })
}

// placed reports whether every reply names its scene, and its situation where the questions have any.
func (j *joiner) placed(files []answerFile) bool {
	situated := slices.ContainsFunc(j.probes, func(p record.Probe) bool { return p.Context != "" })
	return lo.EveryBy(files, func(f answerFile) bool {
		return lo.EveryBy(f.replies, func(r reply) bool { return r.scene != "" && (!situated || r.context != "") })
	})
}

// loosen leaves the join to the questions' text.
func (j *joiner) loosen(files []answerFile) {
	if !j.placed(files) {
		j.out.warnf("%s: joined by the questions' text, since the ids name no question; this holds only if the replies were made for this set", files[0].path)
	}
	for _, f := range files {
		for i := range f.replies {
			f.replies[i].looseID = true
		}
	}
}

func (j *joiner) joinByPosition(files []answerFile, n int, asked, repeats []record.Probe) error {
	rows := slices.Repeat([][]record.Probe{asked}, len(files))
	if n != len(asked) {
		rows = slices.Repeat([][]record.Probe{j.probes}, len(files))
	} else if at := repeatFile(files, n, len(repeats)); at >= 0 && n == len(repeats) {
		return fileio.Errorf(files[at].path, 0, "may answer the questions or their repeats, whose positions are the same; save each question's id with its reply")
	} else if at >= 0 {
		rows[at] = repeats
	}
	for k, f := range files {
		for i := range f.replies {
			r := &f.replies[i]
			if p := &rows[k][Position(r.ID)]; j.fits(r, p) {
				continue
			} else if r.question == "" {
				return fileio.Errorf(f.path, r.line, "the id %s is no row position, since that row is about %s and the reply about %s; "+
					"save each question's id with its reply", r.ID, p.SceneID, r.scene)
			}
			j.loosen(files)
			return nil
		}
	}
	for k, f := range files {
		for i := range f.replies {
			f.replies[i].ID = rows[k][Position(f.replies[i].ID)].ID
		}
	}
	j.out.warnf("%s: joined by position, since the ids are all of 0 to %d for %d questions; this holds only if the loop read them in the same order",
		files[0].path, n-1, n)
	return nil
}

// repeatFile returns the file that answers all the repeats while the others answer all n rows, or -1.
func repeatFile(files []answerFile, n, repeats int) int {
	for at := range files {
		own, whole := span(files[at : at+1])
		rest, complete := span(slices.Concat(files[:at], files[at+1:]))
		if repeats > 0 && own == repeats && whole && rest == n && complete {
			return at
		}
	}
	return -1
}

// warnIfPermuted speaks up where 3D-LLM's positions happen to be the ids of other rows.
func (j *joiner) warnIfPermuted(files []answerFile, n int) {
	if files[0].format != llm3DAnswers.name || n > len(j.probes) {
		return
	}
	for i := range files[0].replies {
		if id := files[0].replies[i].ID; j.byID[id] != Position(id) {
			j.out.warnf("%s: the integer ids were taken for the questions' own; if they are row positions, as 3D-LLM writes, replace them by the ids", files[0].path)
			return
		}
	}
}
