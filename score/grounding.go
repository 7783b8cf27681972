package score

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/boxes"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/stats"
)

var groundingScorer = scorer{groundingMetrics, []Descriptor{
	{Key: "acc_25", Label: "Accuracy at IoU 0.25", Better: Higher, Range: stats.Proportion, Weight: 58},
	{Key: "acc_50", Label: "Accuracy at IoU 0.5", Better: Higher, Range: stats.Proportion, Weight: 59, Headline: &Headline{
		Sentence: "Finds the object, with an IoU of 0.5 or more, for %s of descriptions.", Merit: "acc_50"}},
	{Key: "f1_25", Label: "F1 at IoU 0.25", Better: Higher, Range: stats.Fraction, Weight: 58},
	{Key: "f1_50", Label: "F1 at IoU 0.5", Better: Higher, Range: stats.Fraction, Weight: 59, Headline: &Headline{
		Sentence: "Its boxes have an F1 of %s at an IoU of 0.5.", Merit: "f1_50",
		Aside: "false_box_rate", AsideSentence: "Where nothing fits the description, it gives a box for %s."}},
	{Key: "false_box_rate", Label: "Box where none exists", Better: Lower, Range: stats.Proportion, Weight: 57},
	{Key: "no_box_rate", Label: "No box where one exists", Better: Lower, Range: stats.Proportion, Weight: 30},
}}

// thresholds are the IoUs, in percent, that a box must reach.
var thresholds = [...]int{25, 50}

// chatScene is the one protocol that has its own way with boxes.
const chatScene = "chat-scene"

// boxRules say how a reply's boxes are found and measured. With only overlap set, they are ours.
type boxRules struct {
	overlap     boxes.Overlap
	tags        bool // ids written as <OBJnnn> are taken from anywhere in the raw reply
	tagsOnly    bool // nothing else is read
	dropUnknown bool // an id that is no proposal's is passed over
	repeats     bool // an id counts as often as it is written
	first       bool // where one box is asked for, the first of several counts
	silence     bool // a reply without a box stands for proposal 0, or says that nothing fits where that may be so
}

var objectTag = regexp.MustCompile(`<OBJ(\d{3})>`)

// predicted returns a reply's boxes, and whether it has an answer.
func (b boxRules) predicted(it *item) ([]pointcloud.Box, bool) {
	p, one := it.place, !it.run.anyTargets
	found, answered := p.predicted(), it.answer != ""
	if b.tagsOnly || b.tags && objectTag.MatchString(it.reply.Answer) {
		var ids []int
		for _, tag := range objectTag.FindAllStringSubmatch(it.reply.Answer, -1) {
			id, _ := strconv.Atoi(tag[1])
			if (b.repeats || !slices.Contains(ids, id)) && (!b.dropUnknown || !p.lacks(id)) {
				ids = append(ids, id)
			}
		}
		found, answered = p.boxesOf(ids), len(ids) > 0 || answered && len(found) == 0
	}
	switch {
	case one && len(found) > 1 && (b.first || len(lists.AddNew(nil, found...)) == 1):
		return found[:1], true
	case one && len(found) > 1:
		return nil, false
	case one && len(found) == 0 && b.silence:
		return p.boxesOf([]int{0}), true
	}
	return found, answered || b.silence
}

// f1 is that of an item's boxes. With one target and one box, it says whether the box hits.
func (b boxRules) f1(it *item, threshold float64) float64 {
	found, answered := b.predicted(it)
	if !answered {
		return 0
	}
	return boxes.F1(found, it.place.targets, b.overlap, threshold)
}

var chatSceneBoxes = boxRules{overlap: boxes.PaddedIoU, tags: true, tagsOnly: true, dropUnknown: true, repeats: true, first: true, silence: true}

// chatSceneSingles is for F1, where that scorer keeps each IoU as a 32-bit number.
func chatSceneSingles(a, b pointcloud.Box) float64 { return float64(float32(boxes.PaddedIoU(a, b))) }

// groundingMetrics gives acc_25 and acc_50 where one box is asked for. Otherwise it gives f1_25 and f1_50, with
// the share of boxes where nothing fits, and that of replies without a box where something does.
func groundingMetrics(r *run) []*tally {
	items, rules, name := r.graded(boxForm), boxRules{overlap: boxes.IoU}, "acc"
	if r.protocol.Name == chatScene {
		rules = chatSceneBoxes
	}
	if r.anyTargets {
		if name = "f1"; rules.tagsOnly {
			rules.overlap = chatSceneSingles
		}
	}
	var tallies []*tally
	for _, percent := range thresholds {
		t := meanOf(fmt.Sprint(name, "_", percent))
		for _, it := range items {
			t.add(it, rules.f1(it, float64(percent)/100))
		}
		tallies = append(tallies, t)
	}
	if len(items) > 0 && rules.tagsOnly {
		r.warnOfBoxQuirks(rules, tallies)
	}
	if !r.anyTargets {
		return tallies
	}
	invented, withheld := meanOf("false_box_rate"), meanOf("no_box_rate")
	for _, it := range items {
		if found, _ := rules.predicted(it); len(it.place.targets) == 0 {
			invented.add(it, oneIf(len(found) > 0))
		} else {
			withheld.add(it, oneIf(len(found) == 0))
		}
	}
	return append(tallies, invented, withheld)
}

// warnOfBoxQuirks scores once more without each of Chat-Scene's quirks. There is a tally for each threshold.
func (r *run) warnOfBoxQuirks(rules boxRules, tallies []*tally) {
	silence := "a reply that names no proposal stands for proposal 0, so a refusal can be right"
	if r.anyTargets {
		silence = "any reply that names no proposal says that nothing fits, even an empty one"
	}
	for _, quirk := range []struct {
		says    string
		without func(*boxRules)
	}{
		{silence, func(b *boxRules) { b.silence = false }},
		{"an id that is no proposal's is passed over", func(b *boxRules) { b.dropUnknown = false }},
		{"a repeated id counts twice", func(b *boxRules) { b.repeats = false }},
		{"of several ids the first counts", func(b *boxRules) { b.first = false }},
		{"1e-8 is added to the union, so a box exactly on a threshold misses it", func(b *boxRules) { b.overlap = boxes.IoU }},
		{"only ids written as <OBJnnn> are read", func(b *boxRules) { b.tagsOnly = false }},
	} {
		mended := rules
		quirk.without(&mended)
		changed, effects := map[*item]bool{}, ""
		for k, t := range tallies {
			sum := 0.0
			for _, v := range t.verdicts {
				value := mended.f1(v.item, float64(thresholds[k])/100)
				if sum += value; value != v.stats[0] {
					changed[v.item] = true
				}
			}
			effects += fmt.Sprintf("; %s is %.2f and would be %.2f", t.measures[0].key, 100*t.total(), 100*sum/float64(len(t.verdicts)))
		}
		if len(changed) > 0 {
			tallies[0].warn("protocol %s: %s. That changed %s: %s", chatScene, quirk.says, table.Plural(len(changed), "item"), effects[2:])
		}
	}
}
