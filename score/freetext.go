package score

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/score/text"
	"github.com/sceneprobe/sceneprobe/stats"
)

var exactMatchScorer = scorer{exactMatch, []Descriptor{
	{Key: "em", Label: "Exact match", Better: Higher, Range: stats.Proportion, Weight: 52, Panel: DialoguePanel,
		Headline: &Headline{Sentence: "Matches a reference answer exactly for %s of questions.", Merit: "em"}},
	{Key: "em_at_10", Label: "Exact match in the top 10", Better: Higher, Range: stats.Proportion},
	{Key: "em_refined", Label: "Refined exact match", Better: Higher, Range: stats.Proportion, Weight: 48},
	{Key: "word_f1", Label: "Word F1", Better: Higher, Range: stats.Fraction, Weight: 12, Panel: DialoguePanel},
}}

// exactMatch gives em and word_f1, with em_refined where the protocol has it, and em_at_10 where
// the replies are ranked.
func exactMatch(r *run) []*tally {
	items := r.graded(textForm)
	em, refined, top10 := meanOf("em").expect(len(items)), meanOf("em_refined"), meanOf("em_at_10")
	f1 := meanOf("word_f1").expect(len(items))
	ranked := slices.ContainsFunc(items, func(it *item) bool { return len(it.reply.Ranked) > 0 })
	for _, it := range items {
		f1.add(it, text.WordF1(reply.Normalize(it.whole), lists.Map(it.Answers, reply.Normalize)))
		if r.protocol.Match == nil {
			continue
		}
		match := r.match(r.protocol, it)
		em.add(it, oneIf(match.Exact))
		if r.protocol.HasRefined {
			refined.add(it, oneIf(match.Refined))
		}
		if ranked {
			top10.add(it, oneIf(match.Exact || slices.ContainsFunc(it.reply.Ranked[:min(len(it.reply.Ranked), 10)], func(answer string) bool {
				return r.protocol.Match(answer, it.Answers).Exact
			})))
		}
	}
	return []*tally{em, top10, refined, f1}
}

// match judges an item by a protocol that has a Match.
func (r *run) match(p protocol.Protocol, it *item) (best protocol.Match) {
	if !p.BestOfRanked || it.reply.Ranked == nil {
		return p.Match(r.textOf(it), it.Answers)
	}
	for _, answer := range it.reply.Ranked {
		m := p.Match(answer, it.Answers)
		best = protocol.Match{Exact: best.Exact || m.Exact, Refined: best.Refined || m.Refined}
	}
	return best
}

// textOf returns the text that the protocol is given. A code base sees the reply as it came.
func (r *run) textOf(it *item) string {
	if r.protocol.Name == protocol.Default {
		return it.whole
	}
	return it.reply.Answer
}

var ngramScorer = scorer{ngramMetrics, []Descriptor{
	{Key: "bleu_1", Label: "BLEU-1", Better: Higher, Range: stats.Fraction},
	{Key: "bleu_2", Label: "BLEU-2", Better: Higher, Range: stats.Fraction},
	{Key: "bleu_3", Label: "BLEU-3", Better: Higher, Range: stats.Fraction},
	{Key: "bleu_4", Label: "BLEU-4", Better: Higher, Range: stats.Fraction, Panel: OppositePanel},
	{Key: "rouge_l", Label: "ROUGE-L", Better: Higher, Range: stats.Fraction, Weight: 24, Panel: WordingPanel},
	{Key: "meteor", Label: "METEOR", Better: Higher, Range: stats.Fraction, Weight: 20, Panel: WordingPanel},
	{Key: "cider", Label: "CIDEr", Better: Higher, Range: stats.NonNegative, Weight: 16},
}}

// ngramMetrics gives BLEU, ROUGE-L, METEOR and CIDEr. They run side by side, since CIDEr and the
// opening of METEOR's word lists each keep only one core busy.
func ngramMetrics(r *run) []*tally {
	c := r.corpusOf(r.graded(textForm))
	metrics := []func(*corpus) *tally{r.meteor, (*corpus).cider, (*corpus).bleu, (*corpus).rougeL}
	tallies := make([]*tally, len(metrics))
	parallel.For(len(metrics), func(i int) { tallies[i] = metrics[i](c) })
	return tallies
}

// A corpus is the texts of some items, prepared by a protocol.
type corpus struct {
	items      []*item
	candidates []string
	references [][]string
}

func (r *run) corpusOf(items []*item) *corpus {
	c := &corpus{items, make([]string, len(items)), make([][]string, len(items))}
	parallel.For(len(items), func(i int) {
		c.candidates[i], c.references[i] = r.protocol.Candidate(r.textOf(items[i])), lists.Map(items[i].Answers, r.protocol.Reference)
	})
	return c
}

// judge fills a tally with the statistics of each item.
func (c *corpus) judge(t *tally, statsOf func(candidate string, references []string) []float64) *tally {
	t.verdicts = make([]verdict, len(c.items))
	parallel.For(len(c.items), func(i int) {
		t.verdicts[i] = verdict{c.items[i], c.items[i], c.items[i].slices, statsOf(c.candidates[i], c.references[i])}
	})
	return t
}

func (c *corpus) bleu() *tally {
	t := &tally{}
	for n := 1; n <= 4; n++ {
		t.measures = append(t.measures, measure{fmt.Sprint("bleu_", n), func(sum []float64) float64 { return text.BLEUScore(sum, n) }})
	}
	return c.judge(t, text.BLEUStats)
}

func (c *corpus) cider() *tally {
	t := meanOf("cider").expect(len(c.items))
	for i, score := range text.CIDEr(c.candidates, c.references) {
		t.add(c.items[i], score)
	}
	return t
}

func (c *corpus) rougeL() *tally {
	return c.judge(meanOf("rouge_l"), func(candidate string, references []string) []float64 {
		return []float64{text.RougeL(candidate, references), 1}
	})
}
