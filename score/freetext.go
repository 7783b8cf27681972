package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/extract"
	"github.com/sceneprobe/sceneprobe/score/text"
	"github.com/sceneprobe/sceneprobe/stats"
)

// exactMatch gives em: the share of answers that equal any reference, once case, punctuation,
// articles and the spelling of numbers are set aside.
func exactMatch(r *run) []*tally {
	em := meanOf("em", stats.Proportion)
	for _, it := range r.graded(freeText) {
		answer := extract.Normalize(it.answer)
		em.add(it, oneIf(answer != "" && slices.ContainsFunc(it.Answers, func(reference string) bool {
			return extract.Normalize(reference) == answer
		})))
	}
	return []*tally{em}
}

// ngramMetrics gives the captioning metrics on PTB tokens.
func ngramMetrics(r *run) []*tally {
	rouge := meanOf("rouge_l", stats.Fraction)
	for _, it := range r.graded(freeText) {
		references := make([]string, len(it.Answers))
		for i, reference := range it.Answers {
			references[i] = text.Tokenize(reference)
		}
		rouge.add(it, text.RougeL(text.Tokenize(it.answer), references))
	}
	return []*tally{rouge}
}
