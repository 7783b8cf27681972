package reply

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A quantity is a number in a sentence, with its unit. It takes the words from start up to end.
type quantity struct {
	value      float64
	unit       unit
	start, end int
	loose      bool // it is a bound, an end of a range or one of several alternatives
	aside      bool // it stands in brackets
}

var (
	figureWord = regexp.MustCompile(`\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+,\d\d?\b|(?:\d+(?:\.\d+)?|\B\.\d+)(?:e[-+]?\d\d?\b)?|\pL+(?:2\b)?|[-=()/:;,<>+*±×≤≥%°'"]`)
	// figureSpellings gives one spelling to what is written in several ways.
	figureSpellings = strings.NewReplacer("^2", "2", "^{2}", "2", "–", "-", "—", ",", "−", "-", "⁄", "/", "≈", "=", `\approx`, "=", `\times`, "×",
		`\,`, " ", "+/-", "±", "′′", `"`, "′", "'", "”", `"`, "’", "'", "**", "", "½", " 1/2", "¼", " 1/4", "¾", " 3/4")
	wordHyphen = regexp.MustCompile(`(\pL|\d)-(\pL)`)
	digitTilde = regexp.MustCompile(`(\d)\s*~\s*(\d)`)
)

// figureWords cuts a text into lower-case words, numbers and the signs that bear on numbers.
func figureWords(text string) []string {
	text = figureSpellings.Replace(strings.ToLower(norm.NFKC.String(figureSpellings.Replace(text))))
	text = digitTilde.ReplaceAllString(wordHyphen.ReplaceAllString(text, "$1 $2"), "$1-$2")
	return figureWord.FindAllString(text, -1)
}

// inDigits reads a number in digits, whose comma sets off thousands or, before one or two digits, decimals.
func inDigits(word string) (float64, bool) {
	if word == "" || word[0] != '.' && !isDigits(word[:1]) {
		return 0, false
	}
	if comma := strings.IndexByte(word, ','); comma >= len(word)-3 {
		word = strings.Replace(word, ",", ".", 1)
	}
	v, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64)
	return v, err == nil
}

// fractionAt returns the value of the "1/2" that words start with, or 0.
func fractionAt(words []string) float64 {
	above, _ := inDigits(wordAt(words, 0))
	if below, _ := inDigits(wordAt(words, 2)); wordAt(words, 1) == "/" && above < below && above == float64(int(above)) && slices.Contains([]float64{2, 4, 8}, below) && int(above)%2 == 1 {
		return above / below
	}
	return 0
}

// numberAt returns the number that words start with, and how many words it takes.
func numberAt(words []string) (value float64, n int) {
	if part := fractionAt(words); part > 0 {
		return part, 3
	}
	if v, ok := inDigits(words[0]); ok {
		if part := fractionAt(words[1:]); part > 0 {
			return v + part, 4
		}
		return v, 1
	}
	for _, idiom := range wordedAmounts {
		if n := (phrases{idiom.words}).opening(words); n > 0 {
			if _, measured := unitAt(words[n:]); measured > 0 || !idiom.needsUnit {
				return idiom.value, n
			}
		}
	}
	if words[0] == "a" && scales[wordAt(words, 1)] > 0 {
		words = slices.Concat([]string{"one"}, words[1:min(len(words), 12)])
	}
	if digits, n := spelledNumber(words); n > 0 {
		value, _ = inDigits(digits)
		return value, n
	}
	return 0, 0
}

var wordedAmounts = []struct {
	words     string
	value     float64
	needsUnit bool
}{
	{"half a", 0.5, true}, {"half an", 0.5, true}, {"half of a", 0.5, true}, {"a half", 0.5, true}, {"a quarter of a", 0.25, true},
	{"half a dozen", 6, false}, {"a dozen", 12, false}, {"a single", 1, false}, {"a", 1, true},
}

