package question

import (
	_ "embed"
	"maps"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

//go:embed words.txt
var wordTable string

var wordLists = maps.Collect(lists.Outline(wordTable))

func wordList(name string) english.Set { return english.NewSet(strings.Join(wordLists[name], " ")) }

var (
	// words.txt says what each of these lists holds.
	supports   = wordList("supports")
	fixtures   = wordList("fixtures")
	floorBound = wordList("floorBound")
	faces      = wordList("faces")
	places     = wordList("places")
	parts      = wordList("parts")
	things     = wordList("things")
	qualifiers = wordList("qualifiers")
	adjectives = wordList("adjectives")
	selectors  = wordList("selectors")

	determiners = english.NewSet("the a an another each both either some no this these")
	adverbs     = english.NewSet("directly immediately just right slightly")

	// neutralVerbs say only that something is somewhere; postures also say how.
	neutralVerbs = english.NewSet("located placed positioned situated found seen kept visible present")
	postures     = english.NewSet(`sitting standing hanging lying laying resting leaning hung hanged mounted set stored
		installed attached affixed fixed tucked pushed stacked draped put`)
	// finiteVerbs maps a verb's base form to its participle.
	finiteVerbs = map[string]string{
		"sit": "sitting", "set": "sitting", "stand": "standing", "hang": "hanging",
		"lie": "lying", "lay": "lying", "rest": "resting",
	}
)

func isNoun(word string) bool {
	word = english.Singular(word)
	return supports[word] || fixtures[word] || places[word] || parts[word] || things[word]
}

func isAdjective(word string) bool {
	return adjectives[word] || vocab.Lenient.Name(vocab.Color, word) != ""
}

func isModifier(word string) bool {
	_, number := english.ParseNumber(word)
	return number || isAdjective(word) || selectors[word] ||
		strings.HasSuffix(word, "-shaped") || strings.HasSuffix(word, "-colored")
}
