package reword

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	determiners  = english.NewSet("the a an any this these those each every another some my your its their both all no")
	auxiliaries  = english.NewSet("is are was were am be been being do does did can could would should will may might must has have had")
	prepositions = english.NewSet(`of in on at to by for from with without about into onto through as than among within inside
		under underneath beneath below above over behind beside besides between near next against across around atop
		toward towards along alongside opposite up down off out during after before upon outside like`)
	functionWords = english.NewSet(`what which where when why how who whose whether that if and or but so there here it i me you we
		they them he she not never many much more most less least fewer only just also please best better close adjacent away
		well then now again too very exactly total whereabouts able possible true present visible`)
	verbs = english.NewSet(`see seen find found tell say name identify give state describe select choose pick determine decide
		indicate show shown know want need go walk move turn head use sit sat stand lie lay rest hang hung contain hold include
		make made take get look appear exist happen notice spot count match suggest mean support complete finish fill supply
		answer consider respond kept put set come belong call occupy surround feature depict represent lead`)
	// generic nouns can come and go without changing what is asked.
	generic = english.NewSet(`object item thing one room scene space area side hand number amount count quantity kind type sort name
		location position place spot part top option choice following question answer reply order direction way blank gap`)
)

// canonical maps a word to the first of the words that mean the same.
var canonical = english.Synonyms(`color colour hue colored coloured, shape shaped, gray grey, large big, small little, middle center centre,
	picture image, text passage, larger bigger, largest biggest, rectangular rectangle, round circular`)

// comparisons maps the words that order things, other than by a spatial relation, to one name for each.
var comparisons = english.Synonyms(`closer nearer, farther further, outside, north northernmost, south southernmost,
	east easternmost, west westernmost, more, most, less fewer, least fewest, higher, lower, highest, lowest, than, before, after`)

// directionOf returns one name for the direction or comparison that a word gives, or "". "On" and "in" have
// too many other uses to give one alone.
func directionOf(word string) string {
	if r := wording.Cue(word); r != "" && r != relations.On && r != relations.Inside {
		return string(r)
	}
	return comparisons[word]
}

var ordinals = english.NewSet("first second third fourth fifth sixth seventh eighth ninth tenth half twice hundred thousand")

func isClosedClass(word string) bool {
	return determiners[word] || auxiliaries[word] || prepositions[word] || functionWords[word]
}

// isParticiple tells by its form whether a word is like "painted" or "facing".
func isParticiple(word string) bool {
	if nounsLikeParticiples[word] {
		return false
	}
	return len(word) > 4 && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")) || irregularParticiples[word]
}

var (
	nounsLikeParticiples = english.NewSet(`ceiling painting building clothing railing thing string drawing offspring
		greeting closing opening speed something anything bedding shelving`)
	irregularParticiples = english.NewSet("seen found kept hung put made shown used held built hidden stuck laid sat")
)

func isVerb(word string) bool {
	return verbs[word] || verbs[strings.TrimSuffix(word, "s")] || verbs[strings.TrimSuffix(word, "es")] || isParticiple(word)
}

// A token is a lower-case word, the name of a class, or a punctuation mark.
type token struct {
	text      string
	class     bool // an object class of the lexicon
	noun      bool // a noun, or a word that describes one
	possessor bool
}

var (
	tokenPattern = regexp.MustCompile(`\d+(?:[.,/]\d+)*|\pL+(?:'\pL+)*|[,.;:?!]`)
	contractions = strings.NewReplacer("’", "'", "can't", "can not", "Can't", "Can not", "cannot", "can not", "won't", "will not",
		"n't", " not", "hat's", "hat is", "here's", "here is", "I'm", "I am")
)

// tokenize splits text and marks its nouns. Without a tagger, a noun is a class of the lexicon, a name
// with a capital, or a word that is no known verb, in a run that a determiner or a preposition opens.
func tokenize(lexicon *scene.Lexicon, text string) []token {
	text = contractions.Replace(text)
	mentions := lexicon.Find(text)
	places := tokenPattern.FindAllStringIndex(text, -1)
	tokens := make([]token, 0, len(places))
	inPhrase, done, previous := false, 0, "."
	for _, at := range places {
		if at[0] < done {
			continue
		}
		for len(mentions) > 0 && mentions[0].Start < at[0] {
			mentions = mentions[1:]
		}
		written := text[at[0]:at[1]]
		word, possessor := strings.CutSuffix(strings.ToLower(written), "'s")
		t := token{text: word, possessor: possessor}
		_, isNumber := english.ParseNumber(word)
		switch named := len(mentions) > 0 && mentions[0].Start == at[0]; {
		case named && (mentions[0].End > at[1] || determiners[previous] || !isClosedClass(word) && !isVerb(word)):
			t.text, t.class, t.noun, done, inPhrase = mentions[0].Class, true, true, mentions[0].End, true
		case strings.ContainsAny(word, ",.;:?!") && len(word) == 1:
			inPhrase = false
		case isClosedClass(word):
			inPhrase = determiners[word] || prepositions[word] || opensPhrase[word]
		case isNumber || directionOf(word) != "" || word[0] <= '9':
		default:
			capital := written != strings.ToLower(written) && strings.Trim(previous, ".?!:") != ""
			t.noun = capital || inPhrase && !strings.HasSuffix(word, "ly") && (!isVerb(word) || determiners[previous])
		}
		if usual := canonical[english.Singular(word)]; !t.class && usual != "" {
			t.text, t.noun = usual, true
		}
		tokens, previous = append(tokens, t), word
	}
	return tokens
}

var opensPhrase = english.NewSet("what which many or and is are more fewer")
