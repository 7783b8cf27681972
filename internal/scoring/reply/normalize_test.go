package reply

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNormalize(t *testing.T) {
	for answer, want := range map[string]string{
		"The Twenty-one chairs.": "21 chairs", "A": "a", "On the cat's mat!": "on cats mat", "-1.5": "-1.5",
		".5": "0.5", "-.5": "-0.5", "1.50": "1.5", "2.0 m": "2 m", "2.50m": "2.5m", "100": "100", "end.5": "end 5", "one two": "1 2",
		"two hundred and five": "205", "one point five": "1.5", "two and a half": "2.5", "one and two": "1 and 2", "1,000": "1000", "Ｃafé": "café", "": "",
	} {
		if got := Normalize(answer); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", answer, got, want)
		}
	}
}

func TestNormalizeFastPathAgrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "An", "the", "Desk", "two", "forty", " ", " ", " ", "'", "-", "."}
	for range 20000 {
		var s strings.Builder
		for range rng.IntN(5) {
			s.WriteString(pieces[rng.IntN(len(pieces))] + pieces[rng.IntN(len(pieces))])
			if rng.IntN(4) == 0 {
				s.WriteString(string(rune(rng.IntN(130))))
			}
		}
		if fast, slow := Normalize(s.String()), normalizeAny(s.String()); fast != slow {
			t.Fatalf("Normalize(%q) = %q, but %q without the fast path", s.String(), fast, slow)
		}
	}
}
