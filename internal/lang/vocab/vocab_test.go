package vocab

import (
	"strings"
	"testing"
)

func TestLevelsOfAWord(t *testing.T) {
	for _, c := range []struct {
		attribute                   Attribute
		word, name, strict, lenient string
	}{
		{Color, "grey", "gray", "gray", "gray"},
		{Color, "silver", "silver", "gray", "gray"},
		{Color, "maroon", "maroon", "red", "red"},
		{Color, "teal", "teal", "", "blue"},
		{Color, "reddish", "red", "", "red"},
		{Color, "round", "", "", ""},
		{Shape, "cylinder", "cylindrical", "round", "round"},
		{Shape, "rounded", "round", "", "round"},
		{Shape, "triangle", "triangular", "", ""},
		{Size, "huge", "large", "large", "large"},
		{Size, "tall", "tall", "", ""},
	} {
		name, strict, lenient := Lenient.Name(c.attribute, c.word), Strict.Value(c.attribute, c.word), Lenient.Value(c.attribute, c.word)
		if name != c.name || strict != c.strict || lenient != c.lenient {
			t.Errorf("got %q, %q, %q, want %+v", name, strict, lenient, c)
		}
		if a, value := Lenient.Read(c.word); (a == c.attribute) != (c.lenient != "") || a == c.attribute && value != c.lenient {
			t.Errorf("%s is read as %q %q", c.word, a, value)
		}
	}
}

func TestNoWordHasTwoSenses(t *testing.T) {
	seen := map[string]bool{}
	for attribute, terms := range table {
		for _, term := range terms {
			if Lenient.Name(attribute, term.name) != term.name || Strict.Value(attribute, strings.ToLower(term.value)) != term.value {
				t.Errorf("%+v does not read back", term)
			}
			for word := range strings.FieldsSeq(term.strict + " " + term.lenient) {
				if seen[word] {
					t.Errorf("%s is listed twice", word)
				}
				seen[word] = true
			}
		}
	}
}

func TestPairsJoinNamesOfOneAttribute(t *testing.T) {
	for pair := range inOtherLight {
		if a, b := senses[Lenient][pair[0]], senses[Lenient][pair[1]]; a.name != pair[0] || a.attribute != b.attribute {
			t.Errorf("%v joins %+v and %+v", pair, a, b)
		}
	}
}

func TestNearWidensByLevel(t *testing.T) {
	for pair, want := range map[[2]string][3]bool{
		{"green", "green"}: {true, true, true},
		{"blue", "purple"}: {true, true, true},
		{"oval", "round"}:  {true, true, true},
		{"blue", "gray"}:   {false, true, true},
		{"pink", "beige"}:  {false, true, true},
		{"brown", "black"}: {false, false, true},
		{"black", "white"}: {false, false, false},
	} {
		for _, p := range [][2]string{pair, {pair[1], pair[0]}} {
			if got := [3]bool{Strict.Near(p[0], p[1]), Lenient.Near(p[0], p[1]), NearInAnyLight(p[0], p[1])}; got != want {
				t.Errorf("%v: got %v, want %v", p, got, want)
			}
		}
	}
}
