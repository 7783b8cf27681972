package question

import (
	"reflect"
	"testing"
)

// FuzzParse checks that no text makes a parser panic or gives two readings, and that a question which is
// inverted differs from its opposite, which reads as one.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"What is to the left of the brown desk near the door?", "Where is the lamp on top of the shelf located?",
		"What color is the chair that is between two tables?", "On which side of the bed is the lamp?", "What is the box sitting on?",
	} {
		f.Add(seed)
	}
	read := func(text string) (all []any) {
		keep := func(results ...any) { all = append(all, results...) }
		keep(Parse(text))
		keep(ParseWhere(text))
		keep(ParseSide(text))
		keep(ParsePlace(text))
		keep(ParseProperty(text))
		keep(ParseNoun(text))
		return all
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first, second := read(text), read(text); !reflect.DeepEqual(first, second) {
			t.Errorf("read as %v, then as %v", first, second)
		}
		q, err := Parse(text)
		if err != nil {
			return
		}
		if original, opposite, err := q.Invert(); err == nil {
			reread, err := Parse(opposite.String())
			if err != nil || reread.Relation == original.Relation || original.String() == opposite.String() {
				t.Errorf("%q has the opposite %q, which reads as %+v, %v", original, opposite, reread, err)
			}
		}
	})
}
