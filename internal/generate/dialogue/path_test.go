package dialogue

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

func add(s *scene.Scene, label string, lo, hi vec) *scene.Object {
	s.Objects = append(s.Objects, scene.Object{ID: len(s.Objects), Label: label, Box: pointcloud.Box{Min: lo, Max: hi}})
	return &s.Objects[len(s.Objects)-1]
}

// study has a lamp (2) on a desk (1), and far from them a red stool (3) beside a refrigerator (5) and a blue stool (4).
func study() *scene.Scene {
	s := &scene.Scene{ID: "study"}
	add(s, "floor", vec{-3, -9, -0.02}, vec{12, 1, 0})
	add(s, "desk", vec{0, 0, 0}, vec{1.4, 0.7, 0.75})
	add(s, "lamp", vec{0.9, 0.2, 0.75}, vec{1.1, 0.4, 1.2})
	add(s, "stool", vec{0, -8, 0}, vec{0.4, -7.6, 0.5}).RGB = &[3]uint8{170, 25, 25}
	add(s, "stool", vec{6, -8, 0}, vec{6.4, -7.6, 0.5}).RGB = &[3]uint8{25, 50, 170}
	add(s, "refrigerator", vec{0.5, -8.2, 0}, vec{1.2, -7.5, 1.8})
	return s
}

func viewOf(s *scene.Scene) *view { return newView(s, refer.NewNames(scene.DefaultLexicon()), nil) }

func (v *view) the(color, name string) *path {
	return &path{noun: v.names.Of(name, v.scene), color: color}
}

func (p *path) that(r *relation, anchor *path) *path {
	p.relation, p.anchor = r, anchor
	return p
}

func TestAPathFitsOneThingOrNone(t *testing.T) {
	v := viewOf(study())
	const several, void = -1, -2
	for p, want := range map[*path]int{
		v.the("", "desk"): 1, v.the("blue", "stool"): 4, v.the("", "stool").that(nextTo, v.the("", "fridge")): 3,
		v.the("", "stool"): several,
		v.the("", "table"): several, // the desk could be meant, but is not called so
		v.the("", "lamp").that(on, v.the("", "stool")): several,
		v.the("", "bed"): void, v.the("yellow", "stool"): void, v.the("", "lamp").that(on, v.the("", "fridge")): void,
	} {
		got := several
		if found := v.find(p); found != nil {
			got = found.ID
		} else if v.void(p) {
			got = void
		}
		if got != want {
			t.Errorf("%s: got %d, want %d", p, got, want)
		}
	}
}

func TestAThingOfUnknownColorSpoilsAPathByColor(t *testing.T) {
	s := study()
	add(s, "chair", vec{9, -3, 0}, vec{9.5, -2.5, 0.9})
	v := viewOf(s)
	if v.find(v.the("red", "stool")) != nil || v.void(v.the("yellow", "stool")) {
		t.Error("the chair could be a stool of any colour")
	}
	paths := v.paths(seeded.Rand(1), v.things[3], "")
	if len(paths) != 1 || paths[0].String() != "the stool next to the refrigerator" {
		t.Errorf("got %v", paths)
	}
}

func TestRolesInARoom(t *testing.T) {
	for label, want := range map[string]role{
		"wall": backdrop, "shower walls": backdrop, "furniture": bystander, "chairs": bystander, "person": bystander,
		"pillow": landmark, "lamp": paintable, "chair": editable,
	} {
		s := &scene.Scene{}
		add(s, label, vec{}, vec{1, 1, 1})
		if got := viewOf(s).things[0].role; got != want {
			t.Errorf("%s: role %d, want %d", label, got, want)
		}
	}
}

func TestOnlyPlainAnswersAreGiven(t *testing.T) {
	v := viewOf(study())
	desk, lamp, fridge, red := v.the("", "desk"), v.the("", "lamp"), v.the("", "fridge"), v.the("red", "stool")
	for i, c := range []struct {
		question
		want string
	}{
		{question{kind: exist, noun: lamp.noun, relation: on, topic: desk}, yes},
		{question{kind: exist, noun: lamp.noun, relation: on, topic: fridge}, no},
		{question{kind: exist, noun: v.the("", "cup").noun, relation: on, topic: desk}, ""}, // annotators skip cups
		{question{kind: queryObject, relation: on, topic: desk}, "lamp"},
		{question{kind: queryColor, topic: v.the("", "stool").that(nextTo, fridge)}, "red"},
		{question{kind: queryColor, topic: v.the("", "stool")}, ""},
		{question{kind: queryColor, topic: desk}, ""},
		{question{kind: verifyColor, topic: red, color: "blue"}, no},
		{question{kind: sameColor, topic: red, other: v.the("blue", "stool")}, no},
		{question{kind: queryRelation, topic: lamp, relation: on, alternative: under, other: desk}, "on"},
		{question{kind: verifyRelation, topic: desk, relation: on, other: lamp, inverse: true}, yes},
		{question{kind: verifyRelation, topic: lamp, relation: nextTo, other: desk}, ""}, // people would say "on"
		{question{kind: verifyRelation, topic: lamp, relation: left, other: fridge}, ""}, // it has no known front
	} {
		got := ""
		if truth := v.answer(&c.question); truth != nil {
			got = strings.Join(truth.answers, ", ")
		}
		if got != c.want {
			t.Errorf("case %d (%s): got %q, want %q", i, c.kind, got, c.want)
		}
	}
}

func TestAPictureDeniesOnlyWhatItsBoxesRuleOut(t *testing.T) {
	s := &scene.Scene{ID: "1", Picture: &scene.Picture{Width: 100, Height: 100}}
	add(s, "table", vec{10, 50}, vec{50, 90})
	add(s, "cup", vec{15, 40}, vec{25, 55})
	add(s, "book", vec{30, 45}, vec{45, 55})
	add(s, "dog", vec{80, 60}, vec{100, 90})
	s.Facts = []scene.Fact{{Subject: 1, Relation: "sitting on", Anchors: []int{0}}}
	v := viewOf(s)
	for id, want := range map[int]relations.Verdict{1: relations.Yes, 2: relations.BarelyNo, 3: relations.No} {
		if got := v.place(v.things[id], on, v.things[0]); got != want {
			t.Errorf("the %s on the table: got %v, want %v", v.things[id].Name, got, want)
		}
	}
}
