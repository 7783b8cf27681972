// Package english holds the rules of English words: number, articles, agreement, numerals and word lists.
// Its functions take lower-case words, and treat the last word of a compound as its noun.
package english

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Set is a set of words.
type Set map[string]bool

// NewSet returns the set of the words in a list separated by white space.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Words splits text into lower-case words. Hyphens, slashes and apostrophes inside a word stay;
// all other punctuation separates words.
func Words(text string) []string {
	const joiners = "-/'"
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joiners, r)
	}) {
		if word = strings.Trim(word, joiners); word != "" {
			if words == nil {
				words = make([]string, 0, strings.Count(text, " ")+1)
			}
			words = append(words, word)
		}
	}
	return words
}

var (
	initialisms = NewSet("tv pc cpu cd dvd lcd")
	// Words whose first sound is not what their first letter suggests.
	vowelSound     = []string{"hour", "honest", "l-", "s-", "x-", "xbox", "lcd", "8"}
	consonantSound = []string{"u-", "unit", "unif", "uniq", "univ", "us", "uti", "ute", "uri", "uk", "eu", "one"}
)

// Ask joins words into a question, with its capitals and its question mark.
func Ask(words []string) string {
	if len(words) == 0 {
		return ""
	}
	words = slices.Clone(words)
	for i, word := range words {
		if stem := strings.TrimSuffix(word, "s"); initialisms[stem] {
			words[i] = strings.ToUpper(stem) + word[len(stem):]
		} else if len(word) > 1 && word[1] == '-' { // L-shaped
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return Capitalize(strings.Join(words, " ")) + "?"
}

// Capitalize gives a text's first letter a capital.
func Capitalize(text string) string {
	first, n := utf8.DecodeRuneInString(text)
	if first == utf8.RuneError {
		return text
	}
	return string(unicode.ToUpper(first)) + text[n:]
}

// Article returns "a" or "an", whichever goes before the phrase.
func Article(phrase string) string {
	starts := func(prefix string) bool { return strings.HasPrefix(phrase, prefix) }
	vowel := phrase != "" && strings.ContainsAny(phrase[:1], "aeiou")
	if slices.ContainsFunc(vowelSound, starts) || vowel && !slices.ContainsFunc(consonantSound, starts) {
		return "an"
	}
	return "a"
}

// Indefinite returns the noun with "a" or "an", or bare if it is plural or cannot be counted. The noun may
// hold capitals, as "L-shaped desk" does.
func Indefinite(noun string) string {
	lower := strings.ToLower(noun)
	if IsPlural(lower) || IsMass(lower) {
		return noun
	}
	return Article(lower) + " " + noun
}

// Be returns "is" or "are", whichever agrees with the noun.
func Be(noun string) string {
	if IsPlural(noun) {
		return "are"
	}
	return "is"
}

var numerals = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
	thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`)

// NumberWord spells out 0 to 20, and gives any other number in digits.
func NumberWord(n int) string {
	if n >= 0 && n < len(numerals) {
		return numerals[n]
	}
	return strconv.Itoa(n)
}

var tens = []string{"thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}

var numberOf = func() map[string]int {
	values := map[string]int{}
	for i, word := range numerals {
		values[word] = i
	}
	for i, word := range tens {
		values[word] = 30 + 10*i
	}
	return values
}()

// ParseNumber reads a count in digits, or as one word from "zero" to "ninety".
func ParseNumber(word string) (n int, ok bool) {
	if n, ok = numberOf[word]; ok {
		return n, true
	}
	if word == "" || word[0] > '9' {
		return 0, false
	}
	if n, err := strconv.Atoi(word); err == nil && n >= 0 {
		return n, true
	}
	return 0, false
}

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
