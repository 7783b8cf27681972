package score

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// textForm judges a short answer by its meaning, so "It is a sofa." is right for "couch".
var textForm = &form{read: readText, credit: creditText}

// readText finds the short answer in a reply, from the reply and the question alone. It also sets it.whole.
func readText(it *item) (answer, rule string) {
	found := meaning.Answer(it.run.lexicon(), it.Question, it.final)
	answer, it.offered = reply.Plain(found.Answer), reply.Plain(found.Offered)
	if it.whole = cmp.Or(answer, it.offered); found.Rule != "" && !found.Reasoned {
		it.whole = reply.Plain(it.final)
	}
	switch {
	case found.Rule == reply.Unparsed:
		return "", ruleSentence
	case it.offered != "" && it.readerFor(it.Probe).Compound(it.offered, it.Answers):
		return it.offered, "" // so that it is not counted as a hedge; its credit does not rest on this
	}
	return answer, found.Rule
}

// creditText also takes a reply that is a reference as it stands, and judges it whole where the references are sentences.
func creditText(it *item, truth *record.Probe) float64 {
	normal := reply.Normalize
	if it.memo != nil {
		normal = it.memo.Normal
	}
	if said := normal(it.whole); it.whole != "" && slices.ContainsFunc(truth.Answers, func(reference string) bool {
		return reference == it.whole || said != "" && normal(reference) == said
	}) {
		return 1
	}
	reader := it.readerFor(truth)
	if it.offered != "" {
		return oneIf(reader.Compound(it.offered, truth.Answers))
	}
	return oneIf(reader.Right(it.answer, truth.Answers) || it.whole != it.answer && lo.EveryBy(truth.Answers, meaning.IsSentence) && reader.Right(it.whole, truth.Answers))
}

// onlyWhole reports whether all the metrics of an item compare whole answers, and none needs the short one.
func (it *item) onlyWhole() bool {
	return it.form == textForm && it.Kind != record.Rephrase && !isPair(it.Probe)
}

// readerFor returns the reader of the meaning of an item's reply, for the kind of answer that a truth has.
// In a pair both sides' answers show the kind, since one side's may be ambiguous: "black" and "blue chair".
func (it *item) readerFor(truth *record.Probe) meaning.Reader {
	examples := truth.Answers
	if it.pairAnswers != nil {
		examples = it.pairAnswers
	}
	if it.memo != nil {
		return it.memo.Reader(examples)
	}
	return meaning.NewReader(it.run.lexicon(), it.Question, examples)
}
