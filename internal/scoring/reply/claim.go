package reply

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

var (
	presence = phrases{
		"there is", "there are", "theres", "there appears", "there seems", "see", "contains", "contain", "includes", "include", "including", "features", "shows",
		"has", "have", "present", "visible", "seen", "found", "find", "spot", "spotted", "notice", "exists", "filled with", "furnished with", "equipped with",
	}
	// generalities speak of what rooms are like, or what was thought, and not of this room.
	generalities = phrases{"typically", "usually", "often", "typical", "commonly", "generally", "expect", "thought", "at first", "initially"}
	verbs        = english.NewSet(`is are was were am be isnt arent wasnt has have had hasnt havent does do doesnt dont did didnt can cant cannot could couldnt
		will would should must might may its theres thats theyre youre youll im id see sees stands stand sits sit lies lie hangs hang rests looks appears appear
		seems seem contains shows includes features makes count counted found faces holds`)
)

// IsVerb reports whether a lower-case word is one of the verbs by which a sentence is told from a bare answer.
func IsVerb(word string) bool { return verbs[word] }

// hasVerb passes over the "can" of "trash can".
func hasVerb(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return verbs[w] && w != "can" })
}

// describe reads a reply without a verdict by what it says of the topic. Its last conclusion decides;
// without one, all that it says must agree.
func (t topic) describe(sentences []Sentence) (answer, rule string) {
	blind, settled, correcting := false, false, false
	for _, s := range sentences {
		correcting = correcting || s.Mark == Corrected
		var frame []string // the subject and verb that the items of a list share
		for _, c := range splitClauses(s.Text) {
			switch {
			case t.blind(c.words):
				blind, answer, rule = true, "", ruleAbstained
				continue
			case s.Idle || c.supposed && !abstains(c.words):
				continue
			case abstains(c.words) || hedges.within(c.words):
				if rule == "" || t.concerns(slices.DeleteFunc(slices.Clone(c.words), isDoubt)) {
					answer, rule, settled = "", ruleAbstained, false
				}
				continue
			}
			for _, words := range statements(c.words) {
				words, frame = inFrame(words, frame)
				said, how := t.claim(words)
				switch {
				case said == "" || blind:
				case s.Mark != Unmarked:
					answer, rule, settled = said, s.Mark.Rule(), true
				case said == answer || settled && !correcting:
				case answer != "" && correcting:
					answer, rule = said, ruleCorrected
				case answer != "" || rule == ruleAmbiguous:
					answer, rule = "", ruleAmbiguous
				default:
					answer, rule = said, how
				}
			}
		}
	}
	if Weak(rule) && Unfinished(sentences) {
		return "", ruleUnparsed
	}
	return answer, cmp.Or(rule, ruleUnparsed)
}

// statements cuts a clause where a negation's reach ends or begins: "a desk and no lamp", "a lamp that is not on".
func statements(words []string) (parts [][]string) {
	from := 0
	for i := 1; i < len(words)-1; i++ {
		next := words[i+1]
		joins := words[i] == "and" && (slices.Contains(negators, next) || slices.Contains(subjects, next) && hasVerb(words[i:]) && hasVerb(words[from:i]))
		qualifies := (phrases{"that", "which", "with", "where"}).ends(words[:i+1]) && negators.within(words[i:]) && len(content(words[from:i])) > 0 &&
			!(phrases{"conclude", "means", "say", "confirm"}).ends(words[:i])
		if joins || qualifies || (phrases{"although", "though", "while", "whereas", "without", "only", "just", "except"}).ends(words[:i+1]) && len(content(words[from:i])) > 0 {
			parts, from = append(parts, words[from:i]), i
		}
	}
	return append(parts, words[from:])
}

