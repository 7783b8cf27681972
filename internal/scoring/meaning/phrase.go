package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// newPart returns the first phrase of a sentence that the question lacks and that is of the kind asked for.
func (q *query) newPart(text string) finding {
	tokens := tokenize(text)
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.word == "no" }); q.kind != openKind && at >= 0 && at+1 < len(tokens) &&
		q.given[english.Singular(tokens[at+1].word)] && len(q.lexicon.Find(tokens[at+1].word)) > 0 {
		return finding{} // "There is no sofa, but a brown chair" gives no colour of the sofa
	}
	if slices.ContainsFunc(tokens, func(t token) bool { return reply.Negates(t.word) && !q.given[t.word] }) {
		head, rest, found := strings.Cut(strings.NewReplacer(", but ", "\n", ", just ", "\n", ", only ", "\n", ", and ", "\n", " that ", "\n", " with no ", "\nno ").Replace(text), "\n")
		if !found {
			return finding{}
		}
		if f := q.newPart(head); f != (finding{}) {
			return f
		}
		return q.newPart(rest)
	}
	if main, _, _ := strings.Cut(text, " that "); strings.Contains(main, " or ") && !q.given["or"] {
		return finding{rule: reply.Ambiguous}
	}
	if q.kind == placeKind {
		return place(text, tokens)
	}
	wanted := wantedBy[q.kind]
	phrases := q.newPhrases(text, tokens, wanted)
	for _, phrase := range phrases {
		if terms := wanted.find(q.lexicon, phrase); len(terms) == 1 && q.kind == sideKind {
			return listed(strings.TrimSuffix(phrase, " side"))
		} else if len(terms) > 0 {
			return listed(phrase)
		}
	}
	if shared, _ := q.overlap(text); len(phrases) == 0 || shared == 0 && len(phrases) > 1 || len(phrases) > 1 && (q.kind != openKind || len(phrases) > 2) {
		return finding{}
	}
	return listed(phrases[0])
}

// freshTokens marks the words that the question lacks. A class's name is marked as a whole.
func (q *query) freshTokens(text string, tokens []token, wanted slot) []bool {
	fresh, said := make([]bool, len(tokens)), false
	for i, t := range tokens {
		// After the verb, the "left" of "Which way is the chair on my left facing?" is no echo.
		said = said || reply.IsVerb(t.word) && t.word != "can"
		fresh[i] = q.adds(t) || said && q.kind != openKind && len(wanted.find(q.lexicon, t.word)) > 0 &&
			(q.kind == sideKind && tokens[max(i-1, 0)].word != "your" || i > 0 && (joiners[tokens[i-1].word] || reply.IsVerb(tokens[i-1].word)))
		if fresh[i] && t.word == "side" && i > 0 && len(side.find(q.lexicon, tokens[i-1].word)) > 0 {
			fresh[i-1] = true
		}
	}
	for _, m := range q.lexicon.Find(text) {
		isNew := q.kind == openKind && !q.names(m.Class)
		for i, t := range tokens {
			if t.start >= m.Start && t.end <= m.End && !reply.IsFrame(strings.ToLower(text[m.Start:m.End])) && (q.kind != colorKind || len(wanted.find(q.lexicon, t.word)) == 0) {
				fresh[i] = isNew
			}
		}
	}
	return fresh
}

// newPhrases returns the runs of words that the question lacks.
func (q *query) newPhrases(text string, tokens []token, wanted slot) (phrases []string) {
	fresh := q.freshTokens(text, tokens, wanted)
	for i := 0; i < len(tokens); i++ {
		if !fresh[i] {
			continue
		}
		end := i
		for j := i + 1; j < len(tokens) && (fresh[j] || joiners[tokens[j].word] || determiners[tokens[j].word] && j > end+1); j++ {
			participle := tokens[j-1].word == "," && strings.HasSuffix(tokens[j].word, "ing") && len(q.lexicon.Find(tokens[j].word)) == 0
			if fresh[j] && spatials[tokens[j].word] || participle {
				break
			}
			if fresh[j] {
				end = j
			}
		}
		// "In the bathroom, there is a sink" sets the scene before it answers.
		if setting := end+1 < len(tokens) && tokens[end+1].word == "," && spatials[tokens[0].word] && !IsSentence(text[:tokens[end].end]); !setting {
			phrases = append(phrases, text[tokens[i].start:tokens[end].end])
		}
		i = end
	}
	return phrases
}

// place returns the phrase of place that follows a sentence's verb.
func place(text string, tokens []token) finding {
	verb := slices.IndexFunc(tokens, func(t token) bool { return reply.IsVerb(t.word) && t.word != "can" })
	for _, t := range tokens[verb+1:] {
		if spatials[t.word] {
			phrase, _, _ := strings.Cut(strings.Replace(text[t.start:], ", or ", " or ", 1), ",")
			return listed(phrase)
		}
	}
	return finding{}
}
