package ptb

import (
	"strings"
	"sync"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/awkward"
)

// byRules tokenizes without the short cut, and counts the characters that the automaton reads.
func byRules(s string) (tokens string, steps int) {
	var out []byte
	var dead deadEnds
	for i := 0; i < len(s); {
		var token string
		token, i = nextToken(s, i, &dead)
		out = appendToken(out, token)
	}
	return strings.TrimRightFunc(strings.TrimPrefix(string(out), " "), isPythonSpace), dead.steps
}

func checkShortCut(t *testing.T, s string) {
	t.Helper()
	want, _ := byRules(s)
	if got := tokenize(s); got != want {
		t.Errorf("tokenize(%q) = %q, but the rules give %q", s, got, want)
	}
}

func TestShortCutAgreesWithRulesInParallel(t *testing.T) {
	var wg sync.WaitGroup
	for seed := range uint64(4) {
		wg.Go(func() {
			for _, s := range awkward.Texts(seed, 2000) {
				checkShortCut(t, s)
			}
		})
	}
	wg.Wait()
}

func TestShortCutLeavesAbbreviationsToRules(t *testing.T) {
	for word := range abbreviations() {
		for _, w := range []string{word, strings.ToUpper(word), strings.ToUpper(word[:1]) + word[1:]} {
			checkShortCut(t, w+". 5 "+w+".")
		}
	}
}

// Each unit, repeated, keeps some rule hoping for an end that never comes.
func TestWorkIsLinear(t *testing.T) {
	for _, unit := range []string{"a,", "a;", "<!a ", "<a b ", "A. <!", "1.a.", "www.a;", "%.", "é,a", "a'", "😀", "a@.."} {
		_, short := byRules(strings.Repeat(unit, 2000))
		_, long := byRules(strings.Repeat(unit, 8000))
		if long > 5*short {
			t.Errorf("%q: four times the text takes %d steps instead of %d", unit, long, short)
		}
	}
}

func TestDeadEndsChangeNoToken(t *testing.T) {
	for _, joint := range []string{"", ",", " "} {
		s := strings.Join(awkward.Texts(5, 200), joint)
		s = "<!" + strings.ReplaceAll(s, " ", joint) + strings.Repeat("a,", 200) + "a-b"
		var shared deadEnds
		for i := 0; i < len(s); {
			got, end := nextToken(s, i, &shared)
			if want, wantEnd := nextToken(s, i, &deadEnds{}); got != want || end != wantEnd {
				t.Fatalf("at byte %d: got %q, want %q", i, got, want)
			}
			i = end
		}
	}
}

func FuzzTokenize(f *testing.F) {
	for _, s := range append(awkward.Texts(1, 30), "", "a\r\nb", "\xff\xc3", "No.\n5") {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		checkShortCut(t, s)
		got := Tokenize(s)
		if strings.Contains(got, "  ") || got != strings.Trim(got, " ") || strings.ContainsAny(got, upperCase+"\r\n") {
			t.Errorf("Tokenize(%q) = %q, which is not lower-case tokens between single spaces", s, got)
		}
		if spaced := Tokenize(strings.NewReplacer("\n", " ", "\r", " ").Replace(s)); got != spaced {
			t.Errorf("Tokenize(%q) = %q, but %q with spaces for line breaks", s, got, spaced)
		}
	})
}
