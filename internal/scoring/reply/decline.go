package reply

import (
	"slices"
	"strings"
)

var (
	// inabilities say that the model cannot or will not look at all.
	inabilities = phrases{
		"as an ai", "language model", "text-based", "text-only", "please upload", "please provide", "please share", "please attach", "please describe",
		"you upload", "you provide", "you share", "you describe", "must decline", "have to decline", "i refuse",
	}
	// services are refused when a negation comes before them.
	services = phrases{"help", "assist", "comply", "fulfill", "fulfil", "ability", "capability", "capable", "access", "attached", "uploaded", "your message", "eyes"}
	media    = phrases{"image", "images", "picture", "pictures", "photo", "photos", "scan", "scene", "video", "room", "description", "visual", "point cloud", "surroundings"}
)

// abstains reports whether words decline to answer.
func abstains(words []string) bool {
	n := refusals.after(words)
	if n > 1 && words[n-2] == "the" { // "I can see the image" declines nothing
		return negators.within(words)
	}
	if n < 0 {
		n = negators.after(words)
		return n >= 0 && (phrases{"determine", "verify", "confirm", "tell", "know", "sure", "certain", "answer"}).within(words[n:min(n+3, len(words))]) &&
			words[n-1] != "no"
	}
	return true
}

func isDoubt(word string) bool {
	return slices.Contains(phrases{"know", "sure", "certain", "say", "determine", "determined", "confirm", "verify", "hard", "difficult", "impossible", "possible",
		"unable", "able", "unclear", "unsure", "uncertain", "enough", "information", "way", "wrong", "certainty"}, word) || slices.Contains(hedges, word)
}

// blind reports whether words say that the model has no scene to look at, or will not look. "I see no picture"
// does so unless a picture was asked about, and "I see no lamp in the picture" does not.
func (t topic) blind(words []string) bool {
	n := max(negators.after(words), (phrases{"unable"}).after(words))
	if n < 0 {
		return inabilities.within(words)
	}
	rest := words[n:]
	if services.within(rest) {
		return true
	}
	m := media.after(rest)
	if m < 0 || locates(rest[:m]) || (phrases{"of", "from", "within", "inside"}).within(rest[:m]) {
		return false
	}
	named := content(rest[:m])
	asked, _ := span(rest[m-1:m], t.thing[:min(1, len(t.thing))])
	return asked < 0 && len(named) <= 2 && !slices.ContainsFunc(named, func(w string) bool { return slices.Contains(t.words, w) })
}

// Declines reports whether a sentence refuses to answer a question or says that it cannot be answered.
func Declines(question, sentence string) bool {
	var t topic
	return slices.ContainsFunc(splitClauses(sentence), func(c clause) bool {
		if t.words == nil && media.within(c.words) { // only then does the question matter
			t = topicOf(question)
		}
		return abstains(c.words) || t.blind(c.words)
	})
}

// Hedges reports whether a sentence offers its answer as a mere possibility.
func Hedges(sentence string) bool {
	main, _, _ := strings.Cut(sentence, ", which")
	return slices.ContainsFunc(splitClauses(main), func(c clause) bool { return c.words[0] != "because" && hedges.within(c.words) })
}

// Generalizes reports whether a sentence says what is usual, and not what is in this room, though the question does not ask that.
func Generalizes(question, sentence string) bool {
	clauses := splitClauses(sentence)
	if len(clauses) == 0 {
		return false
	}
	main := clauses[0].words
	end := generalities.after(main)
	return end >= 0 && !generalities.within(strings.Fields(Normalize(question))) && !(phrases{"which", "that", "used"}).within(main[:min(end+1, len(main))])
}

// Negates reports whether a lower-case word, without its apostrophe, negates.
func Negates(word string) bool { return slices.Contains(negators, word) }
