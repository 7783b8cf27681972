package text

import (
	"slices"
	"strings"
	"unicode"
)

// maxOrder is the length of the longest n-gram in BLEU and CIDEr.
const maxOrder = 4

// grams holds a text's n-grams: for each order, sorted, with repeats.
type grams [maxOrder][]string

func (g *grams) words() int { return len(g[0]) }

// gramsOf splits a text at white space, as Python does.
func gramsOf(text string) (g grams) {
	var buffer [32]int
	starts := buffer[:0]
	if !singleSpaced(text) {
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }), " ")
	}
	if text == "" {
		return g
	}
	starts = append(starts, 0)
	for i := range len(text) {
		if text[i] == ' ' {
			starts = append(starts, i+1)
		}
	}
	words := len(starts)
	starts = append(starts, len(text)+1)
	orders := min(words, maxOrder)
	all := make([]string, 0, orders*words-orders*(orders-1)/2)
	for n := 1; n <= orders; n++ {
		from := len(all)
		for i := 0; i+n <= words; i++ {
			all = append(all, text[starts[i]:starts[i+n]-1])
		}
		g[n-1] = all[from:]
		slices.Sort(g[n-1])
	}
	return g
}

// singleSpaced reports whether text is printable ASCII words with one space between them.
func singleSpaced(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

// run returns how many times a sorted list repeats its first element.
func run(sorted []string) int {
	n := 1
	for n < len(sorted) && sorted[n] == sorted[0] {
		n++
	}
	return n
}

// count returns how many times a sorted list holds gram.
func count(sorted []string, gram string) int {
	if at, found := slices.BinarySearch(sorted, gram); found {
		return run(sorted[at:])
	}
	return 0
}
