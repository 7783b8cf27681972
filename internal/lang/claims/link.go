package claims

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A link is a wording that puts a subject in relation to the noun after it.
type link struct {
	words    []string
	relation relations.Relation // empty where the wording says nothing that can be checked
	inverse  bool               // the noun after it is the subject, as in "surrounded by chairs"
}

// links holds the wordings by their first word. They are matched with every "the" left out.
var links = func() map[string][]link {
	all := map[string][]link{}
	add := func(l link, wordings string) {
		for wording := range strings.SplitSeq(wordings, ",") {
			l.words = strings.Fields(wording)
			all[l.words[0]] = append(all[l.words[0]], l)
		}
	}
	add(link{relation: relations.On}, "on, upon, onto, atop, on top of, covers, covering, adorn, adorns, adorning")
	add(link{relation: relations.Above}, "above, over")
	add(link{relation: relations.Under}, "under, below, beneath, underneath")
	add(link{relation: relations.Inside}, "in, inside, inside of, within")
	add(link{relation: relations.Contains}, "contains, contain, containing")
	add(link{relation: relations.Attached}, `attached to, mounted to, fixed to, affixed to, pinned to, built into,
		set into`)
	add(link{relation: relations.Near}, `near, near to, next to, beside, by, close to, closer to, closest to, nearest to,
		adjacent to, against, along, alongside, around, at, surrounding, surround, surrounds, flanking, flank,
		on either side of, on each side of, on both sides of, on one side of, on side of, to side of, at foot of,
		at end of, at head of, in proximity to, in close proximity to, in vicinity of, not far from`)
	add(link{relation: relations.Between}, "between, in between")
	add(link{relation: relations.Left}, "left of, to left of, on left of, on left side of, to left side of, on left hand side of")
	add(link{relation: relations.Right}, "right of, to right of, on right of, on right side of, to right side of, on right hand side of")
	add(link{relation: relations.Front}, "in front of")
	add(link{relation: relations.Behind}, "behind, in back of")
	add(link{}, `opposite, opposite to, across from, across, facing, faces, towards, toward, from, away from, far from,
		throughout, through, into, to, of, than, for, like`)
	add(link{relation: relations.Near, inverse: true}, "surrounded by, surrounded with, flanked by, accompanied by")
	add(link{relation: relations.On, inverse: true}, `topped with, covered with, covered by, covered in, holds, hold,
		holding, supports, supporting, adorned with, decorated with`)
	add(link{relation: relations.Inside, inverse: true}, "filled with, stocked with, full of")
	return all
}()

// link returns the longest wording that starts at i and the token after it, which is i if there is none.
func (s sentence) link(i int) (longest link, next int) {
	next = i
	if s[i].hyphen || i > 0 && s[i-1].hyphen {
		return longest, next
	}
	for _, l := range links[s.word(i)] {
		j, matched := i, 0
		for ; matched < len(l.words); j++ {
			if s.word(j) == l.words[matched] {
				matched++
			} else if s.word(j) != "the" {
				break
			}
		}
		if matched == len(l.words) && j > next {
			longest, next = l, j
		}
	}
	if next == i+1 {
		longest.relation = s.afterVerb(i, longest.relation)
	}
	return longest, next
}

var placing = english.NewSet("placed positioned located situated")

// afterVerb returns what the preposition at i means after the verb before it.
func (s sentence) afterVerb(i int, plain relations.Relation) relations.Relation {
	verb := s.word(i - 1)
	if strings.HasSuffix(verb, "ly") {
		verb = s.word(i - 2)
	}
	switch w := s.word(i); {
	case hanging[verb] && (w == "on" || w == "from"):
		return relations.Attached
	case draping[verb] && (w == "over" || w == "across"):
		return relations.On
	case w == "by" && strings.HasSuffix(verb, "ed") && !placing[verb] && verb != "bed":
		return ""
	}
	return plain
}

// isEstimate reports whether the preposition at i only qualifies a number: "at least three", "around ten".
func (s sentence) isEstimate(i int) bool {
	before, after := s.word(i-1), s.word(i+1)
	return after == "least" || after == "most" || isNumber(after) && (before == "has" || copulas[before] && s.word(i-2) == "there")
}

func (s sentence) isReciprocal(i int) bool {
	return s.word(i) == "each" && s.word(i+1) == "other" || s.word(i) == "one" && s.word(i+1) == "another"
}

func (s sentence) isSideBySide(i int) bool {
	return s.word(i) == "side" && s.word(i+1) == "by" && s.word(i+2) == "side"
}

func (s sentence) isItsSide(i int) bool {
	return (s.word(i) == "to" || s.word(i) == "on") && s.word(i+1) == "its" && (s.word(i+2) == "left" || s.word(i+2) == "right")
}