// quantityAt returns the quantity that starts at words[i], if its end lies after i.
func quantityAt(words []string, i int) quantity {
	value, n := numberAt(words[i:])
	if n == 0 {
		return quantity{}
	}
	u, named := unitAt(words[i+n:])
	switch wordAt(words, i+n) {
	case "'":
		if wordAt(words, i-1) != "'" {
			u, named = unit{foot, 1}, 1
		}
	case `"`:
		if !slices.Contains(words[max(0, i-8):i], `"`) {
			u, named = unit{inch, 1}, 1
		}
	}
	q := quantity{value: value, unit: u, start: i, end: i + n + named}
	if half := (phrases{"and a half"}).opening(words[q.end:]); half > 0 {
		q.value, q.end = q.value+0.5, q.end+half
		if u, named := unitAt(words[q.end:]); named > 0 {
			q.unit, q.end = u, q.end+named
		}
	}
	if wordAt(words, i-1) == "-" && (i == 1 || slices.Contains([]string{"is", "=", ":"}, words[i-2])) {
		q.value, q.start = -q.value, i-1
	}
	return q
}

var (
	// labelling words make the number after them a name or a pronoun: "frame 3", "the one".
	labelling  = phrases{"step", "frame", "frames", "image", "figure", "option", "object", "id", "not"}
	determiner = phrases{"the", "this", "that", "each", "every", "no", "which", "any", "other", "another", "from", "on", "at", "larger", "smaller", "closest", "nearest"}
	// otherMeasures follow a number that is neither a count nor a length.
	otherMeasures = phrases{"%", "°", "d", "st", "nd", "rd", "th", "degrees", "percent", "seconds", "pixels", "seater", "another"}
	bounds        = phrases{"least", "most", "than", "over", "under", "up to", "<", ">", "≤", "≥"}
	openEnds      = phrases{"or more", "or less", "or fewer", "±"}
	alternatives  = phrases{"-", "to", "or", "/", "maybe", "perhaps", "possibly", "±"}
)

// incidental reports whether a number is no amount of anything that could be asked for.
func (q quantity) incidental(words []string) bool {
	before, after := words[:q.start], words[q.end:]
	if q.unit.power > 0 {
		return wordAt(words, q.start-1) == "not"
	}
	pronoun := words[q.start] == "one" && (determiner.ends(before) || wordAt(after, 0) == "of")
	return pronoun || labelling.ends(before) || otherMeasures.opening(after) > 0
}

// quantities returns the amounts in a sentence's words.
func quantities(words []string) (found []quantity) {
	depth := 0
	for i := 0; i < len(words); i++ {
		switch words[i] {
		case "(":
			depth++
		case ")":
			depth = max(0, depth-1)
		}
		q := quantityAt(words, i)
		if q.end <= i {
			continue
		}
		if i = q.end - 1; q.incidental(words) {
			continue
		}
		q.aside = depth > 0
		q.loose = bounds.ends(words[:q.start]) || openEnds.opening(words[q.end:]) > 0 || wordAt(words, q.end) == "+" && q.end == len(words)-1
		if len(found) == 0 || !found[len(found)-1].join(&q, words) {
			found = append(found, q)
		}
	}
	return found
}

// join relates a quantity to the next. It reports whether it took that in, as "5 feet" takes "6 inches".
func (q *quantity) join(next *quantity, words []string) bool {
	between := slices.DeleteFunc(slices.Clone(words[q.end:max(q.end, next.start)]), func(w string) bool { return w == "," || w == "(" || slices.Contains(approximators, w) })
	and := slices.Equal(between, []string{"and"})
	ranged := and && wordAt(words, q.start-1) == "between"
	measured := q.unit.power > 0 && q.unit.power == next.unit.power
	switch {
	case measured && q.unit != next.unit && !ranged && (q.end == next.start || and) && next.value*next.unit.metres < q.unit.metres:
		q.value, q.end = q.value+next.value*next.unit.metres/q.unit.metres, next.end
		return true
	case measured && q.unit != next.unit && len(between) <= 1 && near(q.value*q.unit.metres, next.value*next.unit.metres):
		next.aside = true // "2 m, or 6.6 feet" says one thing twice
	case ranged || len(between) > 0 && !slices.ContainsFunc(between, func(w string) bool { return !slices.Contains(alternatives, w) }):
		q.loose, next.loose = true, true
		fallthrough
	case len(between) == 1 && slices.Contains([]string{"x", "by", "×", "*"}, between[0]):
		if q.unit.power == 0 {
			q.unit = next.unit
		}
	}
	return false
}

// near reports whether two positive amounts differ by no more than a rounded conversion does.
func near(a, b float64) bool { return max(a, b) <= 1.1*min(a, b) }
