package lists

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/samber/lo"
)

func TestLists(t *testing.T) {
	odd := func(n int) bool { return n%2 == 1 }
	less := func(a, b int) bool { return a < b }
	for name, c := range map[string]struct{ got, want any }{
		"Map":            {Map([]int{2, 1}, strconv.Itoa), []string{"2", "1"}},
		"Map of none":    {Map(nil, strconv.Itoa), []string{}},
		"Filter":         {Filter([]int{3, 2, 1}, odd), []int{3, 1}},
		"Filter to none": {Filter([]int{2}, odd), []int(nil)},
		"AddNew":         {AddNew([]int{2}, 1, 2, 1), []int{2, 1}},
		"Distinct":       {Distinct([]int{2, 1, 2}), []int{1, 2}},
		"AnyPair":        {AnyPair([]int{5, 2}, []int{1, 3}, less), true},
		"no pair":        {AnyPair([]int{5, 3}, []int{1, 3}, less), false},
		"Outline": {
			maps.Collect(Outline("# note\r\na b\r\n\tone\r\n\r\n# note\n\ttwo\nc\nd\n\tthree")),
			map[string][]string{"a b": {"one", "two"}, "c": {}, "d": {"three"}},
		},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s gives %#v, want %#v", name, c.got, c.want)
		}
	}
}

func TestSpacedKeepsBothEnds(t *testing.T) {
	for n, want := range map[int][]int{0: lo.Range(10), 1: {0}, 4: {0, 3, 6, 9}, 5: {0, 2, 4, 6, 9}, 11: lo.Range(10)} {
		if got := Spaced(lo.Range(10), n); !slices.Equal(got, want) {
			t.Errorf("%d of 10: got %v", n, got)
		}
	}
}
