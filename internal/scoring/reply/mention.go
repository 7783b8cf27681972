package reply

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// signWord keeps the sign of a number in mid-sentence, where Normalize would drop it.
const signWord = "minus"

// describe reads a reply that gives no option outright, by its last conclusion that names one, or else as a whole.
func (o *options) describe(text string) reading {
	if r := o.polar(text); r.rule != "" {
		return r
	}
	sentences := Sentences(text)
	for _, s := range slices.Backward(sentences) {
		if s.Mark != Unmarked && !s.Idle && !(phrases{"second", "third"}).within(strings.Fields(s.Point)) {
			if r := o.mention(s.Point); r.rule != "" {
				return r.as(s.Mark.Rule())
			}
		}
	}
	if Unfinished(sentences) {
		return nothing
	}
	sentences = slices.DeleteFunc(sentences, func(s Sentence) bool { return s.Idle })
	r := o.mention(strings.Join(lists.Map(sentences, func(s Sentence) string { return s.Text }), "\n"))
	if r.rule == ruleAmbiguous {
		return o.restated(sentences)
	}
	return r
}

// restated reads the sentences that take up all of the question, in a reply that speaks of several options.
func (o *options) restated(sentences []Sentence) reading {
	asked := slices.DeleteFunc(topicOf(o.question).words, func(w string) bool {
		return w == "which" || w == "what" || w == "object" || w == "following" || w == "color" || slices.Contains(o.normalized(), w)
	})
	var text []string
	for _, s := range sentences {
		said := content(strings.Fields(Normalize(s.Text)))
		if len(asked) > 0 && !slices.ContainsFunc(asked, func(w string) bool { return !slices.Contains(said, w) }) {
			text = append(text, s.Text)
		}
	}
	if r := o.mention(strings.Join(text, "\n")); r.index >= 0 {
		return r.as(ruleRestated)
	}
	return reading{-1, ruleAmbiguous}
}

// unless takes back a reading where the reply offers another option too: "B. Or maybe C."
func (o *options) unless(r reading, text string) reading {
	if r.index < 0 || r.rule == ruleLetter || r.rule == ruleOption {
		return r
	}
	if o.rivalled(text, r.index) {
		return reading{-1, ruleAmbiguous}
	}
	sentences := Sentences(text[max(strings.LastIndexByte(text, '\n')+1, len(text)-120):])
	if n := len(sentences); n > 0 && sentences[n-1].Wavers() {
		words := strings.Fields(sentences[n-1].Point)
		for i := range words {
			if other := o.line(o.window(strings.Join(words[i:min(i+8, len(words))], " "))); other.index >= 0 && other.index != r.index {
				return reading{-1, ruleAmbiguous}
			}
		}
	}
	return r
}

// mention finds the only option that a text speaks of without denying it.
func (o *options) mention(text string) reading {
	longestFirst := make([]int, len(o.texts))
	for i := range longestFirst {
		longestFirst[i] = i
	}
	normal := o.normalized()
	slices.SortStableFunc(longestFirst, func(a, b int) int { return len(normal[b]) - len(normal[a]) })

	found, t := nothing, topicOf(o.question)
	for _, c := range splitClauses(text) {
		if c.supposed {
			continue
		}
		named, others := o.namedIn(text, c, longestFirst)
		if i := slices.Index(c.words, "than"); i > 0 && slices.Contains(others, "than") && Compares(o.question, c.words[:i]) > 0 {
			c.words = c.words[:i] // "The sofa is larger than the desk" chooses the sofa
			named, others = o.namedIn(text, c, longestFirst)
		}
		if Compares(o.question, others) < 0 {
			continue
		}
		if abstains(others) || t.blind(others) || hedges.within(others) {
			return reading{-1, ruleAbstained}
		}
		if denies(others) {
			continue
		}
		for _, i := range named {
			if found.rule != "" && found.index != i {
				return reading{-1, ruleAmbiguous}
			}
			found = reading{i, ruleMention}
		}
	}
	return found
}

// polar reads the reply as yes or no, where the options are those two or true and false.
func (o *options) polar(text string) reading {
	normal := o.normalized()
	if len(normal) != 2 || polarity(normal[0]) == "" || polarity(normal[1]) == "" {
		return nothing
	}
	answer, rule := YesNoTo(o.question, text, nil)
	if answer == "" && rule == ruleUnparsed {
		return nothing
	}
	return reading{only(normal, func(t string) bool { return polarity(t) == answer }).index, rule}
}

// namedIn returns the options that a clause names, by a marked letter or by text, and its other
// words. An option inside a longer one does not count.
func (o *options) namedIn(text string, c clause, longestFirst []int) (named []int, others []string) {
	var words []string
	for n, w := range c.words {
		end := c.ends[n]
		if len(w) == 1 && 'a' <= w[0] && int(w[0]-'a') < len(o.texts) {
			capital := text[end-1] < 'a'
			marked := strings.HasPrefix(text[end:], ")") || strings.HasPrefix(text[end:], "**")
			if marked || capital && (phrases{"option", "choice", "letter"}).ends(c.words[:n]) {
				named = append(named, int(w[0]-'a'))
			}
		}
		if before := text[:max(0, end-len(w))]; isDigits(w[:1]) && (before == "-" || strings.HasSuffix(before, " -")) {
			w = signWord + w
		}
		// "The one on the left" counts nothing.
		if w != "one" || !(phrases{"the", "this", "that", "which", "only", "right", "correct"}).ends(c.words[:n]) {
			words = append(words, w)
		}
	}
	rest := " " + Normalize(strings.Join(words, " ")) + " "
	normal := o.normalized()
	for _, i := range longestFirst {
		name := strings.Replace(normal[i], "-", signWord, 1)
		vague := name == "" || len(name) == 1 && name[0] > '9' || slices.Contains(negators, name)
		if vague || !strings.Contains(rest, " "+name+" ") {
			continue
		}
		for j := range normal {
			if normal[j] == normal[i] {
				named = append(named, j)
			}
		}
		rest = replaceWords(rest, name, "_")
	}
	return named, strings.Fields(rest)
}
