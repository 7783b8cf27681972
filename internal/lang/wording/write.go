package wording

import (
	"cmp"

	"github.com/sceneprobe/sceneprobe/relations"
)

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
