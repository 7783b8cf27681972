package english

import "strings"

// Synonyms reads groups of words, separated by commas, and maps each word to the first of its group.
func Synonyms(groups string) map[string]string {
	values := map[string]string{}
	for group := range strings.SplitSeq(groups, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			values[word] = words[0]
		}
	}
	return values
}

// Pairs is a set of unordered pairs of words.
type Pairs map[[2]string]bool

// NewPairs reads pairs such as "black/gray", separated by white space.
func NewPairs(list string) Pairs {
	pairs := Pairs{}
	for pair := range strings.FieldsSeq(list) {
		a, b, _ := strings.Cut(pair, "/")
		pairs[[2]string{a, b}], pairs[[2]string{b, a}] = true, true
	}
	return pairs
}

// Has reports whether a and b are a pair, in either order.
func (p Pairs) Has(a, b string) bool { return p[[2]string{a, b}] }

// NearColors lists, for [NewPairs], the basic colours that people give to one and the same object.
const NearColors = `black/gray gray/white white/beige beige/brown beige/yellow beige/gray
	brown/red brown/orange red/orange orange/yellow red/pink pink/purple purple/blue`
