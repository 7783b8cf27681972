package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func study() *scene.Scene {
	s := &scene.Scene{ID: "study"}
	add := func(label, color string, x, z, side, height float64) {
		o := scene.Object{ID: len(s.Objects), Label: label, Box: pointcloud.Box{Min: pointcloud.Vec{x, 0, z}, Max: pointcloud.Vec{x + side, side, z + height}}}
		if rgb, ok := relations.Swatch(color); ok {
			o.RGB = &rgb
		}
		s.Objects = append(s.Objects, o)
	}
	add("desk", "brown", 0, 0, 1, 0.7)
	add("monitor", "black", 0.2, 0.7, 0.4, 0.4)
	add("office chair", "red", 1.1, 0, 0.5, 0.9)
	add("office chair", "blue", 5, 0, 0.5, 0.9)
	add("refrigerator", "", 8, 0, 0.7, 1.8)
	add("object", "", 9, 0, 0.1, 0.1)
	return s
}

func TestMentions(t *testing.T) {
	const text = "I see a chair, a fridge, a bed, a table and a cup. There is no desk. There is no toilet."
	f := Check(relations.New(study(), relations.Options{}), text)
	var verdicts []string
	for _, m := range f.Mentions {
		verdicts = append(verdicts, m.Text+" "+string(m.Verdict))
	}
	for _, c := range [][2]string{
		{strings.Join(verdicts, ","), "chair supported,fridge supported,bed contradicted,table not_checkable,cup not_checkable,desk contradicted,toilet supported"},
		{strings.Join(f.Named, ","), "bed,chair,cup,refrigerator,table"},
		{strings.Join(f.Absent, ","), "bed,cup,table"},
		{strings.Join(f.Present, ","), "desk,monitor,office chair,refrigerator"},
		{strings.Join(f.Recalled, ","), "office chair,refrigerator"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestClaims(t *testing.T) {
	color := func(subject, value string) claims.Claim {
		return claims.Claim{Kind: claims.Color, Subject: subject, Value: value}
	}
	place := func(subject, value string, anchors ...string) claims.Claim {
		return claims.Claim{Kind: claims.Relation, Subject: subject, Value: value, Anchors: anchors}
	}
	count := func(value string) claims.Claim {
		return claims.Claim{Kind: claims.Count, Subject: "chair", Value: value}
	}
	not := func(c claims.Claim) claims.Claim { c.Negated = true; return c }
	maybe := func(c claims.Claim) claims.Claim { c.Hedged = true; return c }
	for _, c := range []struct {
		claim   claims.Claim
		want    Verdict
		objects []int
	}{
		{color("chair", "blue"), Supported, []int{3}},
		{color("chair", "green"), Contradicted, []int{2}},
		{color("desk", "green"), Contradicted, []int{0}},
		{color("monitor", "gray"), NotCheckable, []int{1}},
		{color("refrigerator", "white"), NotCheckable, []int{4}},
		{color("bed", "white"), NotCheckable, nil},
		{maybe(color("chair", "green")), NotCheckable, []int{2, 3}},
		{not(color("monitor", "black")), Contradicted, []int{1}},
		{not(color("monitor", "red")), Supported, []int{1}},
		{count("2"), Supported, []int{2, 3}},
		{count("4"), Contradicted, []int{2, 3}},
		{place("monitor", "on", "desk"), Supported, []int{1, 0}},
		{place("desk", "on", "monitor"), Contradicted, []int{0, 1}},
		{place("chair", "near", "refrigerator"), Contradicted, []int{3, 4}},
		{place("chair", "between", "desk", "refrigerator"), Supported, []int{2, 0, 4}},
		{place("chair", "left", "desk"), NotCheckable, []int{2, 3}},
		{place("chair", "near", "bed"), NotCheckable, nil},
		{place("desk", "near", "desk"), NotCheckable, []int{0}},
	} {
		s, reading := study(), claims.Reading{Claims: []claims.Claim{c.claim}}
		got := judge(relations.New(s, relations.Options{}), "", reading).Claims[0]
		if got.Verdict != c.want || !slices.Equal(got.Objects, c.objects) || !strings.HasSuffix(got.Evidence, ".") {
			t.Errorf("%+v: %s of %v (%s), want %s of %v", c.claim, got.Verdict, got.Objects, got.Evidence, c.want, c.objects)
		}
		s.Incomplete = true
		if got := judge(relations.New(s, relations.Options{}), "", reading).Claims[0]; got.Verdict == Contradicted {
			t.Errorf("%+v is contradicted by an incomplete scene", c.claim)
		}
	}
}

func TestAVagueLabelExcusesNothing(t *testing.T) {
	for label, want := range map[string]Verdict{"furniture": Contradicted, "stool": NotCheckable, "armchair": Supported} {
		s := &scene.Scene{Objects: []scene.Object{{Label: label}}}
		if got := Check(relations.New(s, relations.Options{}), "There is a chair.").Mentions[0]; got.Verdict != want {
			t.Errorf("%s: got %+v, want %s", label, got, want)
		}
	}
}
