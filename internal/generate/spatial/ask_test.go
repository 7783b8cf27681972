package spatial

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

func add(s *scene.Scene, label string, lo, hi vec) *scene.Object {
	s.Objects = append(s.Objects, scene.Object{ID: len(s.Objects), Label: label, Box: pointcloud.Box{Min: lo, Max: hi}})
	return &s.Objects[len(s.Objects)-1]
}

// study has a desk with a lamp on it and a trash can under it. Far off stand a red bed and a refrigerator.
func study() *scene.Scene {
	s := &scene.Scene{ID: "study"}
	add(s, "floor", vec{-3, -9, -0.02}, vec{12, 1, 0})
	add(s, "desk", vec{0, 0, 0}, vec{1.4, 0.7, 0.75})
	add(s, "lamp", vec{0.9, 0.2, 0.75}, vec{1.2, 0.5, 1.2})
	add(s, "trash can", vec{0.25, 0.2, 0}, vec{0.55, 0.5, 0.35})
	add(s, "bed", vec{9, -2, 0}, vec{11, -0.5, 0.6}).RGB = &[3]uint8{170, 25, 25}
	add(s, "refrigerator", vec{0.5, -4.2, 0}, vec{1.2, -3.5, 1.8})
	return s
}

// asked returns the scene's answers, by key.
func asked(t *testing.T, s *scene.Scene) map[string]string {
	t.Helper()
	answers := map[string]string{}
	for _, q := range Ask(relations.New(s, relations.Options{})).questions() {
		if answers[q.String()] != "" {
			t.Errorf("%s comes twice", q.Key)
		}
		answers[q.String()] = strings.Join(q.Answers, ", ")
	}
	return answers
}

func TestAskAnswersFromTheGeometry(t *testing.T) {
	got := asked(t, study())
	for key, want := range map[string]string{
		"on/0/desk": "lamp", "on/1/lamp": "desk", "on/1/bed": "floor", "above/1/desk": "trash can",
		"any-on/0/lamp/desk": "yes", "any-on/0/lamp/bed": "no", "color/0/bed": "red", "count/0/bed": "1",
		"closer/0/desk/bed/refrigerator": "refrigerator", "closer/1/desk/bed/refrigerator": "bed",
		"on/0/bed": "", "color/0/desk": "", "on/0/floor": "",
	} {
		if got[key] != want {
			t.Errorf("%s: got %q, want %q", key, got[key], want)
		}
	}
}

func TestAskNamesOnlyWhatIsUnique(t *testing.T) {
	for label, want := range map[string]string{"toilet": "lamp", "desk": "", "table": "", "desks": "", "furniture": ""} {
		s := study()
		add(s, label, vec{6, -8, 0}, vec{7, -7, 0.75})
		if got := asked(t, s)["on/0/desk"]; got != want {
			t.Errorf("with a %s as well, what is on the desk is %q, want %q", label, got, want)
		}
	}
}

func TestAskLeavesOutAListThatItCannotComplete(t *testing.T) {
	s := study()
	add(s, "object", vec{0.1, 0.2, 0.75}, vec{0.4, 0.5, 1})
	if got := asked(t, s)["on/0/desk"]; got != "" {
		t.Errorf("got %q, though something without a name is on the desk too", got)
	}
}

func TestAskPassesOverWalls(t *testing.T) {
	for label, want := range map[string]string{"wardrobe": "wardrobe", "wall": "", "shower wall": ""} {
		s := study()
		add(s, label, vec{11.05, -2, 0}, vec{11.5, -0.5, 2})
		if got := asked(t, s)["near/0/bed"]; got != want {
			t.Errorf("a %s by the bed gives %q, want %q", label, got, want)
		}
	}
}

func TestAskNeedsEveryObject(t *testing.T) {
	partial, picture := study(), study()
	partial.Incomplete, picture.Picture = true, &scene.Picture{Width: 10, Height: 10}
	if n := len(asked(t, partial)) + len(asked(t, picture)); n > 0 {
		t.Errorf("%d questions about an incomplete scene and a picture", n)
	}
}

func TestAskKeepsToTheTypes(t *testing.T) {
	questions := Ask(relations.New(study(), relations.Options{}), quantity).questions()
	if len(questions) == 0 || slices.ContainsFunc(questions, func(q *Question) bool { return q.Type() != quantity }) {
		t.Errorf("got %v", questions)
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		key     Key
		wording Wording
		want    string
	}{
		{Key{stacked, 0, [3]string{"desk"}}, 0, "What is on top of the desk?"},
		{Key{stacked, 1, [3]string{"desk"}}, 0, "What is the desk on top of?"},
		{Key{anyOn, 0, [3]string{"ottoman", "rug"}}, 0, "Is there an ottoman on the rug?"},
		{Key{moreOf, 1, [3]string{"TV", "shelf"}}, 0, "Are there fewer TVs or shelves in the room?"},
		{Key{moreOf, 1, [3]string{"TV", "shelf"}}, 1, "Are there fewer shelves or TVs in the room?"},
	} {
		if got := c.key.Text(c.wording); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
