package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// bearings are the places and numbers that a text names, whatever else it says. They tell "under the table"
// from "left of the table", and "2 chairs" from "3 chairs".
type bearings struct {
	sides   []string // "left", or a compound such as "front left"
	hours   []string // clock positions
	loose   []string // relations that name no side
	numbers []string
}

var (
	sides = []relations.Relation{relations.Left, relations.Right, relations.Front, relations.Behind, relations.Above, relations.Under}
	// sameAs holds the relations that an answer does not tell from another.
	sameAs = map[relations.Relation]relations.Relation{wording.Below: relations.Under, relations.Farthest: wording.Far,
		wording.At: relations.Near, wording.Around: relations.Near, wording.Touching: relations.Near, relations.Closest: relations.Near}
	possessives = english.NewSet("my your its their our his her")
)

// relationOf returns the relation that one word of an answer points to, or "".
func relationOf(word string) relations.Relation {
	if word == "back" || word == "backward" || word == "backwards" { // as an answer it is a side, and no part of a chair
		return relations.Behind
	}
	return wording.Cue(word)
}

// bearingsOf reads a text in normal form. It leaves out what the text denies.
func bearingsOf(normal string) (b bearings) {
	words, last := strings.Fields(normal), 0
	for i := 0; i < len(words); {
		list, value, n := b.next(words[i:])
		if list != nil {
			if !denies(words[last:i]) {
				*list = append(*list, value)
			}
			last = i + n
		}
		i += n
	}
	return b
}

// next reads the bearing that words start with, if any, and returns its list, its value and the words that it takes.
func (b *bearings) next(words []string) (list *[]string, value string, n int) {
	if n = hourLength(words); n > 0 {
		return &b.hours, words[0], n
	}
	if isNumber(words[0]) {
		return &b.numbers, words[0], 1
	}
	if value, n = sideAt(words); n > 0 {
		return &b.sides, value, n
	}
	p, n := wording.Match(words)
	if n == 0 {
		p.Relation, n = wording.Cue(words[0]), 1
	}
	if same, ok := sameAs[p.Relation]; ok {
		p.Relation = same
	}
	rest := words[n:]
	if len(rest) > 0 && possessives[rest[0]] {
		rest = rest[1:]
	}
	_, side := sideAt(rest)
	switch {
	case p.Relation == "" || words[0] == "right" && n == 1: // "right next to"
		return nil, "", 1
	case slices.Contains(sides, p.Relation):
		return &b.sides, string(p.Relation), n
	case side > 0 || hourLength(rest) > 0: // "on my left" is not "on"
		return nil, "", n
	}
	return &b.loose, string(p.Relation), n
}

// sideAt returns the side that words start with, and how many they take. "Left front" is "front left".
func sideAt(words []string) (side string, n int) {
	var parts []string
	for ; n < len(words) && slices.Contains(sides, relationOf(words[n])); n++ {
		parts = append(parts, string(relationOf(words[n])))
	}
	if n == 1 && words[0] == "right" && len(words) > 2 {
		if p, length := wording.Match(words[1:]); length > 0 && (p.Relation == relations.Near || words[1] == "in" && words[2] == "front") {
			return "", 0 // it only stresses what follows
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), " "), n
}

// hourLength returns how many words a clock position takes at the start of words, or 0. The 3 of "3 or 4 o'clock" is one.
func hourLength(words []string) int {
	switch {
	case len(words) < 2 || !isNumber(words[0]):
		return 0
	case words[1] == "oclock" || words[1] == "00" || words[1] == "clock":
		return 2
	case len(words) > 2 && words[1] == "o" && words[2] == "clock":
		return 3
	case hourLength(words[1:]) > 0 || (words[1] == "or" || words[1] == "and" || words[1] == "to") && hourLength(words[2:]) > 0:
		return 1
	}
	return 0
}

// findHours finds clock positions. A number alone is one too.
func findHours(_ *scene.Lexicon, text string) (terms []term) {
	normal := reply.Normalize(text)
	if normal != "" && isNumber(normal) {
		return []term{{value: normal}}
	}
	for _, hour := range bearingsOf(normal).hours {
		terms = append(terms, term{value: hour, listed: true})
	}
	return terms
}

func (b bearings) places() []string {
	places := slices.Concat(b.sides, b.loose)
	for _, hour := range b.hours {
		places = append(places, hour+" o'clock")
	}
	return places
}

// against reports whether a reply's bearings name another place or number than a truth's.
// Beside the right one, a reply may repeat those of the question, and add a relation that names no side.
func (b bearings) against(truth, asked bearings) bool {
	apart := func(said, right []string) bool {
		return len(said) > 0 && len(right) > 0 && !slices.ContainsFunc(said, func(v string) bool { return slices.Contains(right, v) })
	}
	differ := func(said, right, given []string) bool {
		return apart(said, right) || len(right) > 0 &&
			slices.ContainsFunc(said, func(v string) bool { return !slices.Contains(right, v) && !slices.Contains(given, v) })
	}
	return differ(b.sides, truth.sides, asked.sides) || differ(b.hours, truth.hours, asked.hours) ||
		differ(b.numbers, truth.numbers, asked.numbers) || apart(b.places(), truth.places())
}
