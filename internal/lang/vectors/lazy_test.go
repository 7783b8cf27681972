package vectors

import (
	"fmt"
	"testing"
)

func TestOnDemandLoadsEachWordOnce(t *testing.T) {
	var loads [][]string
	s := OnDemand(func(words []string) (Vectors, error) {
		loads = append(loads, words)
		return Vectors{"a": {1, 0}, "b": {0, 1}, "c": {0.6, 0.8}}, nil
	})
	nearest(t, s, "a", "gap")
	for range 2 {
		if got := nearest(t, s, "a", "gap", "new", "b", "c"); got != "[c b gap new]" {
			t.Error(got)
		}
	}
	if fmt.Sprint(loads) != "[[a gap] [new]]" {
		t.Error(loads)
	}
}
