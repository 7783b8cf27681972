package reply

import (
	"slices"
	"strings"
)

// A unit is a length, or the square of one. The zero unit is that of a bare number.
type unit struct {
	metres float64 // in one unit; square metres for an area
	power  int
}

const inch, foot = 0.0254, 0.3048

// lengths holds each unit's size and names, its symbol first and its plural last.
var lengths = []struct {
	metres float64
	names  []string
}{
	{0.001, []string{"mm", "millimeter", "millimeters", "millimetre", "millimetres"}},
	{0.01, []string{"cm", "cms", "centimeter", "centimeters", "centimetre", "centimetres"}},
	{1, []string{"m", "meter", "meters", "metre", "metres"}},
	{1000, []string{"km", "kilometer", "kilometers", "kilometre", "kilometres"}},
	{inch, []string{"in", "inch", "inches"}},
	{foot, []string{"ft", "foot", "feet"}},
	{3 * foot, []string{"yd", "yard", "yards"}},
}

// Units lists the symbols of the units that a number may be asked in: lengths such as "cm", and areas such as "m2".
func Units() (symbols []string) {
	for _, l := range lengths {
		symbols = append(symbols, l.names[0], l.names[0]+"2")
	}
	return symbols
}

// UnitName spells out one of [Units] in the plural: "m2" is "square metres".
func UnitName(symbol string) string {
	length, squared := strings.CutSuffix(symbol, "2")
	for _, l := range lengths {
		if name := l.names[len(l.names)-1]; l.names[0] == length && squared {
			return "square " + name
		} else if l.names[0] == length {
			return name
		}
	}
	return symbol
}

// unitAt returns the unit that words start with, and how many words it takes.
func unitAt(words []string) (u unit, n int) {
	squared := wordAt(words, 0) == "square" || wordAt(words, 0) == "sq"
	if squared {
		n++
	}
	name, before := strings.CutPrefix(wordAt(words, n), "sq")
	name, after := strings.CutSuffix(name, "2")
	for _, l := range lengths {
		if !slices.Contains(l.names, name) {
			continue
		}
		if n++; wordAt(words, n) == "squared" {
			n, squared = n+1, true
		}
		if squared || before || after {
			return unit{l.metres * l.metres, 2}, n
		}
		if next := wordAt(words, n); name == "in" && next != "" && isASCIILetter(next[0]) && !slices.Contains(extents, next) {
			break // "3 in the corner"
		}
		return unit{l.metres, 1}, n
	}
	return unit{}, 0
}

var extents = []string{"long", "wide", "tall", "high", "deep", "away", "apart"}

// unitAsked returns the unit with a symbol, or without one the unit that a question asks for, as in "(in meters)".
func unitAsked(symbol, question string) unit {
	if u, n := unitAt([]string{symbol}); n > 0 {
		return u
	}
	words := figureWords(question)
	for i, word := range words {
		if word == "in" || word == "many" {
			if u, n := unitAt(words[i+1:]); n > 0 {
				return u
			}
		}
	}
	return unit{}
}

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}
