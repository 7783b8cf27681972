package reword

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// Topic says what a question is about, and so which words may stand for which.
type Topic int

// The topics.
const (
	General Topic = iota
	Room          // the objects in a room
)

// topics holds the topics by their names in rules.txt and synonyms.txt.
var topics = map[string]Topic{"general": General, "room": Room}

var (
	// lastSentence splits "Look at the map. Which sea is marked?".
	lastSentence = regexp.MustCompile(`^(.*[a-z]{3}[.?!] )([A-Z].*)$`)
	// instruction splits "What is the mass? Choose the best estimate.".
	instruction = regexp.MustCompile(`^(.*\?)( (?:Choose|Select|Answer|Use|Assume) .*)$`)
	// opening splits "Based on the map, which sea is marked?".
	opening = regexp.MustCompile(`^((?:Based on|Using|According to|In this|In the|If|Compared with) [^,]+), ((?:what|which|how|where|is|are|can|would) .*)$`)
)

// Rules returns rewordings of a question's stem, the best first: other syntax and vocabulary, then the
// question within another sentence. Some may repeat each other. A stem that no rule fits has none.
func Rules(stem string, topic Topic, rng *rand.Rand) []string {
	before, core, after := "", oneLine(stem), ""
	if m := instruction.FindStringSubmatch(core); m != nil {
		core, after = m[1], m[2]
	}
	if m := lastSentence.FindStringSubmatch(core); m != nil && !quotation.MatchString(core) {
		before, core = m[1], m[2]
	}
	out := variants(core, topic, rng)
	if m := opening.FindStringSubmatch(core); m != nil {
		lead, rest := lowerFirst(m[1]), strings.TrimRight(m[2], "?")
		out = slices.Insert(out, 0, rest+", "+lead+"?")
		questions := slices.DeleteFunc(variants(m[2], topic, rng), func(v string) bool {
			return strings.HasPrefix(lead, "if") && !strings.HasSuffix(v, "?") // "If I turned, say ..." is no English
		})
		for i, v := range questions {
			out = slices.Insert(out, i+1, lead+", "+v)
		}
	}
	for i, v := range out {
		out[i] = before + english.Capitalize(v) + after
	}
	return out
}

var spellOut = strings.NewReplacer("What's ", "What is ", "Where's ", "Where is ", "what's ", "what is ", "where's ", "where is ")

// whichAsWhat hides a change that is too slight to count as a rewording.
var whichAsWhat = strings.NewReplacer("which ", "what ", "Which ", "what ")

// variants rewords one sentence.
func variants(text string, topic Topic, rng *rand.Rand) []string {
	if text == "" {
		return nil
	}
	text = spellOut.Replace(text)
	direct, embedded := restructure(strings.TrimRight(lowerFirst(text), "?. "), topic)
	seeded.Shuffle(rng, direct)
	seeded.Shuffle(rng, embedded)
	unchanged := func(v string) bool { return frames(whichAsWhat.Replace(v), whichAsWhat.Replace(text)) }
	direct, embedded = slices.DeleteFunc(direct, unchanged), slices.DeleteFunc(embedded, unchanged)
	own := substitutions(lowerFirst(text), topic, rng)
	var first, later []string
	for i, v := range slices.Concat(direct, embedded) {
		swapped := substitutions(v, topic, rng)
		if i%2 == 1 && len(swapped) > 0 { // every other one changes the vocabulary too
			v, swapped[0] = swapped[0], v
		}
		first, later = append(first, v), append(later, swapped...)
	}
	n := min(1, len(own))
	return slices.DeleteFunc(slices.Concat(own[:n], first, own[n:], later), unchanged)
}

// lowerFirst takes the capital off a first word that has it only for being first.
func lowerFirst(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if lower := strings.ToLower(word); lower != "i" && (isClosedClass(lower) || isVerb(lower) || lower == "based") {
		return lower + text[len(word):]
	}
	return text
}
