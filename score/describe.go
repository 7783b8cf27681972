package score

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

var descriptionScorer = scorer{descriptionMetrics, []Descriptor{
	{Key: "precision", Label: "Precision", Better: Higher, Range: stats.Fraction, Panel: ObjectsPanel},
	{Key: "recall", Label: "Recall", Better: Higher, Range: stats.Fraction, Panel: ObjectsPanel},
	{Key: "f1", Label: "F1", Better: Higher, Range: stats.Fraction, Weight: 40, Panel: ObjectsPanel},
	{Key: "chair_s", Label: "CHAIR by description", Better: Lower, Range: stats.Proportion, Weight: 32, Panel: ClaimsPanel},
	{Key: "chair_i", Label: "CHAIR by mention", Better: Lower, Range: stats.Fraction, Weight: 60, Panel: ClaimsPanel, Headline: &Headline{
		Sentence: "%s of the objects it mentions are not in the scene's annotation.", Caveat: "Some may be there unannotated.",
		Aside: "recall", AsideSentence: "It names %s of the classes that are there."}},
	{Key: "attribute_precision", Label: "Attribute precision", Better: Higher, Range: stats.Fraction, Panel: ClaimsPanel},
	{Key: "relation_precision", Label: "Relation precision", Better: Higher, Range: stats.Fraction, Panel: ClaimsPanel},
	{Key: ClassRate, Label: "Hallucination rate", Better: Lower, Range: stats.Proportion},
}}

// descriptionMetrics gives the metrics of the objects that descriptions name and of their claims,
// with rouge_l and meteor where there are references.
func descriptionMetrics(r *run) []*tally {
	c := r.descriptionCorpus()
	tallies := []*tally{c.rougeL(), r.meteor(c)}
	checked := slices.DeleteFunc(r.descriptions(), func(it *item) bool { return it.findings == nil })
	if len(checked) == 0 {
		return tallies
	}
	complete := slices.DeleteFunc(slices.Clone(checked), func(it *item) bool { return it.findings.Incomplete })
	notes := &tally{finish: func(result *Result) { r.addClassRates(result, complete) }}
	notes.set("lexicon", r.lexicon().Hash())
	if n := len(checked) - len(complete); n > 0 {
		notes.warn("%s of scenes that list only some of their objects, which cannot show that one is absent: "+
			"left out of every metric but the text metrics", table.Plural(n, "description"))
	}
	if v := r.vocabulary(); v != scene.Raw {
		notes.warn("the scenes are labelled in %s, and a class that it has no name for counts as absent; raw labels give truer figures", v)
	}
	return slices.Concat(tallies, []*tally{notes}, classOverlap(complete), chair(complete), claimPrecision(complete))
}

// descriptionCorpus holds the descriptions that have references, other than generated ones.
func (r *run) descriptionCorpus() *corpus {
	c := r.corpusOf(slices.DeleteFunc(r.graded(descriptionForm), func(it *item) bool { return it.Tags[record.ReferenceTag] == "generated" }))
	if r.protocol.Name == "ll3da" { // which lowers the case of its references for this task alone
		for i := range c.references {
			c.references[i] = lists.Map(c.references[i], strings.ToLower)
		}
	}
	return c
}

// sceneWeights gives each description 1 over the number of its scene's, so that a mean is over scenes.
func sceneWeights(items []*item) func(*item) float64 {
	n := map[string]float64{}
	for _, it := range items {
		n[it.SceneID]++
	}
	return func(it *item) float64 { return 1 / n[it.SceneID] }
}

// classOverlap gives precision |A∩B|/|A|, recall |A∩B|/|B| and their harmonic mean, averaged over
// scenes. A is the set of classes that a description names, and B the set in its scan.
func classOverlap(items []*item) []*tally {
	precision, recall, f1 := meanOf("precision"), meanOf("recall"), meanOf("f1")
	naming := slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return len(it.findings.Named) == 0 })
	weight, namingWeight := sceneWeights(items), sceneWeights(naming)
	for _, it := range items {
		f, p := it.findings, 0.0
		if len(f.Named) > 0 {
			p = float64(len(f.Named)-len(f.Absent)) / float64(len(f.Named))
			precision.addStats(it, p*namingWeight(it), namingWeight(it))
		}
		if len(f.Present) == 0 {
			continue
		}
		found, mean := float64(len(f.Recalled))/float64(len(f.Present)), 0.0
		if found > 0 {
			mean = 2 * p * found / (p + found)
		}
		recall.addStats(it, found*weight(it), weight(it))
		f1.addStats(it, mean*weight(it), weight(it))
	}
	if n := len(items) - len(naming); n > 0 {
		recall.warn("no object is named in %s: recall and f1 are 0 there, and precision is undefined", table.Plural(n, "description"))
	}
	return []*tally{precision, recall, f1}
}

// chair gives chair_s, the share of descriptions that name an absent class, and chair_i, the share of
// mentions that do.
func chair(items []*item) []*tally {
	sentences, instances := meanOf("chair_s"), meanOf("chair_i")
	total, doubtful := 0, 0
	for _, it := range items {
		mentions, absent := 0.0, 0.0
		for _, m := range it.findings.Mentions {
			mentions += oneIf(!m.Negated)
			if m.Absent {
				absent, total = absent+1, total+1
				doubtful += int(oneIf(m.Verdict == check.NotCheckable))
			}
		}
		sentences.add(it, oneIf(absent > 0))
		if mentions > 0 {
			instances.addStats(it, absent, mentions)
		}
	}
	if doubtful > 0 {
		instances.warn("%s of %s of absent classes may be no hallucination: the class is small or grouped, or a like object is there. "+
			"They count in precision and CHAIR, as published; Result.WriteItems marks them not_checkable", table.Count(doubtful), table.Plural(total, "mention"))
	}
	return []*tally{sentences, instances}
}

// claimPrecision gives the supported claims over those that are supported or contradicted.
func claimPrecision(items []*item) []*tally {
	attributes, spatial := meanOf("attribute_precision"), meanOf("relation_precision")
	for _, t := range []*tally{attributes, spatial} {
		made, open := 0, 0
		for _, it := range items {
			verdicts := map[check.Verdict]int{}
			for _, c := range it.findings.Claims {
				if (c.Kind == claims.Relation) == (t == spatial) {
					verdicts[c.Verdict]++
					made++
				}
			}
			open += verdicts[check.NotCheckable]
			if n := verdicts[check.Supported] + verdicts[check.Contradicted]; n > 0 {
				t.addStats(it, float64(verdicts[check.Supported]), float64(n))
			}
		}
		if open > 0 {
			t.warn("%s leaves out %s of %s as not checkable", t.measures[0].key, table.Count(open), table.Plural(made, "claim"))
		}
	}
	return []*tally{attributes, spatial}
}
