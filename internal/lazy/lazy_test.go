package lazy

import "testing"

func TestRegexpCompilesOnceAndOnlyWhenUsed(t *testing.T) {
	Regexp("(") // would panic if compiled
	digits := Regexp(`\d+`)
	first := digits()
	if first.FindString("scene12") != "12" || digits() != first {
		t.Error("want the same working pattern from each call")
	}
}
