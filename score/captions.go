package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/boxes"
	"github.com/sceneprobe/sceneprobe/score/text"
)

var captionScorer = scorer{captionMetrics, captionDescriptors()}

// captionDescriptors are those of the four text metrics that papers gate, at each threshold.
func captionDescriptors() (all []Descriptor) {
	for _, key := range []string{"cider", "bleu_4", "meteor", "rouge_l"} {
		plain := ngramScorer.metrics[indexOf(ngramScorer.metrics, key)]
		for _, percent := range thresholds {
			d := Descriptor{Key: fmt.Sprint(key, "_", percent), Label: fmt.Sprint(plain.Label, " at IoU ", float64(percent)/100), Better: Higher, Range: plain.Range}
			if d.Key == "cider_50" {
				d.Weight, d.Headline = 59, &Headline{Sentence: "Its captions have a CIDEr of %s, where only those with an IoU of 0.5 or more count.", Merit: d.Key}
			}
			all = append(all, d)
		}
	}
	return all
}

// captionRules say which texts are compared. With only overlap set they are ours, by which a caption whose box misses is empty.
type captionRules struct {
	overlap boxes.Overlap
	markers bool // the raw reply and each reference lie between "sos" and "eos"
	standIn bool // a caption whose box misses is those two words
}

func (c captionRules) mark(caption string) string {
	if c.markers {
		caption = "sos " + strings.ReplaceAll(caption, "\n", " ") + " eos"
	}
	return text.Tokenize(caption)
}

// corpus returns the texts of all the items, as if each box hit.
func (c captionRules) corpus(items []*item) *corpus {
	all := &corpus{items: items, candidates: make([]string, len(items)), references: make([][]string, len(items))}
	parallel.For(len(items), func(i int) {
		caption := items[i].answer
		if c.markers {
			caption = items[i].reply.Answer
		}
		all.candidates[i], all.references[i] = c.mark(caption), lists.Map(items[i].Answers, c.mark)
	})
	return all
}

// gated takes away the captions whose boxes miss the threshold.
func (c captionRules) gated(all *corpus, percent int) *corpus {
	kept, missing := *all, ""
	if c.standIn {
		missing = c.mark("")
	}
	kept.candidates = slices.Clone(all.candidates)
	for i, it := range all.items {
		if boxes.F1(it.place.predicted(), it.place.targets, c.overlap, float64(percent)/100) < 1 {
			kept.candidates[i] = missing
		}
	}
	return &kept
}

// captionMetrics gives CIDEr, BLEU-4, METEOR and ROUGE-L over all the objects, at each threshold.
// Where no caption has a box, it gives them ungated under their plain keys.
func captionMetrics(r *run) (tallies []*tally) {
	items, rules := r.graded(captionForm), captionRules{overlap: boxes.IoU}
	if len(items) == 0 {
		return nil
	}
	if r.protocol.Name == chatScene {
		rules = captionRules{boxes.PaddedIoU, true, true}
	}
	all, notes := rules.corpus(items), &tally{}
	if !slices.ContainsFunc(items, func(it *item) bool { return it.reply.Box != "" }) {
		notes.warn(`no caption has a "box", so there is no cider_50 or overall, and these figures are not comparable with published ones`)
		return append(r.captionTallies(all, ""), notes)
	}
	if unread := lists.Filter(items, func(it *item) bool { return it.place.unread }); len(unread) > 0 {
		notes.warn("%s without one box that can be read, counted as missed. For example: %s %.60q", table.Plural(len(unread), "caption"), unread[0].ID, unread[0].reply.Box)
	}
	for _, percent := range thresholds {
		tallies = append(tallies, r.captionTallies(rules.gated(all, percent), fmt.Sprint("_", percent))...)
	}
	if rules.markers {
		rules.warnOfQuirks(notes, all)
	}
	for _, t := range tallies[len(tallies)/2:] {
		t.warnings = nil // the first threshold has given them
	}
	return append(tallies, notes)
}

func (r *run) captionTallies(c *corpus, suffix string) []*tally {
	bleu := c.bleu()
	bleu.measures = bleu.measures[3:]
	tallies := []*tally{c.cider(), bleu, r.meteor(c), c.rougeL()}
	for _, t := range tallies {
		t.measures[0].key += suffix
	}
	return tallies
}

// warnOfQuirks scores once more without each of Chat-Scene's quirks.
func (c captionRules) warnOfQuirks(t *tally, all *corpus) {
	at50 := func(rules captionRules, texts *corpus) [2]float64 {
		gated := rules.gated(texts, 50)
		return [2]float64{100 * gated.cider().total(), 100 * gated.rougeL().total()}
	}
	with, bare := at50(c, all), captionRules{overlap: c.overlap}
	for _, quirk := range []struct {
		says    string
		without [2]float64
	}{
		{`every text is put between the words "sos" and "eos", which then match`, at50(bare, bare.corpus(all.items))},
		{`a caption whose box misses becomes "sos eos", which still earns something`, at50(captionRules{c.overlap, true, false}, all)},
		{"1e-8 is added to the union, so a box exactly on a threshold misses it", at50(captionRules{boxes.IoU, true, true}, all)},
	} {
		if quirk.without != with {
			t.warn("protocol %s: %s. That changed the result: cider_50 is %.2f and would be %.2f; rouge_l_50 is %.2f and would be %.2f",
				chatScene, quirk.says, with[0], quirk.without[0], with[1], quirk.without[1])
		}
	}
}
