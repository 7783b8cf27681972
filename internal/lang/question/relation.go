// Package question parses spatial questions and phrases about rooms into their parts: what is asked
// for, the relation, and the noun phrase that anchors it. The grammar is small and the vocabulary
// closed, so what parses can be written back as correct English, and the rest is refused.
package question

import (
	"slices"
	"strings"
)

// Relation is the meaning of a spatial preposition.
type Relation string

// The relations.
const (
	Left     Relation = "left"
	Right    Relation = "right"
	Above    Relation = "above"
	Below    Relation = "below"
	On       Relation = "on"
	Under    Relation = "under"
	Front    Relation = "front"
	Behind   Relation = "behind"
	Closest  Relation = "closest"
	Farthest Relation = "farthest"
	Near     Relation = "near"
	Far      Relation = "far"
	At       Relation = "at"
	Between  Relation = "between"
	Around   Relation = "around"
	Across   Relation = "across"
	Facing   Relation = "facing"
	In       Relation = "in"
	Touching Relation = "touching"
)

// Preposition is a relation in one of its wordings.
type Preposition struct {
	Relation Relation
	Text     string // in correct English, such as "to the left of"
}

// wordings lists each relation's prepositions. "a>b" reads a and writes b.
var wordings = map[Relation]string{
	Left:     sideWordings("left"),
	Right:    sideWordings("right"),
	Above:    "above, over, up above>above",
	Below:    "below, beneath",
	On:       "on, on top of, on the top of>on top of, atop, upon>on",
	Under:    "under, underneath",
	Front:    "in front of, in the front of, infront of>in front of",
	Behind:   "behind, in back of>behind",
	Closest:  "closest to, nearest to, nearest, the closest to>closest to, the nearest to>nearest to",
	Farthest: "farthest from, furthest from, farthest away from, furthest away from, the farthest from>farthest from, the furthest from>furthest from",
	Near:     "next to, beside, besides>beside, near, near to>near, by, close to, adjacent to, alongside, along",
	Far:      "far from, far away from, away from",
	At:       "at",
	Between:  "between, in between",
	Around:   "around, surrounding, surrounded by",
	Across:   "across from, opposite, opposite to>opposite, opposite of>opposite, across the room from",
	Facing:   "facing, facing toward, facing towards, facing away from",
	In:       "in, inside, inside of>inside, within",
	Touching: "against, up against, touching, attached to, affixed to, fixed to, mounted to, connected to, hanging from, leaning against, leaning on",
}

func sideWordings(side string) string {
	return strings.ReplaceAll(`X of, X to>to the X of, to the X of, on the X of, at the X of>to the X of, on the X side of,
		to the X side of, at the X side of>on the X side of, X side of>on the X side of, on the X hand side of>on the X-hand side of,
		on the X-hand side of, to the far X of, on the far X of, on the far X side of, to the immediate X of`, "X", side)
}

// prepositions maps every wording, with and without its articles, to its preposition.
var prepositions, longestWording = indexWordings()

func indexWordings() (index map[string]Preposition, longest int) {
	index = map[string]Preposition{}
	for relation, list := range wordings {
		for entry := range strings.SplitSeq(list, ",") {
			read, write, corrected := strings.Cut(strings.TrimSpace(entry), ">")
			if !corrected {
				write = read
			}
			index[read] = Preposition{relation, write}
			if bare := strings.ReplaceAll(read, " the ", " "); index[bare].Text == "" {
				index[bare] = index[read]
			}
			longest = max(longest, len(strings.Fields(read)))
		}
	}
	return index, longest
}

// Match returns the longest preposition that words start with, and how many words it takes,
// which is 0 if there is none. So "on the left of" is [Left], never [On].
func Match(words []string) (Preposition, int) {
	for n := min(longestWording, len(words)); n > 0; n-- {
		if p, ok := prepositions[strings.Join(words[:n], " ")]; ok {
			return p, n
		}
	}
	return Preposition{}, 0
}

// AskedRelation returns the relation that a question most likely asks about, or "" if it has none.
// It needs no vocabulary, so it serves for questions that do not parse. A preposition that ends the
// question or stands before "what" wins, else the first one; "on the wall" yields to the next.
func AskedRelation(words []string) Relation {
	var first Relation
	setting := false
	for i := 0; i < len(words); i++ {
		p, n := Match(words[i:])
		if n == 0 {
			continue
		}
		rest := words[i+n:]
		if len(rest) == 0 || rest[0] == "what" || rest[0] == "which" {
			return p.Relation
		}
		if side := bareSide(rest); side != "" && (p.Relation == On || p.Relation == At) {
			p.Relation = side
		}
		if first == "" || setting && p.Relation != In && p.Relation != On && p.Relation != At {
			first = p.Relation
			setting = slices.ContainsFunc(rest[:min(2, len(rest))], isSettingNoun)
		}
		i += n - 1
	}
	return first
}

// bareSide returns the side that words such as "the left" or "the right side" name, if that is all they say.
func bareSide(words []string) Relation {
	text := strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, " "), "the "), " side")
	if side := Relation(text); side == Left || side == Right {
		return side
	}
	return ""
}

func isSettingNoun(word string) bool {
	return word == "wall" || word == "floor" || word == "ground" || word == "corner"
}
