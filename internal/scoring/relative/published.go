package relative

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// doubleLimits are the limits as the published scorers come by them. Two fall short of their round value.
var doubleLimits = [limits]float64{
	0.5, 0.44999999999999996, 0.4, 0.35, 0.30000000000000004, 0.25,
	0.19999999999999996, 0.15000000000000002, 0.10000000000000009, 0.050000000000000044,
}

// InDoubles is [Accuracy] as the published scorers compute it, where 6 against 5 earns 0.6. Nothing earns anything against 0.
func InDoubles(estimate, truth float64) float64 {
	within := 0
	for _, limit := range doubleLimits {
		if math.Abs(estimate-truth)/truth <= limit {
			within++
		}
	}
	return float64(within) / limits
}

// FirstWord is all that the published scorers keep of a reply: what precedes its first space, without closing
// full stops. A line break does not end it.
func FirstWord(reply string) string {
	word, _, _ := strings.Cut(reply, " ")
	return strings.TrimSpace(strings.TrimRight(word, "."))
}

// asciiDigit turns a digit of any script into ours, as Python reads them all. Unicode keeps each set in a row, from 0 to 9.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

var pythonFloat = regexp.MustCompile(`^[-+]?(\d(_?\d)*(\.(\d(_?\d)*)?)?|\.\d(_?\d)*)([eE][-+]?\d+)?$`)

// FirstWordNumber reads a number as VSI-Bench's original scorer does: the first word must be one, in digits.
func FirstWordNumber(reply string) (float64, bool) {
	word := strings.Map(asciiDigit, FirstWord(reply))
	v, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64)
	return v, err == nil && pythonFloat.MatchString(word)
}

var (
	digitRun  = regexp.MustCompile(`-?\d+(\.\d+)?`)
	letterRun = regexp.MustCompile(`[a-z]+`)
)

// EarliestNumber reads a number as lmms-eval 0.7.3 does: the first in the reply, in digits or in words, whatever
// its unit. Number words add up for as long as no other word but "and" comes between them.
func EarliestNumber(reply string) (float64, bool) {
	text := strings.Map(asciiDigit, strings.ToLower(reply))
	digits := digitRun.FindStringIndex(text)
	for _, at := range letterRun.FindAllStringIndex(text, -1) {
		if digits != nil && digits[0] < at[0] {
			break
		}
		word := text[at[0]:at[1]]
		if _, ok := english.ParseNumber(word); ok || word == "hundred" || word == "thousand" {
			return sumOfWords(letterRun.FindAllString(text[at[0]:], -1)), true
		}
	}
	if digits == nil {
		return 0, false
	}
	v, err := strconv.ParseFloat(text[digits[0]:digits[1]], 64)
	return v, err == nil
}

func sumOfWords(words []string) float64 {
	var thousands, rest float64
	for _, word := range words {
		switch n, ok := english.ParseNumber(word); {
		case ok:
			rest += float64(n)
		case word == "hundred":
			rest = 100 * max(rest, 1)
		case word == "thousand":
			thousands, rest = thousands+1000*max(rest, 1), 0
		case word != "and":
			return thousands + rest
		}
	}
	return thousands + rest
}
