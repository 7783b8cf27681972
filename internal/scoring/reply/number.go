package reply

import (
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

var scales = map[string]int{"hundred": 100, "thousand": 1000}

// joinNumbers gives each number one spelling, in place: "twenty one" is 21, "one point five" and "1.50" are 1.5.
func joinNumbers(words []string) []string {
	out := words[:0]
	for i := 0; i < len(words); {
		word, n := spelledNumber(words[i:])
		if n == 0 {
			word, n = words[i], 1
		}
		out, i = append(out, trimZeros(word)), i+n
	}
	return out
}

// spelled returns the value of words[i] if it is a number word.
func spelled(words []string, i int) (int, bool) {
	if i >= len(words) || words[i][0] <= '9' {
		return 0, false
	}
	return english.ParseNumber(words[i])
}

// spelledNumber returns in digits the number that words start with, and how many words it takes.
func spelledNumber(words []string) (digits string, n int) {
	total, room := 0, 100 // the next word adds to the total if it is below room
	for n < len(words) {
		v, ok := spelled(words, n)
		_, more := spelled(words, n+1)
		scale := scales[words[n]]
		switch {
		case ok && v < room && (v > 0 || n == 0):
			if total, room = total+v, 0; v >= 20 {
				room = 10
			}
		case scale > 0 && n > 0 && total%1000 > 0 && total%1000 < scale:
			total, room = total-total%1000+total%1000*scale, 100
		case words[n] == "and" && n > 0 && room == 100 && more:
		default:
			return withFraction(total, words, n)
		}
		n++
	}
	return strconv.Itoa(total), n
}

// withFraction adds the "point five" or "and a half" that may follow a whole number of n words.
func withFraction(whole int, words []string, n int) (string, int) {
	digits := strconv.Itoa(whole)
	if n > 0 && (phrases{"and a half"}).ends(words[n:min(n+3, len(words))]) {
		return digits + ".5", n + 3
	}
	if v, ok := spelled(words, n+1); n == 0 || words[n] != "point" || !ok || v > 9 {
		return digits, n
	}
	digits += "."
	for n++; ; n++ {
		v, ok := spelled(words, n)
		if !ok || v > 9 {
			return digits, n
		}
		digits += strconv.Itoa(v)
	}
}

// trimZeros drops the zeros that end a decimal fraction, and keeps a unit: "2.50m" is "2.5m".
func trimZeros(word string) string {
	if strings.Count(word, ".") != 1 {
		return word
	}
	whole, rest, _ := strings.Cut(word, ".")
	unit := strings.TrimLeft(rest, "0123456789")
	if fraction := strings.TrimRight(rest[:len(rest)-len(unit)], "0"); fraction != "" {
		return whole + "." + fraction + unit
	}
	return whole + unit
}
