package english

import (
	"maps"
	"slices"
	"testing"
)

func TestWords(t *testing.T) {
	got := Words(" What’s on the L-shaped, 'red' desk/table ?")
	if want := []string{"what's", "on", "the", "l-shaped", "red", "desk/table"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAsk(t *testing.T) {
	if got := Ask(Words("are the tvs on a u-shaped desk")); got != "Are the TVs on a U-shaped desk?" {
		t.Errorf("got %q", got)
	}
}

func TestIndefinite(t *testing.T) {
	for noun, article := range map[string]string{
		"oven": "an ", "lamp": "a ", "l-shaped sofa": "an ", "urinal": "a ", "umbrella": "an ",
		"utility cart": "a ", "L-shaped desk": "an ", "TV": "a ", "hourglass": "an ", "stairs": "", "toilet paper": "",
	} {
		if got := Indefinite(noun); got != article+noun {
			t.Errorf("Indefinite(%q) = %q", noun, got)
		}
	}
}

func TestNumbers(t *testing.T) {
	for n := range 30 {
		if got, ok := ParseNumber(NumberWord(n)); !ok || got != n {
			t.Errorf("%d is written %q and read as %d", n, NumberWord(n), got)
		}
	}
	if _, ok := ParseNumber("-1"); ok || NumberWord(12) != "twelve" {
		t.Error("want -1 refused and 12 spelled out")
	}
}

func TestSynonyms(t *testing.T) {
	want := map[string]string{"gray": "gray", "grey": "gray", "red": "red"}
	if got := Synonyms("gray grey,\n\tred"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
