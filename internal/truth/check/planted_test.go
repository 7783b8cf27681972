package check

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/synth/descriptions"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A planted error counts as flagged where a finding of its own kind in its sentence is contradicted or
// absent. A true sentence counts as flagged where any finding in it is. The limits are regression floors.
func TestPlantedErrorsAreFlaggedInRealScenes(t *testing.T) {
	d, err := dataset.Load([]string{testenv.Data(t, "scannet/objects.jsonl")}, dataset.Options{
		Split: testenv.Data(t, "scannet/scannetv2_val.txt"), Warn: func(string) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	type sort struct {
		kind    descriptions.Kind
		planted bool
	}
	made, flagged, supported, contradicted := map[sort]float64{}, map[sort]float64{}, map[sort]float64{}, map[sort]float64{}
	for i := range d.Scenes {
		g := relations.New(&d.Scenes[i], relations.Options{})
		for seed := range uint64(3) {
			description := descriptions.Describe(&d.Scenes[i], descriptions.Options{Seed: seed, Errors: 0.3})
			found := Check(g, description.Text)
			all := slices.Concat(found.Mentions, found.Claims)
			for _, s := range description.Statements {
				within := slices.DeleteFunc(slices.Clone(all), func(f Finding) bool { return f.End <= s.Start || f.Start >= s.End })
				judged := func(v Verdict) bool {
					return slices.ContainsFunc(within, func(f Finding) bool { return string(f.Kind) == string(s.Kind) && f.Verdict == v })
				}
				key := sort{s.Kind, s.False}
				made[key]++
				if judged(Supported) {
					supported[key]++
				}
				if judged(Contradicted) {
					contradicted[key]++
				}
				if slices.ContainsFunc(within, func(f Finding) bool {
					return (f.Verdict == Contradicted || f.Absent) && (!s.False || string(f.Kind) == string(s.Kind))
				}) {
					flagged[key]++
				}
			}
		}
	}
	var planted, caught float64
	for _, kind := range []descriptions.Kind{descriptions.Object, descriptions.Color, descriptions.Relation} {
		lies, truths := sort{kind, true}, sort{kind, false}
		t.Logf("%s: %.0f of %.0f planted errors flagged and %.0f contradicted; of %.0f true statements, %.0f flagged and %.0f supported",
			kind, flagged[lies], made[lies], contradicted[lies], made[truths], flagged[truths], supported[truths])
		planted, caught = planted+made[lies], caught+flagged[lies]
		if made[lies] < 100 || flagged[lies] < 0.9*made[lies] || flagged[truths] > 0.02*made[truths] {
			t.Errorf("%s: the regression floor is 100 or more planted errors, at least 90%% of them flagged, and at most 2%% of the true statements", kind)
		}
	}
	if caught < 0.95*planted {
		t.Errorf("%.0f of %.0f planted errors are flagged; the regression floor is 95%%", caught, planted)
	}
}
