package question

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// AskedRelation returns the relation that a question most likely asks about, or "" if it has none.
// It needs no vocabulary, so it serves for questions that do not parse. A preposition that ends the
// question or stands before "what" wins, else the first one; "on the wall" yields to the next.
func AskedRelation(words []string) relations.Relation {
	var first relations.Relation
	setting := false
	for i := 0; i < len(words); i++ {
		p, n := wording.Match(words[i:])
		if n == 0 {
			continue
		}
		rest := words[i+n:]
		if len(rest) == 0 || rest[0] == "what" || rest[0] == "which" {
			return p.Relation
		}
		if side := bareSide(rest); side != "" && (p.Relation == relations.On || p.Relation == wording.At) {
			p.Relation = side
		}
		if first == "" || setting && p.Relation != relations.Inside && p.Relation != relations.On && p.Relation != wording.At {
			first = p.Relation
			setting = slices.ContainsFunc(rest[:min(2, len(rest))], isSettingNoun)
		}
		i += n - 1
	}
	return first
}

// bareSide returns the side that words such as "the left" or "the right side" name, if that is all they say.
func bareSide(words []string) relations.Relation {
	text := strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, " "), "the "), " side")
	if side := relations.Relation(text); side == relations.Left || side == relations.Right {
		return side
	}
	return ""
}

func isSettingNoun(word string) bool {
	return word == "wall" || word == "floor" || word == "ground" || word == "corner"
}
