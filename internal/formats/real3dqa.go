package formats

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// real3DQAAnswers reads the predictions that Real-3DQA's scorers take. A reply may be a list, of which the first is the answer.
var real3DQAAnswers = answerFormat{
	name: "real-3dqa",
	fits: IsReal3DQA,
	read: func(r *fileio.Record) (reply, error) {
		out := reply{
			Answer: record.Answer{ID: r.ID("question_id")}, scene: r.ID(sceneColumns...),
			context: r.Text("situation"), question: r.Text("question", "instruction"), references: Truths(r, "response_gt"),
		}
		var err error
		if list := r.Get("response_pred"); list.IsArray() && len(list.Array()) != 1 {
			out.Ranked = append([]string{}, r.Texts("response_pred")...) // an empty list is no empty reply
			out.Answer.Answer = lo.FirstOrEmpty(out.Ranked)
		} else {
			out.Answer.Answer, err = replyText(r, "response_pred")
		}
		return out, err
	},
}

// IsReal3DQA reports whether a record is a prediction for Real-3DQA. One with another kind of id, or with a question and no id, is another loop's.
func IsReal3DQA(r *fileio.Record) bool {
	return r.Get("response_gt").IsArray() && r.Has("response_pred") &&
		(r.Has("question_id") || !r.Has(idColumns...) && !r.Has("question", "instruction", "prompt"))
}

// TurnedID names a question at its k-th heading.
func TurnedID(base string, k int) string { return fmt.Sprintf("%s/%d", base, 90*k) }

// BaseIDs returns the ids of four turned sets without the two digits that the later ones may append.
// It returns nil where the sets ask different questions, as shards do.
func BaseIDs(sets [][]string) [][]string {
	first := lo.Keyify(sets[0])
	shared := func(ids []string) bool {
		return 2*lo.CountBy(ids, func(id string) bool { return lo.HasKey(first, id) }) > min(len(ids), len(first))
	}
	if shared(sets[1]) {
		return sets
	}
	base := slices.Clone(sets)
	for k := 1; k < len(sets); k++ {
		base[k] = lists.Map(sets[k], func(id string) string { return id[:max(0, len(id)-2)] })
	}
	if shared(base[1]) && len(lo.Uniq(base[1])) == len(lo.Uniq(sets[1])) {
		return base
	}
	return nil
}

// nameReal3DQA gives replies the ids that their own files have as questions: by row where there are none,
// and by heading where there are four files.
func (a *answerReader) nameReal3DQA(files []answerFile) {
	ids := make([][]string, len(files))
	for k, f := range files {
		if f.format != real3DQAAnswers.name {
			return
		}
		for i := range f.replies {
			r := &f.replies[i]
			if row := fmt.Sprint("row-", i+1); r.ID == "" && lo.HasKey(a.byID, row) && isTruthOf(r.references, &a.probes[a.byID[row]]) {
				r.ID = row
			}
			ids[k] = append(ids[k], r.ID)
		}
	}
	if len(files) != record.Headings {
		return
	}
	for k, base := range BaseIDs(ids) {
		for i, id := range base {
			if turned := TurnedID(id, k); lo.HasKey(a.byID, turned) {
				files[k].replies[i].ID = turned
			}
		}
	}
}
