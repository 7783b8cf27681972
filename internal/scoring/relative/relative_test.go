package relative

import (
	"math"
	"testing"
)

func TestAccuracy(t *testing.T) {
	for _, c := range []struct{ estimate, truth, exact, doubles float64 }{
		{6, 5, 0.7, 0.6}, {4, 5, 0.7, 0.6}, {3, 2, 0.1, 0.1}, {3, 4, 0.6, 0.6}, {7, 10, 0.5, 0.5},
		{9, 10, 0.9, 0.9}, {19, 20, 1, 1}, {9, 2, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, 0},
	} {
		if exact, doubles := Accuracy(c.estimate, c.truth), InDoubles(c.estimate, c.truth); exact != c.exact || doubles != c.doubles {
			t.Errorf("%+v: got %v and %v", c, exact, doubles)
		}
	}
}

func TestPublishedReaders(t *testing.T) {
	for reply, want := range map[string][2]float64{ // 0 is no number
		"3. chairs": {3, 3}, "3.\nSo it is": {0, 3}, " 3": {0, 3}, "1e2": {100, 1}, "0x1p2": {0, 0},
		"one chair, room 2": {0, 1}, "two hundred and six cm": {0, 206}, "someone": {0, 0}, "１９": {19, 19}, "٣ m²": {3, 3},
	} {
		first, ok := FirstWordNumber(reply)
		if !ok {
			first = 0
		}
		if earliest, _ := EarliestNumber(reply); [2]float64{first, earliest} != want {
			t.Errorf("%q: got %v and %v, want %v", reply, first, earliest, want)
		}
	}
}

func FuzzPublishedReaders(f *testing.F) {
	for _, seed := range []string{"1_0.5e1. m", "two hundred and six", "about -٣.5", "nan"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		for _, read := range []func(string) (float64, bool){FirstWordNumber, EarliestNumber} {
			v, ok := read(reply)
			if exact, doubles := Accuracy(v, 5), InDoubles(v, 5); ok && (math.IsNaN(v) || doubles < 0 || exact > 1 || math.Abs(exact-doubles) > 0.11) {
				t.Errorf("%v earns %v, and %v in doubles", v, exact, doubles)
			}
		}
	})
}
