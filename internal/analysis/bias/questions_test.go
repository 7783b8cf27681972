package bias

import (
	"slices"
	"strings"
	"testing"
)

func TestSubject(t *testing.T) {
	known := names{}
	known.add("chair", "office chair", "desk", "table", "lamp", "trash can", "door", "doors", "shelf")
	for _, c := range []struct {
		question  string
		annotated []string
		want      string
	}{
		{"What colour is the tall office chair behind the desk?", []string{"desk", "chair"}, "office chair"},
		{"What is the shape of the table lamp?", nil, "lamp"},
		{"Beside the desk, what color are the trashcans?", nil, "trash can"},
		{"The shelves over the desk are what color?", nil, "shelf"},
		{"What is the lamp's color?", []string{"desk"}, "lamp"},
		{"How tall are the doors by the table?", nil, "door"},
		{"How tall are the doors by the table?", []string{"doors"}, "doors"},
		{"What size is the seat near the desk?", []string{"chair", "chair"}, "chair"},
		{"What size is the seat near the desk?", []string{"chair", "desk"}, ""},
		{"", nil, ""},
	} {
		if got, ok := subject(c.question, c.annotated, known); got != c.want || ok != (c.want != "") {
			t.Errorf("%q with %v: got %q, want %q", c.question, c.annotated, got, c.want)
		}
	}
}

func TestValue(t *testing.T) {
	for _, c := range [][3]string{
		{"color", "Dark brown", "brown"},
		{"color", "It is brown.", "brown"},
		{"color", "grey chair", "gray"},
		{"color", "white, black", "black and white"},
		{"color", "it is a stainless steel chair", "stainless steel"},
		{"shape", "a long rectangle", "rectangular"},
		{"shape", "an L-shaped chair", "l-shaped"},
		{"size", "big", "large"},
		{"size", "wider than the small desk", "wider than small desk"},
	} {
		if got := value(c[0], c[1], "chair"); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

// FuzzSubject checks that a question's subject is a label that was given, and that an answer with words has a value.
func FuzzSubject(f *testing.F) {
	f.Add("What color is the black office chair's seat?", "chair,trash cans", "white and Black")
	f.Add("It has what shape?", "?,table", "it is L-shaped")
	f.Add(strings.Repeat("very ", 40), "", "the")
	known := names{}
	known.add("office chair", "trash can")
	f.Fuzz(func(t *testing.T, question, list, answer string) {
		annotated := strings.Split(list, ",")
		label, ok := subject(question, annotated, known)
		if ok != (label != "") || ok && !slices.Contains(append(annotated, "office chair", "trash can"), label) {
			t.Errorf("the subject is %q, %v", label, ok)
		}
		for _, attribute := range []string{"color", "shape", "size"} {
			if v := value(attribute, answer, label); (v == "") != (len(words(answer)) == 0) {
				t.Errorf("the %s is %q", attribute, v)
			}
		}
	})
}
