package reword

import (
	"math/rand/v2"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// A synonym replaces the words that a pattern matches by any of some others.
type synonym struct {
	pattern
	others []string
}

// synonyms reads lines of "pattern => other | other". In a pattern, DET is a determiner or "me".
func synonyms(list string) []synonym {
	var all []synonym
	for line := range strings.Lines(strings.TrimSpace(list)) {
		expr, others, _ := strings.Cut(strings.TrimSpace(line), " => ")
		expr = strings.ReplaceAll(expr, "DET", "(the|an?|my|me|another|what|two)")
		all = append(all, synonym{newPattern(`\b` + expr + `\b`), strings.Split(others, " | ")})
	}
	return all
}

var generalSynonyms = synonyms(`
	(what|which) type of => $1 kind of | $1 sort of
	(what|which) kind of => $1 type of | $1 sort of
	farthest => furthest
	furthest => farthest
	^based on (th\w+) => according to $1 | going by $1
	is highlighted => is marked
	is used in (this|the) => appears in $1 | is found in $1
	would you find => would you see | would you come across
	(contains|has) a vague => includes a vague
	the following (statement|trait|sentence|text) => this $1
	which of the following (\w+s) (is|has) => which of these $1 $2
	which of these (\w+s) (is|has|contains) => which of the following $1 $2
	^how long does it take to => how much time does it take to | how long is needed to | how much time is needed to
	^would you find (the word \w+) on => would $1 appear on | would $1 be found on | does $1 belong on | would $1 be listed on`)

var roomSynonyms = append(synonyms(`
	next to DET => beside $1 | adjacent to $1
	(?:beside|adjacent to) DET => next to $1
	(is|are) near DET => $1 close to $2
	(is|are) close to DET => $1 near $2
	(?:under|below) DET => beneath $1 | underneath $1
	(?:beneath|underneath) DET => under $1
	on top of DET => atop $1
	closest to => nearest to
	nearest to => closest to
	closer to => nearer to
	nearer to => closer to
	(is|are) to the (left|right) of => $1 to the $2-hand side of
	(is|are) (left|right) of => $1 to the $2 of
	(the|my) (left|right) side => $1 $2-hand side
	on my (left|right) => to my $1
	to my (left|right) => on my $1
	the middle of => the center of
	the center of => the middle of
	in the room => in this room
	in this room => in the room
	(is|are) located => $1 situated | $1 positioned
	the amount of (\w+s) => the number of $1
	couch => sofa
	sofa => couch
	trash (can|bin)(s?) => garbage $1$2
	garbage (can|bin)(s?) => trash $1$2
	the refrigerator => the fridge
	the (?:tv|TV) (is|on|in) => the television $1
	(what|which) object => $1 item
	(what|which) item => $1 object
	bigger => larger
	larger => bigger
	if I want to => if I wish to | in order to`), generalSynonyms[:4]...)

// substitutions returns the text with one word or phrase replaced, in every way that there is.
func substitutions(text string, topic Topic, rng *rand.Rand) []string {
	list := generalSynonyms
	if topic == Room {
		list = roomSynonyms
	}
	var out []string
	for _, s := range list {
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