// inFrame completes an item of a list with the opening of the list's first clause, and returns the opening for the next item.
func inFrame(words, frame []string) (whole, next []string) {
	switch {
	case words[0] == "without":
		return slices.Concat([]string{"no"}, words[1:]), nil
	case (phrases{"only", "just", "except"}).opening(words) > 0 && !hasVerb(words):
		return slices.Concat([]string{"there", "is"}, words), nil
	case hasVerb(words):
		if n := presence.after(words); n >= 0 {
			if n < len(words) && slices.Contains(negators, words[n]) {
				n++
			}
			return words, words[:n]
		}
		return words, nil
	case negators.within(words) || len(content(words)) == 0:
		return words, frame
	case words[0] == "but" && negators.within(frame):
		return words, nil
	}
	return slices.Concat(frame, words), frame
}

// claim returns the answer that one statement gives to the question, if any, and the rule.
func (t topic) claim(words []string) (answer, rule string) {
	negated := negators.within(words) || (phrases{"zero", "0", "lacks", "missing"}).within(words)
	words = slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == "lacks" || w == "missing" })
	if len(words) == 0 || generalities.within(words) {
		return "", ""
	}
	from, to := span(words, t.words)
	switch {
	case len(content(words)) == 0 || len(t.words) == 0:
		return t.elliptical(words, negated)
	case !t.existence:
		if from < 0 && (phrases{"it", "its", "they"}).opening(words) > 0 && len(t.words) > 1 { // "It is not open"
			from, _ = span(words, t.words[1:])
		}
		if from >= 0 && hasVerb(words) && !slices.Contains(words, "or") {
			return map[bool]string{false: "yes", true: "no"}[negated], ruleRestated
		}
	case negated:
		if at, _ := span(words, t.words[len(t.thing):]); at >= 0 && len(content(words[:at])) == 0 && (phrases{"it", "its", "they"}).within(words[:at]) {
			return "no", ruleNegation // "There is a lamp, but it is not near the desk"
		}
		if from < 0 {
			from, to = span(words, t.thing) // where there is no lamp, there is none on the desk
		}
		if from >= 0 && deniesAll(words, from, to) {
			return "no", ruleNegation
		}
	case from >= 0 && (presence.within(words) || hasVerb(words) && (len(t.words) > len(t.thing) || locates(words[to:]) || from > 1 && locates(words[:from]))):
		return "yes", rulePresence
	}
	return "", ""
}

// elliptical reads a statement that names nothing: "There isn't one", "It is".
func (t topic) elliptical(words []string, negated bool) (answer, rule string) {
	if negated && (len(words) > 1 || words[0] == "none") {
		return "no", ruleNegation
	}
	if !negated && (presence.within(words) && len(words) > 2 && (len(t.words) == 0 || (phrases{"one", "some", "it"}).within(words)) ||
		len(words) == 2 && (phrases{"it is", "it does", "they are", "there is", "there are"}).ends(words)) {
		return "yes", rulePresence
	}
	return "", ""
}

func locates(words []string) bool {
	return places.within(words) || (phrases{"in", "at", "by", "against", "there", "here"}).within(words)
}

// deniesAll reports whether a negated statement denies words[from:to] outright, and not only in one place or of one kind.
func deniesAll(words []string, from, to int) bool {
	n := negators.after(words[:from])
	if n < 0 { // "The lamp is not in the room", but not "The lamp is not red"
		return len(content(words[to:])) == 0 || (phrases{"not mentioned", "not listed", "not among", "not included", "not part"}).within(words[to:])
	}
	between := words[n:from]
	if places.within(words[to:]) || places.within(between) || (phrases{"by", "other", "second", "more"}).within(words[n:]) && !slices.Contains(words[to:], "or") {
		return false
	}
	extra := slices.DeleteFunc(content(between), func(w string) bool {
		return (phrases{"mention", "mentioned", "list", "identify", "locate", "single", "indication", "trace", "object", "anything", "resembling", "look"}).ends([]string{w})
	})
	return len(extra) == 0 || (phrases{"or", "nor"}).within(between)
}
