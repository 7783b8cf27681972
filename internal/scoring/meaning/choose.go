package meaning

import (
	"cmp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

var dashes = strings.NewReplacer(" - ", "—", " – ", "—")

// A finding is what a sentence gives: an answer, or a rule that says why it gives none, or neither.
type finding struct{ answer, rule string }

func (f finding) by(rule string) finding {
	if f.answer != "" {
		f.rule = rule
	}
	return f
}

// choose returns the sentence that decides and what it gives: the last that is announced or corrected, else an opening
// bare answer, else the last conclusion, else the sentence that takes up most of the question.
func (q *query) choose(sentences []reply.Sentence) (int, finding) {
	at, best, mark := 0, finding{}, reply.Unmarked
	first := sentences[0]
	if head, _, found := strings.Cut(dashes.Replace(first.Point), "—"); found && !IsSentence(head) && len(tokenize(head)) <= 3 && q.kind != openKind {
		first.Point = strings.TrimSpace(head) // "The sofa — it is by the door"
	}
	if first.Mark == reply.Unmarked && q.opens(first) {
		best, mark = q.read(first).by(reply.Leading), reply.Stated
		if len(sentences) > 1 && q.rivals(sentences[1], best.answer) {
			best = finding{rule: reply.Ambiguous}
		}
		if best.rule == "" {
			mark = reply.Unmarked
		}
	}
	correcting := false
	for i, s := range sentences {
		correcting = correcting || s.Mark == reply.Corrected
		if s.Idle || s.Mark == reply.Unmarked && !correcting || s.Mark == reply.Concluded && mark == reply.Stated && !correcting {
			continue
		}
		if s.Mark != reply.Stated && !q.bearsOn(s) {
			continue
		}
		if f := q.read(s); f.answer != "" || f.rule != "" && (best.answer == "" || s.Mark != reply.Concluded) {
			mark = cmp.Or(s.Mark, reply.Corrected)
			at, best, correcting = i, f.by(mark.Rule()), false
		}
	}
	switch {
	case best.rule != "":
		return at, best
	case q.headsList(first):
		return 0, q.read(first).by(reply.Unmarked.Rule())
	case reply.Unfinished(sentences):
		return 0, finding{}
	}
	return q.closest(sentences)
}

// headsList reports whether a first sentence gives a count that it goes on to break down: "There are 4 chairs:".
func (q *query) headsList(s reply.Sentence) bool {
	if q.kind != numberKind || s.Idle || s.Listed || !strings.HasSuffix(strings.TrimRight(s.Text, "*"), ":") {
		return false
	}
	shared, other := q.overlap(s.Point)
	return shared > 0 && other <= 1 && q.read(s).answer != ""
}

// opens reports whether a first sentence is an answer by itself, and no heading or courtesy.
func (q *query) opens(s reply.Sentence) bool {
	words := tokenize(s.Point)
	return !s.Idle && !s.Listed && len(words) > 0 && !IsSentence(s.Point) && !strings.HasSuffix(strings.TrimRight(s.Text, "*"), ":") &&
		!strings.HasPrefix(s.Text, "#") && !courtesies[words[0].word] && (q.kind != numberKind && q.kind != eitherKind || len(words) <= 4 || asides.MatchString(s.Point)) &&
		(len(words) <= 2 || q.kind != openKind || len(q.lexicon.Find(s.Point)) > 0)
}

// rivals reports whether a sentence is a second bare answer, as in a list of guesses.
func (q *query) rivals(s reply.Sentence, answer string) bool {
	other := q.read(s).answer
	return s.Mark == reply.Unmarked && !s.Idle && !IsSentence(s.Point) && !strings.Contains(s.Text, ":") && len(tokenize(s.Point)) <= 3 &&
		other != "" && reply.Normalize(other) != reply.Normalize(answer) && slots[voteOf(q.lexicon, other)].echoes
}

// bearsOn reports whether a conclusion may be about the question: it is brief, or takes up some of its words.
func (q *query) bearsOn(s reply.Sentence) bool {
	shared, other := q.overlap(s.Point)
	return shared > 0 || other <= 3
}

// closest reads the sentence that takes up most of the question and adds least. Two that do so equally must agree.
func (q *query) closest(sentences []reply.Sentence) (at int, best finding) {
	top := 0
	for i, s := range sentences {
		if s.Idle || reply.Stepwise(sentences) && (i < len(sentences)-2 || s.Listed && sentences[len(sentences)-1].Listed && sentences[len(sentences)-2].Listed) { // steps lead to an answer, and are none
			continue
		}
		f := q.read(s).by(reply.Unmarked.Rule())
		shared, other := q.overlap(s.Text)
		if q.kind == eitherKind && f.answer != "" {
			shared -= strings.Count(f.answer, " ") // a longer name takes up no more of the question
		}
		fit := 100*shared - other
		if i == len(sentences)-1 && i > 0 && f.answer != "" && !s.Listed && !IsSentence(s.Point) && other <= 2 && !sentences[i-1].Listed {
			return i, f // a last line that is an answer by itself
		}
		switch {
		case f.rule == "":
		case best.rule == reply.Declined && !strings.HasPrefix(s.Text, "However") && !strings.HasPrefix(s.Text, "But") && fit < top+100:
		case best.rule == "" || fit > top:
			at, best, top = i, f, fit
		case fit == top && reply.Normalize(f.answer) != reply.Normalize(best.answer):
			best = finding{rule: reply.Ambiguous}
		}
	}
	return at, best
}

// read returns what one sentence gives.
func (q *query) read(s reply.Sentence) finding {
	text := s.Point
	if reply.Declines(q.text, text) {
		_, guess, found := strings.Cut(text, ", but ") // "It is hard to see, but it is red"
		if !found || reply.Declines(q.text, guess) {
			return finding{rule: reply.Declined}
		}
		text = guess
	}
	if s.Mark != reply.Stated && q.kind != mannerKind && reply.Generalizes(q.text, text) {
		return finding{}
	}
	f := q.valueIn(text)
	if f.answer != "" && reply.Hedges(text) {
		return finding{rule: reply.Declined}
	}
	if f.rule == "" && f.answer == "" && s.Mark == reply.Stated && !IsSentence(text) {
		f.answer = text
	}
	return f
}
