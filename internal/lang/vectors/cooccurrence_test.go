package vectors

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

func nearest(t *testing.T, s Source, word string, among ...string) string {
	t.Helper()
	words, err := s.Nearest(word, among)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(words)
}

func TestWordsThatNeverMeetAreNearByTheirCompany(t *testing.T) {
	s := Cooccurrence([][]string{{"tub", "sink", "towel"}, {"shower", "sink", "towel"}, {"bed", "lamp"}, {"desk", "lamp"}})
	if got := nearest(t, s, "tub", "axe", "desk", "tub", "bed", "shower", "bed"); got != "[shower bed desk axe]" {
		t.Error(got)
	}
	if got := nearest(t, s, "axe", "tub", "bed"); got != "[bed tub]" {
		t.Error(got)
	}
}

func TestCooccurrenceAgreesWithItsFormula(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	groups := make([][]string, 60)
	for i := range groups {
		for range 5 {
			groups[i] = append(groups[i], fmt.Sprint("w", rng.IntN(25)))
		}
	}
	n := func(a, b string) (count float64) {
		for _, g := range groups {
			if slices.Contains(g, a) && slices.Contains(g, b) {
				count++
			}
		}
		return count
	}
	words, dense := lists.Distinct(slices.Concat(groups...)), Vectors{}
	for _, a := range words {
		var vector []float64
		for _, c := range words {
			vector = append(vector, max(0, math.Log(60*n(a, c)/n(a, a)/n(c, c))))
		}
		dense.set(a, vector)
	}
	sparse := Cooccurrence(groups)
	for _, word := range words {
		if got, want := nearest(t, sparse, word, words...), nearest(t, dense, word, words...); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
