package reword

import (
	_ "embed"
	"math/rand/v2"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// A synonym replaces the words that a pattern matches by any of some others.
type synonym struct {
	pattern
	others []string
}

//go:embed synonyms.txt
var synonymTable string

var synonyms = func() map[Topic][]synonym {
	all := map[Topic][]synonym{}
	for heading, lines := range lists.Outline(synonymTable) {
		for topic := range strings.FieldsSeq(heading) {
			all[topics[topic]] = append(all[topics[topic]], lists.Map(lines, newSynonym)...)
		}
	}
	return all
}()

func newSynonym(line string) synonym {
	expr, others, _ := strings.Cut(line, " => ")
	expr = strings.ReplaceAll(expr, "DET", "(the|an?|my|me|another|what|two)")
	return synonym{newPattern(`\b` + expr + `\b`), strings.Split(others, " | ")}
}

// substitutions returns the text with one word or phrase replaced, in every way that there is.
func substitutions(text string, topic Topic, rng *rand.Rand) []string {
	var out []string
	for _, s := range synonyms[topic] {
		if !s.matches(text) {
			continue
		}
		for _, other := range s.others {
			out = append(out, s.regexp().ReplaceAllString(text, other))
		}
	}
	seeded.Shuffle(rng, out)
	return out
}
