package score

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// turnForm reads a dialogue's reply as its keywords, or as "unanswerable" for a refusal in any words.
var turnForm = &form{read: readTurn, credit: creditTurn, fault: faultOfTurn}

func readTurn(it *item) (answer, rule string) {
	asking := reply.Something
	switch {
	case it.Tags[record.TypeTag] == "exist":
		asking = reply.Existence
	case it.Form == record.YesNoForm || it.Tags[record.AnswerTypeTag] == "yes_no" || question.IsYesOrNo(it.Question):
		asking = reply.YesOrNo
	}
	if reply.Refuses(reply.Conclusion(it.final), asking) {
		return record.Unanswerable, "refusal"
	}
	if asking != reply.Something {
		if answer, rule = meaning.YesNo(it.run.lexicon(), it.Question, it.final); answer != "" {
			return answer, rule
		}
	}
	found := meaning.Answer(it.run.lexicon(), it.Question, it.final)
	if found.Offered != "" && it.readerFor(it.Probe).Compound(found.Offered, it.Answers) {
		found = meaning.Reading{Answer: found.Offered}
	}
	if found.Answer == "" {
		return "", found.Rule
	}
	return it.readerFor(it.Probe).Keywords(found.Answer), cmp.Or(found.Rule, "keywords")
}

func creditTurn(it *item, truth *record.Probe) float64 {
	if it.refused() || unanswerable(truth) {
		return oneIf(it.refused() && unanswerable(truth))
	}
	reader := it.readerFor(truth)
	return oneIf(it.answer != "" && (slices.Contains(lists.Map(truth.Answers, reader.Keywords), it.answer) || reader.Right(it.answer, truth.Answers)))
}

func faultOfTurn(it *item) string {
	switch {
	case unanswerable(it.Probe):
		return "false premise accepted"
	case it.refused():
		return "needless refusal"
	}
	return "failed turn"
}

func (it *item) refused() bool { return it.answer == record.Unanswerable }

func unanswerable(p *record.Probe) bool {
	return slices.ContainsFunc(p.Answers, func(answer string) bool { return reply.Normalize(answer) == record.Unanswerable })
}
