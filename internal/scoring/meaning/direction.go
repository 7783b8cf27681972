package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	sideWords = strings.Fields("left right front ahead behind back")
	sideLeads = english.NewSet("to on in at the my your straight directly")
	sideTails = english.NewSet("of me you us side hand")
	// stressed words follow a "right" that is no side.
	stressed = english.NewSet("next beside by near there here away now way direction answer behind ahead above below under against across at")
	// lesser words come before a side that gives way to any other: "behind you, slightly to the left".
	lesser     = english.NewSet("slightly bit little somewhat turn turning turned facing")
	partBreaks = english.NewSet(", ; : — – and but while whereas so")
)

// A sidePhrase is a side with the words that belong to it, as in "to your left". Its word is tokens[at], of tokens[from:to].
type sidePhrase struct {
	side         relations.Relation
	from, at, to int
}

// sidesIn returns the sides that tokens name. "Right next to", "all right" and "your back to the door" name none.
func sidesIn(tokens []token) (found []sidePhrase) {
	word := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].word
	}
	end := 0
	for i, t := range tokens {
		for part := range strings.SplitSeq(t.word, "-") { // "left-hand", "front-left"
			s := sidePhrase{relationOf(part), i, i, i + 1}
			before, after := word(i-1), word(i+1)
			if !slices.Contains(sides, s.side) ||
				part == "right" && (before == "all" || !possessives[before] && (after == "way" || before != "the" && (stressed[after] || after == "in" && word(i+2) == "front"))) ||
				part == "back" && possessives[before] && (after == "to" || after == "toward" || after == "towards" || after == "is") {
				continue
			}
			for s.from > end && sideLeads[word(s.from-1)] {
				s.from--
			}
			for sideTails[word(s.to)] {
				s.to++
			}
			found, end = append(found, s), s.to
		}
	}
	return found
}

// findSides finds the sides that the question lists as its options, and the classes that it asks them of.
func (q *query) findSides() bool {
	if !strings.Contains(q.text, " or ") {
		return false
	}
	tokens := tokenize(q.text)
	named := sidesIn(tokens)
	for from, to := 0, 0; from < len(named); from = to {
		offered := false
		for to = from + 1; to < len(named); to++ {
			gap := tokens[min(named[to-1].to, named[to].from):named[to].from]
			if len(gap) == 0 || slices.ContainsFunc(gap, func(t token) bool { return t.word != "," && t.word != "or" }) {
				break
			}
			offered = offered || gap[len(gap)-1].word == "or"
		}
		if !offered {
			continue
		}
		q.sides = map[relations.Relation]string{}
		for _, s := range named[from:to] {
			q.sides[s.side] = tokens[s.at].word
		}
		last := tokens[named[to-1].to-1:]
		q.anchored = last[0].word == "of" || len(last) > 1 && determiners[last[1].word]
		for _, word := range sideWords { // "behind" adds nothing to a question that says "back"
			q.given[word] = true
		}
		lead := strings.TrimRight(q.text[:tokens[named[from].from].start], ", ")
		for _, m := range q.lexicon.Find(lead[strings.LastIndexByte(lead, ',')+1:]) {
			q.subjects = append(q.subjects, m.Class)
		}
		return true
	}
	return false
}

// direction reads which of the question's sides a sentence chooses. It passes over those that are denied,
// that place another object, or that are counted from one.
func (q *query) direction(text string) finding {
	tokens, classes := tokenize(text), q.lexicon.Find(text)
	var main, minor []string
	for _, s := range sidesIn(tokens) {
		start := s.from
		for start > 0 && !partBreaks[tokens[start-1].word] && s.from-start < maxPart {
			start--
		}
		part := tokens[start:s.from]
		switch {
		case q.sides[s.side] == "" || slices.ContainsFunc(part, func(t token) bool { return reply.Negates(t.word) || t.word == "than" || t.word == "instead" }):
		case q.ofAnother(text, classes, tokens[start].start, tokens[s.at].start, tokens[s.to-1].end):
		case slices.ContainsFunc(part[max(0, len(part)-1):], func(t token) bool { return lesser[t.word] }):
			minor = append(minor, q.sides[s.side])
		default:
			main = append(main, q.sides[s.side])
		}
	}
	if len(main) == 0 {
		main = minor
	}
	switch main = slices.Compact(main); len(main) {
	case 0:
		return finding{}
	case 1:
		return finding{answer: main[0]}
	}
	return finding{rule: reply.Ambiguous}
}

// maxPart is how many words before a side may say what it is the side of.
const maxPart = 24

// ofAnother reports whether the side in text[at:end], whose clause begins at start, is not the one that was asked for.
func (q *query) ofAnother(text string, classes []scene.Mention, start, at, end int) bool {
	other, asked := false, len(q.subjects) == 0
	for _, m := range classes {
		switch {
		case m.Start >= start && m.End <= at:
			other = true
			asked = asked || slices.ContainsFunc(q.subjects, func(s string) bool { return s == m.Class || q.lexicon.IsA(s, m.Class) || q.lexicon.IsA(m.Class, s) })
		case !q.anchored && m.Start >= end && m.Start-end <= len(" the ") && strings.TrimSpace(text[end:m.Start]) == "the" && !q.names(m.Class):
			return true // "in front of the toilet"
		}
	}
	return other && !asked
}

// Choice reads a reply to a question with options. Where those are the sides that the question lists, a
// sentence that picks no option by its words is read as it would be without them.
func Choice(lexicon *scene.Lexicon, asked, text string, choices []string) (index int, rule string) {
	index, rule = reply.ChoiceTo(asked, text, choices)
	if index >= 0 && !reply.Weak(rule) || index < 0 && rule != reply.Unparsed && rule != reply.Ambiguous || isBare(text) ||
		slices.ContainsFunc(choices, func(c string) bool { return !slices.Contains(sides, relationOf(strings.ToLower(c))) }) ||
		!(&query{lexicon: lexicon, text: asked, given: english.Set{}}).findSides() {
		return index, rule
	}
	found := Answer(lexicon, asked, text)
	if at := slices.IndexFunc(choices, func(c string) bool { return relationOf(strings.ToLower(c)) == relationOf(found.Answer) }); at >= 0 && (index < 0 || reply.Weak(found.Rule)) &&
		(rule != reply.Ambiguous || reply.Weak(found.Rule)) {
		return at, found.Rule
	}
	return index, rule
}
