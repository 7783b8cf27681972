package text

import (
	"fmt"
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestBLEUByHand(t *testing.T) {
	// "red" is clipped to 2; lengths 3 and 5 tie, and the shorter means no penalty.
	stats := BLEUStats("red red red box", []string{"a red box", "red lid on red tin"})
	near(t, "BLEU-1", BLEUScore(stats, 1), 3.0/4)
	near(t, "BLEU-2", BLEUScore(stats, 2), math.Sqrt(3.0/4*1/3))
	near(t, "too short", BLEUScore(BLEUStats("red", []string{"red box"}), 1), math.Exp(-1))
	near(t, "one word has no bigram", BLEUScore(BLEUStats("red", []string{"red"}), 2), 0.001)
	near(t, "any white space splits", BLEUScore(BLEUStats(" 1\u00a01/2\n", []string{"1 1/2"}), 2), 1)
	if got := BLEUScore(stats, 5); !math.IsNaN(got) {
		t.Errorf("BLEU-5 is %v, though only four orders are counted", got)
	}
	near(t, "empty", BLEUScore(BLEUStats("", []string{"red"}), 4), 0)
}

func TestCIDErByHand(t *testing.T) {
	scores := CIDEr([]string{"red", "a tall oak door", "mat", ""}, [][]string{{"red"}, {"a tall oak door"}, {"bath mat"}, {"cup"}})
	for i, want := range []float64{2.5, 10, 2.5 / math.Sqrt2 * math.Exp(-1.0/72), 0} {
		near(t, fmt.Sprint("item ", i), scores[i], want)
	}
	near(t, "a corpus of one", CIDEr([]string{"red"}, [][]string{{"red"}})[0], 0)
}
