package answer

import (
	"errors"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// study has a desk that faces -y, with a lamp on it, a bin under it and a piano to its left. Far from
// them stand a red and a blue stool, the red one beside a refrigerator, and a bed with a towel on it.
func study() *scene.Scene {
	s := &scene.Scene{ID: "study", Type: "Office"}
	add := func(label string, lo, hi pointcloud.Vec) *scene.Object {
		s.Objects = append(s.Objects, scene.Object{ID: 2*len(s.Objects) + 1, Label: label, Box: pointcloud.Box{Min: lo, Max: hi}})
		return &s.Objects[len(s.Objects)-1]
	}
	type v = pointcloud.Vec
	add("floor", v{-3, -9, -0.02}, v{12, 1, 0})
	add("desk", v{0, 0, 0}, v{1.4, 0.7, 0.75}).Front = &[2]float64{0, -1}
	add("lamp", v{0.9, 0.2, 0.75}, v{1.1, 0.4, 1.2})
	add("trash can", v{0.55, 0.2, 0}, v{0.85, 0.5, 0.35})
	add("piano", v{-1.2, 0.1, 0}, v{-0.2, 0.6, 0.7})
	add("stool", v{0, -8, 0}, v{0.4, -7.6, 0.5}).RGB = &[3]uint8{170, 25, 25}
	add("stool", v{6, -8, 0}, v{6.4, -7.6, 0.5}).RGB = &[3]uint8{25, 50, 170}
	add("refrigerator", v{0.5, -8.2, 0}, v{1.2, -7.5, 1.8})
	add("bed", v{9, -2, 0}, v{11, -0.5, 0.6})
	add("towel", v{10, -1.5, 0.6}, v{10.3, -1.2, 0.65})
	return s
}

func ask(t *testing.T, s *scene.Scene, question string, trust Trust) (Answer, error) {
	t.Helper()
	q, err := Parse(question)
	if err != nil {
		return Answer{}, err
	}
	return NewRoom(s, scene.DefaultLexicon()).Answer(q, trust)
}

func TestAnswer(t *testing.T) {
	for _, c := range []struct {
		question string
		trust    Trust
		want     []string
		err      error
	}{
		{"What is on the desk?", Proven, []string{"lamp"}, nil},
		{"What sits underneath the desk in the office?", Proven, []string{"trash can"}, nil},
		{"What is the lamp standing on?", Proven, []string{"desk"}, nil},
		{"What is to the left of the desk?", Proven, []string{"piano"}, nil},
		{"What is beside the fridge?", Proven, []string{"stool"}, nil},
		{"What is next to the red stool?", Proven, []string{"refrigerator"}, nil},
		{"What is closest to the fridge?", Proven, []string{"stool"}, nil},
		{"What is farthest from the fridge?", Proven, []string{"towel"}, nil},
		{"What color is the stool by the fridge?", Proven, []string{"red"}, nil},
		{"How many stools are there?", Proven, []string{"2", "two"}, nil},
		{"How many stools are next to the fridge?", Proven, []string{"1", "one"}, nil},
		{"What is on the wooden desk?", Vouched, []string{"lamp"}, nil},

		{"What is on the wooden desk?", Proven, nil, ErrUnverified},
		{"What is on the desk in the corner?", Proven, nil, ErrUnverified},
		{"What is under the desk on the far side?", Vouched, nil, ErrUnverified},
		{"What is on the desk in the kitchen?", Proven, nil, ErrUnverified},
		{"What is hanging above the desk?", Proven, nil, ErrUnverified},
		{"What is next to the wooden stool?", Answered, nil, ErrAmbiguous},
		{"What color is the stool?", Answered, nil, ErrAmbiguous},
		{"What is on the other desk?", Answered, nil, ErrAmbiguous},
		{"What color are the stools?", Answered, nil, ErrUnsure},
		{"What color is the red stool?", Answered, nil, ErrGiveaway},
		{"What is on the desk next to the fridge?", Answered, nil, ErrAbsent},
		{"What is on the couch?", Answered, nil, ErrAbsent},
		{"What is on the edge of the desk?", Answered, nil, ErrClass},
		{"What is under the piano?", Proven, nil, ErrNothing},
		{"What is to the left of the piano?", Proven, nil, ErrNoFront},
		{"What is across from the desk?", Proven, nil, ErrRelation},
		{"How many towels are there?", Answered, nil, ErrUnreliable},
		{"What is under the towel?", Proven, nil, ErrUnreliable},
		{"What kind of lamp is on the desk?", Proven, nil, ErrForm},
		{"Who plays here?", Proven, nil, ErrForm},
	} {
		a, err := ask(t, study(), c.question, c.trust)
		if !errors.Is(err, c.err) || !slices.Equal(a.Texts, c.want) {
			t.Errorf("%s: %q, %v; want %q, %v", c.question, a.Texts, err, c.want, c.err)
		}
		if err == nil && (len(a.Facts) == 0 || len(a.Objects) == 0) {
			t.Errorf("%s: no evidence", c.question)
		}
	}
}

func TestIncompleteSceneHasNoAnswers(t *testing.T) {
	s := study()
	s.Incomplete = true
	if _, err := ask(t, s, "What is on the desk?", Answered); !errors.Is(err, ErrIncomplete) {
		t.Errorf("got %v", err)
	}
}

func TestConfirm(t *testing.T) {
	for _, c := range []struct {
		question, reference string
		want                bool
	}{
		{"What is under the desk?", "a grey wastebasket", true},
		{"What is under the desk?", "lamp above trash can", false},
		{"What color is the stool by the fridge?", "white and maroon", true},
		{"What color is the stool by the fridge?", "orange", false},
		{"How many stools are there?", "two stools", true},
		{"How many stools are there?", "3, and 2 are low", false},
	} {
		a, err := ask(t, study(), c.question, Answered)
		if err != nil {
			t.Fatal(err)
		}
		if a, got := a.Confirm([]string{c.reference}); got != c.want || a.Texts[0] != c.reference {
			t.Errorf("%s %s: %v, %q", c.question, c.reference, got, a.Texts)
		}
	}
}

func TestConfirmRefusesReferencesThatConflict(t *testing.T) {
	for question, references := range map[string][]string{
		"How many stools are there?":  {"2", "5 stools"},
		"What is next to the fridge?": {"stool", "the wall"},
	} {
		a, err := ask(t, study(), question, Answered)
		if _, agreed := a.Confirm(references); err != nil || agreed {
			t.Errorf("%s %q: agreed %v, %v", question, references, agreed, err)
		}
	}
}

func TestExcludes(t *testing.T) {
	object := func(value string, borderline ...string) Answer {
		return Answer{lexicon: scene.DefaultLexicon(), values: []string{value}, borderline: borderline}
	}
	color := func(value string) Answer { return Answer{property: "color", values: []string{value}} }
	for _, c := range []struct {
		a, b Answer
		want bool
	}{
		{object("lamp"), object("bed"), true},
		{object("lamp", "piano"), object("bed", "piano"), true},
		{object("lamp", "bed"), object("bed"), false},
		{object("desk"), object("table"), false},
		{object("office chair"), object("chair"), false},
		{color("red"), color("blue"), true},
		{color("beige"), color("brown"), false},
	} {
		if c.a.Excludes(c.b) != c.want || c.b.Excludes(c.a) != c.want {
			t.Errorf("%v and %v: want %v both ways", c.a.values, c.b.values, c.want)
		}
	}
}

func TestNoKindOfWallAnswersWhatIsBeside(t *testing.T) {
	for label, want := range map[string]error{"wardrobe": nil, "wall": ErrNothing, "shower wall": ErrNothing} {
		s := study()
		s.Objects = append(s.Objects[:len(s.Objects)-1], // in place of the towel
			scene.Object{ID: 99, Label: label, Box: pointcloud.Box{Min: pointcloud.Vec{11.05, -2, 0}, Max: pointcloud.Vec{11.5, -0.5, 2}}})
		if a, err := ask(t, s, "What is next to the bed?", Proven); !errors.Is(err, want) {
			t.Errorf("%s: got %v, %v; want %v", label, a.Texts, err, want)
		}
	}
}
