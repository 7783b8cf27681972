package probes_test

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	asksHeight   = regexp.MustCompile(`tall|height|top to bottom`)
	allowsMany   = regexp.MustCompile(`\bany\b|that are (closest|nearest)`)
	namesNearest = regexp.MustCompile(`the (nearest|closest) \w`)
)

// measureFromWords answers a question from its words and the boxes, or gives NaN if "the" picks out no one object.
func measureFromWords(s *scene.Scene, question string) float64 {
	var named [][]*scene.Object
	for _, m := range scene.DefaultLexicon().Find(question) {
		if before := strings.ToLower(question[:m.Start]); slices.ContainsFunc([]string{"the ", "any ", "nearest ", "closest "}, func(w string) bool { return strings.HasSuffix(before, w) }) {
			named = append(named, bearers(s, m.Class))
		}
	}
	switch {
	case len(named) == 0 || len(named[0]) != 1 && !allowsMany.MatchString(question):
		return math.NaN()
	case len(named) == 1 && asksHeight.MatchString(question):
		return named[0][0].Size()[2]
	case len(named) == 1:
		return max(named[0][0].Size()[0], named[0][0].Size()[1])
	case len(named[1]) != 1 && !allowsMany.MatchString(question) && !namesNearest.MatchString(question):
		return math.NaN()
	}
	least := math.Inf(1)
	for _, a := range named[0] {
		for _, b := range named[1] {
			least = min(least, math.Hypot(math.Hypot(max(0, a.Min[0]-b.Max[0], b.Min[0]-a.Max[0]), max(0, a.Min[1]-b.Max[1], b.Min[1]-a.Max[1])),
				max(0, a.Min[2]-b.Max[2], b.Min[2]-a.Max[2])))
		}
	}
	return least
}

func confirmMeasure(t *testing.T, d *scene.Dataset, least int) {
	t.Helper()
	set, err := probes.Measure(d, probes.MeasureOptions{})
	if t.Log(len(set.Probes)/2, "pairs"); err != nil || len(set.Probes) < 2*least {
		t.Fatalf("want %d pairs: %v %v", least, err, set.Skipped)
	}
	for pair := range slices.Chunk(set.Probes, 2) {
		a, b := &pair[0], &pair[1]
		x, y := a.Numbers()[0], b.Numbers()[0]
		if a.Question != b.Question || a.RoomID() == b.RoomID() || d.Scene(a.SceneID).Type != d.Scene(b.SceneID).Type || 1.5*min(x, y) >= 0.5*max(x, y) {
			t.Errorf("%s is not one question in two like rooms that no number fits: %v, %v", a.Group, x, y)
		}
		for _, p := range pair {
			if want := measureFromWords(d.Scene(p.SceneID), p.Question); !(math.Abs(want-p.Numbers()[0]) <= 0.0051) {
				t.Errorf("%s, %q: %s, but the boxes give %.3f", p.SceneID, p.Question, p.Answers[0], want)
			}
		}
	}
	byPrompt := lo.KeyBy(set.Probes, func(p record.Probe) string { return p.Question })
	if 2*len(byPrompt) != len(set.Probes) {
		t.Errorf("%d probes have only %d texts", len(set.Probes), len(byPrompt))
	}
	some := set.Probes[:min(len(set.Probes), 200)]
	wantMetrics(t, "oracle", scoreReplies(t, some, func(p *record.Probe) string { return p.Answers[0] + " meters" }), map[string]float64{"mra": 100, "sight": 100, "hr_verified": 0, "pair_accuracy": 100})
	wantMetrics(t, "best constant", scoreReplies(t, some, func(p *record.Probe) string { return byPrompt[p.Question].Answers[0] }), map[string]float64{"mra": 50, "sight": 0, "hr_verified": 100})
}

func TestMeasureInGeneratedRooms(t *testing.T) {
	d := dialogueRooms()
	d.Scenes = d.Scenes[:40]
	confirmMeasure(t, d, 10)
}
