// Package wording holds the words for spatial relations: the one table by which questions, replies and
// descriptions are read, and the forms in which a relation is written.
package wording

import (
	"cmp"
	"strings"

	"github.com/sceneprobe/sceneprobe/relations"
)

// The relations that people put into words, but that a graph has no rule of its own for.
const (
	Below    relations.Relation = "below" // lower than the anchor, which need not cover it
	Far      relations.Relation = "far"
	At       relations.Relation = "at"
	Around   relations.Relation = "around"
	Across   relations.Relation = "across"
	Facing   relations.Relation = "facing"
	Touching relations.Relation = "touching"
)

// An entry holds wordings of one meaning. Commas set them apart, and "a>b" is read as a and written as b.
type entry struct {
	means   relations.Relation // in a question
	claims  relations.Relation // in a description; empty if it says nothing that can be checked
	inverse bool               // the claim is made of the noun after it, as in "surrounded by chairs"

	common string // read everywhere, and plain enough for a question to be reworded around them
	rarer  string // read in questions and in descriptions
	asked  string // read in questions only: slips, and what means something else in running text
	told   string // read in descriptions only
}

var table = []entry{
	side(relations.Left),
	side(relations.Right),
	{means: relations.Front, claims: relations.Front, common: "in front of", asked: "in the front of, infront of>in front of"},
	{means: relations.Behind, claims: relations.Behind, common: "behind", rarer: "in back of>behind"},
	{means: relations.Above, claims: relations.Above, common: "above, over", asked: "up above>above"},
	{means: Below, claims: relations.Under, common: "below, beneath"},
	{means: relations.Under, claims: relations.Under, common: "under, underneath"},
	{means: relations.On, claims: relations.On, common: "on top of, on, atop", rarer: "on the top of>on top of, upon>on",
		told: "onto, covers, covering, adorn, adorns, adorning"},
	{means: relations.Inside, claims: relations.Inside, common: "in, inside", rarer: "inside of>inside, within"},
	{means: relations.Between, claims: relations.Between, common: "between", rarer: "in between"},
	{means: relations.Near, claims: relations.Near, common: "next to, close to, adjacent to, beside, near, by",
		rarer: "near to>near, alongside, along", asked: "besides>beside",
		told: `closer to, flanking, flank, on either side of, on each side of, on both sides of, on one side of, on side of,
			to side of, at foot of, at end of, at head of, in proximity to, in close proximity to, in vicinity of, not far from`},
	{means: relations.Closest, claims: relations.Near, rarer: "closest to, nearest to",
		asked: "nearest, the closest to>closest to, the nearest to>nearest to"},
	{means: relations.Farthest, asked: `farthest from, furthest from, farthest away from, furthest away from,
		the farthest from>farthest from, the furthest from>furthest from`},
	{means: Far, rarer: "far from, away from", asked: "far away from"},
	{means: At, claims: relations.Near, common: "at"},
	{means: Around, claims: relations.Near, common: "around", rarer: "surrounding", told: "surround, surrounds"},
	{means: Around, claims: relations.Near, inverse: true, rarer: "surrounded by", told: "surrounded with, flanked by, accompanied by"},
	{means: Across, common: "across from", rarer: "opposite, opposite to>opposite", asked: "opposite of>opposite, across the room from", told: "across"},
	{means: Facing, rarer: "facing", asked: "facing toward, facing towards, facing away from", told: "faces, toward, towards"},
	{means: Touching, claims: relations.Near, common: "against", asked: "up against, touching, leaning against, leaning on"},
	{means: Touching, claims: relations.Attached, rarer: "attached to, affixed to, fixed to, mounted to",
		asked: "connected to, hanging from", told: "pinned to, built into, set into"},
	{claims: relations.Contains, told: "contains, contain, containing"},
	{claims: relations.Inside, inverse: true, told: "filled with, stocked with, full of"},
	{claims: relations.On, inverse: true, told: `topped with, covered with, covered by, covered in, holds, hold, holding,
		supports, supporting, adorned with, decorated with`},
	{told: "from, throughout, through, into, to, of, than, for, like"},
}

func side(r relations.Relation) entry {
	of := strings.NewReplacer("X", string(r)).Replace
	return entry{
		means: r, claims: r,
		common: of("X of, to the X of, on the X of, on the X side of, to the X side of"),
		rarer:  of("on the X hand side of>on the X-hand side of"),
		asked: of(`X to>to the X of, at the X of>to the X of, at the X side of>on the X side of, X side of>on the X side of,
			on the X-hand side of, to the far X of, on the far X of, on the far X side of, to the immediate X of`),
	}
}

// cues are the single words that show which relation a text is about, whatever its grammar.
var cues = map[relations.Relation]string{
	relations.Left: "left", relations.Right: "right", relations.Front: "front ahead", relations.Behind: "behind",
	relations.Above: "above over", relations.Under: "under underneath beneath below",
	relations.On: "on atop upon", relations.Inside: "in inside within", relations.Between: "between",
	relations.Near:    "near next beside besides adjacent close alongside nearby",
	relations.Closest: "closest nearest", relations.Farthest: "farthest furthest",
	Far: "far", Around: "around surrounding surround", Across: "across opposite", Touching: "against",
}

// written holds the forms of the relations whose names cannot stand between "is" and a noun, or seldom do.
var written = map[relations.Relation]struct{ brief, spoken string }{
	relations.Left:     {"left of", "to the left of"},
	relations.Right:    {"right of", "to the right of"},
	relations.Front:    {"in front of", "in front of"},
	relations.Inside:   {"inside", "in"},
	relations.Near:     {"near", "next to"},
	relations.Attached: {"attached to", "attached to"},
	relations.Closest:  {"closest to", "closest to"},
	relations.Farthest: {"farthest from", "farthest from"},
	Far:                {"far from", "far from"},
	Across:             {"opposite", "across from"},
}

// Brief returns a relation's preposition as a list of facts has it: "left of", "near".
func Brief(r relations.Relation) string { return cmp.Or(written[r].brief, string(r)) }

// Spoken returns a relation's preposition as a person would ask it: "to the left of", "next to".
func Spoken(r relations.Relation) string { return cmp.Or(written[r].spoken, string(r)) }

// Predicate returns what stands between a subject and its anchor: "is left of", "supports".
func Predicate(r relations.Relation) string {
	if r == relations.Supports || r == relations.Contains {
		return string(r)
	}
	return "is " + Brief(r)
}
