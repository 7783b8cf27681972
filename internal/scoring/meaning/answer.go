package meaning

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// YesNo reads a reply to a yes-or-no question, in which a class may go by any of its names.
func YesNo(lexicon *scene.Lexicon, asked, text string) (answer, rule string) {
	return reply.YesNoTo(asked, text, func(s string) string { return renamed(lexicon, s) })
}

// Answer returns the short answer in a reply, or "" if it settles on none, and the rule that decided. A reply that is
// a bare answer comes back as it is, with no rule. The reading depends on the question and never on the truth.
func Answer(lexicon *scene.Lexicon, asked, text string) (answer, rule string) {
	if isBare(text) {
		return text, ""
	}
	if question.IsYesOrNo(asked) || verdictFirst.MatchString(text) && !strings.Contains(asked, " or ") {
		if answer, rule = YesNo(lexicon, asked, text); answer != "" || rule != reply.Unparsed {
			return answer, rule
		}
	}
	q, sentences := newQuery(lexicon, asked), reply.Sentences(reply.Short(text))
	if len(sentences) == 0 {
		return text, ""
	}
	if reply.Short(text) != strings.TrimSpace(text) {
		sentences[0].Mark = reply.Stated
	}
	at, found := q.choose(sentences)
	if found.answer != "" && slices.ContainsFunc(sentences[at+1:], func(s reply.Sentence) bool {
		return s.Wavers() && q.valueIn(s.Point).answer != found.answer
	}) {
		return "", reply.Ambiguous
	}
	return found.answer, cmp.Or(found.rule, reply.Unparsed)
}

// IsSentence reports whether a text is a sentence, and no bare answer such as "on the left of the trash can".
func IsSentence(text string) bool {
	words := tokenize(text)
	for i, w := range words {
		subject := i > 0 && i < len(words)-1 && !determiners[words[i-1].word] && !relatives[words[i-1].word]
		if reply.IsVerb(w.word) && (subject && (w.word != "can" || pronouns[words[i-1].word]) || i == 0 && len(words) > 1 && contractions[w.word]) {
			return true
		}
	}
	return false
}

// isBare is the fast path: a reply of one phrase that neither reasons nor doubts.
func isBare(text string) bool {
	text = strings.TrimRight(text, ". \r\n")
	if strings.ContainsAny(text, "\n:\\=") || strings.Contains(text, ". ") {
		return false
	}
	if !strings.Contains(text, " ") {
		return true
	}
	return !IsSentence(text) && !slices.ContainsFunc(tokenize(text), func(t token) bool { return discourse[t.word] })
}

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
	if first := sentences[0]; first.Mark == reply.Unmarked && q.opens(first) {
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
	case reply.Unfinished(sentences):
		return 0, finding{}
	}
	return q.closest(sentences)
}

// opens reports whether a first sentence is an answer by itself, and no heading or courtesy.
func (q *query) opens(s reply.Sentence) bool {
	words := tokenize(s.Point)
	return !s.Idle && !s.Listed && len(words) > 0 && !IsSentence(s.Point) && !strings.HasSuffix(strings.TrimRight(s.Text, "*"), ":") &&
		!strings.HasPrefix(s.Text, "#") && !courtesies[words[0].word] && (q.kind != numberKind || len(words) <= 4 || asides.MatchString(s.Point)) &&
		(len(words) <= 2 || q.kind != openKind || len(q.lexicon.Find(s.Point)) > 0)
}

// rivals reports whether a sentence is a second bare answer, as in a list of guesses.
func (q *query) rivals(s reply.Sentence, answer string) bool {
	other := q.read(s).answer
	return s.Mark == reply.Unmarked && !s.Idle && !IsSentence(s.Point) && !strings.Contains(s.Text, ":") && len(tokenize(s.Point)) <= 3 &&
		other != "" && reply.Normalize(other) != reply.Normalize(answer) && slotOf(q.lexicon, []string{other}).echoes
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
		if s.Idle || reply.Stepwise(sentences) && i < len(sentences)-2 { // steps lead to an answer, and are none
			continue
		}
		f := q.read(s).by(reply.Unmarked.Rule())
		shared, other := q.overlap(s.Text)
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
	f := q.valueIn(text)
	if f.answer != "" && reply.Hedges(text) {
		return finding{rule: reply.Declined}
	}
	if f.rule == "" && f.answer == "" && s.Mark == reply.Stated && !IsSentence(text) {
		f.answer = text
	}
	return f
}
