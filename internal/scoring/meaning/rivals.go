package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// mayHedge is the fast path: a bare answer can offer rivals only by a mark, by numbers or verdicts, or by the question's own options.
func mayHedge(asked, text string) bool {
	text = strings.TrimRight(text, ".?! \r\n")
	if strings.ContainsAny(text, "/|;?!([–—") || strings.Contains(text, " - ") {
		return true
	}
	end := strings.IndexAny(text, " ,&+-_\\")
	if end < 0 {
		return false
	}
	first := strings.ToLower(text[:end])
	return strings.Contains(asked, " or ") || strings.Contains(asked, ", which") ||
		(first == "both" || len(reply.Amounts(first)) > 0 || len(reply.Verdicts(first)) > 0) && (len(reply.Amounts(text)) > 1 || len(reply.Verdicts(text)) > 1)
}

// bareHedges reports whether a bare answer is several. Of the options in a question it may name only one, however it joins them.
func (q *query) bareHedges(text string) bool {
	return q.kind == eitherKind && q.valueIn(text).rule == reply.Ambiguous || q.hedges(text, text)
}

// hedges reports whether a text gives an answer only as one of several.
func (q *query) hedges(text, answer string) bool {
	own := q.terms(answer)
	if len(own) == 0 {
		return false
	}
	chosen := func(t reply.Term) bool {
		return slices.ContainsFunc(own, func(o reply.Term) bool { return o.Value == t.Value })
	}
	return reply.Rivalled(answer, own, chosen) || text != answer && reply.Rivalled(text, q.terms(text), chosen)
}

// terms returns the possible answers that a text names, in order. A class that the question names is none, unless it is offered.
func (q *query) terms(text string) []reply.Term {
	if q.kind == numberKind {
		return reply.Amounts(text)
	}
	tokens := tokenize(text)
	terms := slices.Concat(reply.Verdicts(text), reply.Amounts(text))
	for _, s := range sidesIn(tokens) {
		terms = append(terms, reply.Term{Start: tokens[s.from].start, End: tokens[s.to-1].end, Kind: "side", Value: string(s.side), Exclusive: q.sides[s.side] != ""})
	}
	for _, t := range tokens {
		for _, a := range [...]vocab.Attribute{vocab.Color, vocab.Shape, vocab.Size} {
			if value := attributeOf(a, t.word); value != "" {
				terms = append(terms, reply.Term{Start: t.start, End: t.end, Kind: string(a), Value: value, Exclusive: q.offers(t.word)})
			}
		}
	}
	previous := ""
	for _, m := range q.lexicon.Find(text) {
		offered := q.offers(m.Class)
		if !offered && q.names(m.Class) {
			continue
		}
		if offered || previous == "" || !q.lexicon.IsA(m.Class, previous) && !q.lexicon.IsA(previous, m.Class) { // "chair (office chair)" is one answer
			previous = m.Class
		}
		terms = append(terms, reply.Term{Start: m.Start, End: m.End, Kind: "class", Value: previous, Exclusive: offered})
	}
	slices.SortStableFunc(terms, func(a, b reply.Term) int { return a.Start - b.Start })
	end := 0
	return slices.DeleteFunc(terms, func(t reply.Term) bool { // that lies inside the one before
		if t.Start < end {
			return true
		}
		end = t.End
		return false
	})
}

// offers reports whether a class or a word is one of the two that the question offers.
func (q *query) offers(name string) bool {
	return q.either[0] != "" && slices.Contains(q.eitherNames[:], reply.Normalize(name))
}

// Compound reports whether answers that look like rivals are the parts of one correct answer, as in "washer/dryer".
func (r Reader) Compound(offered string, answers []string) bool {
	parts := func(text string) []string {
		words := slices.DeleteFunc(strings.Fields(canonical(r.lexicon, text)), func(w string) bool { return w == "and" })
		slices.Sort(words)
		return words
	}
	said := parts(offered)
	return len(said) > 0 && slices.ContainsFunc(answers, func(answer string) bool { return slices.Equal(parts(answer), said) })
}
