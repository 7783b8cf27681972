package claims

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// link returns the longest wording that starts at i and the token after it, which is i if there is none.
func (s sentence) link(i int) (longest wording.Link, next int) {
	next = i
	if s[i].hyphen || i > 0 && s[i-1].hyphen {
		return longest, next
	}
	for _, l := range wording.Links(s.word(i)) {
		j, matched := i, 0
		for ; matched < len(l.Words); j++ {
			if s.word(j) == l.Words[matched] {
				matched++
			} else if s.word(j) != "the" {
				break
			}
		}
		if matched == len(l.Words) && j > next {
			longest, next = l, j
		}
	}
	if next == i+1 {
		longest.Relation = s.afterVerb(i, longest.Relation)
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
