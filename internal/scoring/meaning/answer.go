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
	return reply.YesNoTo(asked, text, func(s string) string { return nearness.Replace(renamed(lexicon, s)) })
}

// nearness gives one wording to being near, and to being far.
var nearness = strings.NewReplacer(" not far from ", " near ", " far from ", " not near ", " far away from ", " not near ",
	" close to ", " near ", "Close to ", "Near ", " next to ", " near ", " beside ", " near ", " by the ", " near the ")

// A Reading is the short answer in a reply.
type Reading struct {
	Answer   string // empty if the reply settles on none
	Rule     string // empty for a bare answer, which comes back as it is
	Offered  string // the phrase that would be the answer, where it names rivals: "bed/box"
	Reasoned bool   // the answer is announced, or ends some reasoning; otherwise the reply is a plain statement
}

// Answer finds the short answer in a reply. The reading depends on the question and never on the truth.
func Answer(lexicon *scene.Lexicon, asked, text string) Reading {
	if isBare(text) {
		if mayHedge(asked, text) && newQuery(lexicon, asked).bareHedges(text) {
			return Reading{Rule: reply.Ambiguous, Offered: text}
		}
		return Reading{Answer: text}
	}
	if question.IsYesOrNo(asked) || verdictFirst.MatchString(text) && !strings.Contains(asked, " or ") {
		if answer, rule := YesNo(lexicon, asked, text); answer != "" || rule != reply.Unparsed {
			plain := answer == "" || reply.Weak(rule) || rule == reply.Verdict && reply.OpensWithVerdict(text)
			return Reading{Answer: answer, Rule: rule, Reasoned: !plain}
		}
	}
	short := reply.Short(text)
	q, sentences := newQuery(lexicon, asked), reply.Sentences(short)
	if len(sentences) == 0 {
		return Reading{Answer: text}
	}
	if short != strings.TrimSpace(text) {
		sentences[0].Mark = reply.Stated
	}
	dropOwnVerdicts(sentences)
	q.dropRemarks(sentences)
	at, found := q.choose(sentences)
	if found.answer == "" {
		return Reading{Rule: cmp.Or(found.rule, reply.Unparsed)}
	}
	if slices.ContainsFunc(sentences[at+1:], func(s reply.Sentence) bool { return s.Wavers() && q.valueIn(s.Point).answer != found.answer }) {
		return Reading{Rule: reply.Ambiguous}
	}
	reasoned := found.rule != reply.Leading
	if reply.Weak(found.rule) {
		reasoned = at > 0 && (!IsSentence(sentences[at].Point) || slices.ContainsFunc(sentences[:at], func(s reply.Sentence) bool { return s.Idle || s.Listed }))
	}
	if q.kind != mannerKind && q.hedges(short, found.answer) {
		if !q.hedges(found.answer, found.answer) {
			return Reading{Rule: reply.Ambiguous}
		}
		return Reading{Rule: reply.Ambiguous, Offered: found.answer, Reasoned: reasoned}
	}
	return Reading{Answer: found.answer, Rule: found.rule, Reasoned: reasoned}
}

// dropOwnVerdicts removes the yes or no with which a reply answers a question of its own: "Is it red? No, it's blue."
func dropOwnVerdicts(sentences []reply.Sentence) {
	for i := 1; i < len(sentences); i++ {
		s := &sentences[i]
		if s.Mark == reply.Unmarked && strings.HasSuffix(sentences[i-1].Point, "?") {
			s.Text, s.Point = verdictFirst.ReplaceAllString(s.Text, ""), verdictFirst.ReplaceAllString(s.Point, "")
		}
	}
}

// dropRemarks unmarks the conclusions that answer nothing, as in "The chair is brown, so it suits the desk".
func (q *query) dropRemarks(sentences []reply.Sentence) {
	wanted, ok := wantedBy[q.kind]
	if !ok {
		return
	}
	for i, s := range sentences {
		if s.Mark != reply.Concluded {
			continue
		}
		shared, other := q.overlap(s.Point)
		fits := len(wanted.find(q.lexicon, s.Point)) > 0
		if q.kind == openKind {
			fits = shared > 0 || identifies.MatchString(s.Point) || other <= 3 && !IsSentence(s.Point)
		}
		if fits || reply.Declines(q.text, s.Point) {
			continue
		}
		sentences[i].Mark = reply.Unmarked
		if end := strings.LastIndexByte(s.Text[:max(0, strings.LastIndex(s.Text, s.Point))], ','); end > 0 && IsSentence(s.Text[:end]) {
			sentences[i].Text, sentences[i].Point = s.Text[:end], s.Text[:end]
		}
	}
}

// IsSentence reports whether a text is a sentence, and no bare answer such as "on the left of the trash can".
func IsSentence(text string) bool { return isSentence(tokenize(text)) }

func isSentence(words []token) bool {
	for i, w := range words {
		subject := i > 0 && i < len(words)-1 && !determiners[words[i-1].word] && !relatives[words[i-1].word]
		if w.word == "its" && i > 0 && w.end-w.start == len("its") { // "on its right"
			continue
		}
		if w.word == "i" && i+2 < len(words) && (i == 0 || words[i-1].word == ",") && !words[i+1].isMark() { // "I get 4"
			return true
		}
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
	words := tokenize(text)
	if strings.Contains(text, "?") && len(words) > 2 && (reply.IsVerb(words[0].word) || len(words) > 6) { // it asks, or echoes the question
		return false
	}
	return !isSentence(words) && !slices.ContainsFunc(words, func(t token) bool { return discourse[t.word] })
}
