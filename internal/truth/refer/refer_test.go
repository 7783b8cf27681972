package refer

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

var lexicon = scene.DefaultLexicon()

func cube(side float64) *scene.Object {
	return &scene.Object{Box: pointcloud.Box{Max: pointcloud.Vec{side, side, side}}}
}

// room holds a cube of one metre for each label. Their ids are 10, 11 and so on.
func room(labels string) *scene.Scene {
	s := &scene.Scene{}
	for i, label := range strings.Split(labels, ", ") {
		s.Objects = append(s.Objects, scene.Object{ID: 10 + i, Label: label, Box: cube(1).Box})
	}
	return s
}

func TestEachGradeTakesInThoseAboveIt(t *testing.T) {
	s := room("bed, furniture, stool, office chair, Chairs")
	for least, want := range map[Grade][]int{Possible: {11, 12, 13, 14}, Alike: {12, 13, 14}, Kind: {13, 14}, Same: {14}} {
		if got := IDs(lexicon, s, "chair", least); !slices.Equal(got, want) {
			t.Errorf("grade %d: got %v, want %v", least, got, want)
		}
	}
	if got := Match(lexicon, "chair", "office chair"); got != Alike {
		t.Errorf("a chair earns grade %d as an office chair, which it may or may not be", got)
	}
}

// Callers ask one way round only.
func TestBeingRelatedIsMutual(t *testing.T) {
	labels := strings.Split("chair, office chair, red chair, stool, step stool, ladder, piano bench, ottoman, desk, table, "+
		"coffee table, furniture, shower, shower wall, wall, closet, picture, poster, toy chair, stack of chairs, widget", ", ")
	for _, a := range labels {
		for _, b := range labels {
			if Match(lexicon, a, b) > Unrelated && Match(lexicon, b, a) == Unrelated {
				t.Errorf("a %s may be called a %s, but not the other way round", a, b)
			}
		}
	}
}

func TestExact(t *testing.T) {
	for labels, want := range map[string]bool{
		"chair, bed": true, "chair, chair": true, "chair, stool": false, "chair, office chair": false,
		"chair, furniture": false, "chairs": false, "chair, stack of chairs": false, "chair, Stack Of Chairs": false,
	} {
		if got := Exact(lexicon, room(labels), "chair"); got != want {
			t.Errorf("%s: got %t", labels, got)
		}
	}
	s := room("chair, chair")
	if s.Objects[1].Box = (pointcloud.Box{}); Exact(lexicon, s, "chair") {
		t.Error("a chair without a place is overlooked")
	}
}

func TestCanName(t *testing.T) {
	for _, c := range []struct {
		label string
		side  float64
		want  bool
	}{
		{"chair", 0.1, true}, {"chair", 0, false}, {"chairs", 1, false}, {"stack of chairs", 1, false}, {"furniture", 1, false},
		{"cup", 0.29, false}, {"cup", 0.3, true},
		{"wall", 3, false}, {"shower wall", 3, false}, {"brick wall", 3, false}, {"flooring", 3, false},
		{"wall clock", 1, true}, {"mirror on wall", 1, true},
	} {
		if got := Of(lexicon, c.label).CanName(cube(c.side)); got != c.want {
			t.Errorf("%s of %g m: got %t", c.label, c.side, got)
		}
	}
}

func TestPassesFor(t *testing.T) {
	if !PassesFor(cube(1), cube(1.4)) || PassesFor(cube(1), cube(1.6)) || PassesFor(cube(1.6), cube(1)) {
		t.Error("want a limit of half as long again, either way round")
	}
}

func TestThe(t *testing.T) {
	const yes, barely, no = relations.Yes, relations.BarelyNo, relations.No
	for _, c := range []struct {
		verdicts       []relations.Verdict
		only, possible int
	}{
		{[]relations.Verdict{no, yes, no}, 1, 1},
		{[]relations.Verdict{yes, yes}, -1, 2},
		{[]relations.Verdict{yes, barely}, -1, 2},
		{[]relations.Verdict{yes, relations.Unknown}, -1, 2},
		{[]relations.Verdict{relations.BarelyYes, no}, -1, 1},
		{[]relations.Verdict{no}, -1, 0},
	} {
		var candidates []*relations.Verdict
		for i := range c.verdicts {
			candidates = append(candidates, &c.verdicts[i])
		}
		only, possible := The(candidates, func(v *relations.Verdict) Fit { return FitOf(*v) })
		if at := slices.Index(candidates, only); at != c.only || possible != c.possible {
			t.Errorf("%v: got %d of %d possible, want %d of %d", c.verdicts, at, possible, c.only, c.possible)
		}
	}
}

func TestNames(t *testing.T) {
	names, scan, picture := NewNames(lexicon), &scene.Scene{}, &scene.Scene{Picture: &scene.Picture{}}
	if a, b := names.Of("Sofa", scan).Name, names.Of("Sofa", picture).Name; a != "couch" || b != "sofa" {
		t.Errorf("a sofa is a %q in a room and a %q in a picture", a, b)
	}
	for pair, want := range map[[2]string]bool{
		{"desk", "table"}: true, {"stop sign", "street signs"}: true, {"van", "truck"}: true, {"boy", "skier"}: true,
		{"van", "boy"}: false, {"desk", "lamp"}: false,
	} {
		a, b := names.Of(pair[0], picture), names.Of(pair[1], picture)
		for range 2 { // the second answer is the remembered one
			if names.Confusable(a, b) != want || names.Confusable(b, a) != want {
				t.Errorf("%q: want %t", pair, want)
			}
		}
	}
}
