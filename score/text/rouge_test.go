package text

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestRougeL(t *testing.T) {
	for _, tt := range []struct {
		name, candidate string
		references      []string
		want            float64
	}{
		{"equal", "red rug", []string{"red rug"}, 1},
		{"disjoint", "red", []string{"blue"}, 0},
		{"order counts", "a b", []string{"b a"}, 0.5},
		{"recall weighs more", "a", []string{"a b"}, 2.44 * 0.5 / (0.5 + 1.44)},
		{"precision and recall from different references", "a b", []string{"a", "a b c d"}, 1},
		{"empty candidate", "", []string{"a"}, 0},
		{"both empty", "", []string{""}, 1},
		{"no references", "a", nil, 0},
		{"a no-break space does not split", "1\u00a01/2", []string{"1 1/2"}, 0},
	} {
		if got := RougeL(tt.candidate, tt.references); !(math.Abs(got-tt.want) < 1e-12) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func lcsByTable(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, token := range a {
		diagonal := 0
		for j := range b {
			best := max(row[j], row[j+1])
			if token == b[j] {
				best = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return row[len(b)]
}

func randomLCSTokens(rng *rand.Rand, n, vocabulary int) []string {
	tokens := make([]string, n)
	for i := range tokens {
		tokens[i] = strconv.Itoa(rng.IntN(vocabulary))
	}
	return tokens
}

func TestLCSAgreesWithTable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		longest, vocabulary := []int{20, 70, 300}[rng.IntN(3)], 1+rng.IntN(60)
		a, b := randomLCSTokens(rng, rng.IntN(longest), vocabulary), randomLCSTokens(rng, rng.IntN(longest), vocabulary)
		if got, want := lcsLength(a, b), lcsByTable(a, b); got != want {
			t.Fatalf("lcsLength(%v, %v) = %d, want %d", a, b, got, want)
		}
	}
}

func BenchmarkLCS(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 0))
	x, y := randomLCSTokens(rng, 1000, 200), randomLCSTokens(rng, 1000, 200)
	for name, length := range map[string]func(a, b []string) int{"table": lcsByTable, "bits": lcsLength} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				length(x, y)
			}
		})
	}
}
