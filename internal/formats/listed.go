package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// listedAnswers reads a summary that keeps replies and truths in two lists, with neither ids nor questions.
// The lists may lie under the name of the data set.
var listedAnswers = answerFormat{
	name:   "lists",
	unwrap: zipLists,
	fits:   func(r *fileio.Record) bool { return r.Has(listedReply) },
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, listedReply)
		return reply{Answer: record.Answer{Answer: text}, references: r.Texts(listedTruth)}, err
	},
}

// The fields of the records that zipLists makes.
const listedReply, listedTruth = "preds[]", "gt_actions[]"

func zipLists(document *fileio.Record) ([]fileio.Record, error) {
	holders := []fileio.Record{*document}
	for _, f := range document.Fields {
		if f.Value.IsObject() && f.Value.Get("preds").Exists() {
			holders = append(holders, fileio.NewRecord(document.Line, f.Value))
		}
	}
	holders = slices.DeleteFunc(holders, func(r fileio.Record) bool { return !r.Get("preds").IsArray() || !r.Get("gt_actions").IsArray() })
	if len(holders) == 0 {
		return nil, nil
	}
	if len(holders) > 1 {
		return nil, fmt.Errorf("holds the replies to %d sets; save the one to score as a file of its own", len(holders))
	}
	replies, truths := holders[0].Get("preds").Array(), holders[0].Get("gt_actions").Array()
	if len(replies) != len(truths) {
		return nil, fmt.Errorf("lists %d replies and %d truths, so they cannot be paired; save each question's id with its reply", len(replies), len(truths))
	}
	rows := make([]fileio.Record, len(replies))
	for i := range rows {
		rows[i] = fileio.Record{Line: document.Line, Fields: []fileio.Field{{Name: listedReply, Value: replies[i]}, {Name: listedTruth, Value: truths[i]}}}
	}
	return rows, nil
}

// placeByTruths gives ids to replies that follow the questions' order, less any scans that the loop skipped.
// It does so only where exactly one choice of skipped scans makes every stored truth that of its row.
func (a *answerReader) placeByTruths(file answerFile) error {
	const cure = "save each question's id with its reply"
	s := &skipSearch{probes: a.probes, replies: file.replies, skipped: map[string]bool{}, steps: 2000 * len(a.probes)}
	s.from(0, 0)
	switch {
	case len(s.found) > 1 || s.steps < 0:
		return fileio.Errorf(file.path, 0, "has no ids, and its stored truths do not settle which scans were skipped; %s", cure)
	case len(s.found) == 0:
		return fileio.Errorf(file.path, 0, "has no ids, and its %d stored truths are not those of the %d questions in order, even with whole scans skipped; "+
			"name the question file that was run, or %s", len(file.replies), len(a.probes), cure)
	}
	n := 0
	for i := range a.probes {
		if p := &a.probes[i]; !slices.Contains(s.found[0], p.SceneID) {
			file.replies[n].ID = p.ID
			n++
		}
	}
	less := ""
	if len(s.found[0]) > 0 {
		less = fmt.Sprintf(" once %.200s is skipped, and in no other way", strings.Join(s.found[0], ", "))
	}
	a.out.warnf("%s: joined by order, since the replies have no ids; all %d stored truths agree with the questions'%s", file.path, n, less)
	return nil
}

// A skipSearch tries each scan as asked and as skipped, where its first question comes up.
type skipSearch struct {
	probes  []record.Probe
	replies []reply
	skipped map[string]bool // for the scans met so far
	steps   int             // left before it gives up
	found   [][]string      // the skipped scans of each way that fits; two are enough
}

// from goes on at probe i and reply n.
func (s *skipSearch) from(i, n int) {
	for ; i < len(s.probes); i++ {
		if s.steps--; s.steps < 0 || len(s.found) > 1 || len(s.probes)-i < len(s.replies)-n {
			return
		}
		p := &s.probes[i]
		skip, met := s.skipped[p.SceneID]
		switch {
		case !met:
			for _, choice := range []bool{false, true} {
				s.skipped[p.SceneID] = choice
				s.from(i, n)
			}
			delete(s.skipped, p.SceneID)
			return
		case skip:
		case n < len(s.replies) && s.replies[n].hasReferencesOf(p):
			n++
		default:
			return
		}
	}
	if n == len(s.replies) {
		s.found = append(s.found, slices.Sorted(slices.Values(lo.Keys(lo.PickByValues(s.skipped, []bool{true})))))
	}
}

// resultsWithin finds the rows of a summary that keeps them under "results".
func resultsWithin(document *fileio.Record) ([]fileio.Record, error) {
	list := document.Get("results")
	if first := fileio.NewRecord(0, list.Get("0")); !list.IsArray() || !first.Has(predictionColumns...) {
		return nil, nil
	}
	_, rows := document.Children(list)
	return rows, nil
}
