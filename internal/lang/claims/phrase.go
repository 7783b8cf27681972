package claims

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
)

// findPhrases marks the sentence's noun phrases, and records their mentions and what their adjectives claim.
func (r *reader) findPhrases() {
	r.phrases = map[int]phrase{}
	previous := phrase{last: -1}
	for i, t := range r.s {
		if t.class == "" && (!others[t.word] || others[r.s.word(i+1)] || r.s.isSideBySide(i) || r.s.isSideBySide(i-2) || r.s.names(i+1)) {
			continue
		}
		first := max(r.s.phraseStart(i), previous.last+1)
		p := phrase{class: t.class, plural: t.plural || english.IsPlural(t.word), first: first, last: i, start: r.s[first].start}
		p.negated = r.s.denies(p, previous)
		r.phrases[first], previous = p, p
		if t.class != "" {
			r.Mentions = append(r.Mentions, Mention{t.class, t.start, t.end, t.plural, p.negated})
			r.claimAdjectives(p)
			r.named[p.class] = true
		}
	}
}

var (
	// Words that may stand between a negation and what it denies.
	transparent = english.NewSet(`have has contain include see find any a an of be seem appear to even visible
		sign signs feature`)
	absent = english.NewSet("absent missing")
	seen   = english.NewSet("present visible found seen")
)

// denies reports whether the phrase's object is said to be absent.
func (s sentence) denies(p, previous phrase) bool {
	if n, ok := s.tally(p); ok && n == 0 || s.word(p.first) == "no" {
		return true
	}
	if copulas[s.word(p.last+1)] {
		w := s.word(p.last + 2)
		if absent[w] || w == "not" && seen[s.word(p.last+3)] && (s.word(p.last+4) == "" || s.word(p.last+4) == "in") {
			return true
		}
	}
	j := p.first - 1
	for transparent[s.word(j)] {
		j--
	}
	if negations[s.word(j)] {
		return true
	}
	if !previous.negated || p.first-previous.last > 3 {
		return false
	}
	// A denial runs along a list: "no TV, couch or rug", but not "no TV, and a bed stands ...".
	for j := previous.last + 1; j < p.first; j++ {
		if s.word(j) != "," && !conjunctions[s.word(j)] {
			return false
		}
	}
	return s.word(p.first-1) == "or" || p.first == p.last || s.word(previous.first) != "no" && s.word(p.first-1) == ","
}

func (r *reader) claimAdjectives(p phrase) {
	if p.negated {
		return
	}
	c := Claim{Subject: p.class, Plural: p.plural, End: r.s[p.last].end}
	c.Hedged = slices.ContainsFunc(r.s[:p.last], func(t token) bool { return hedges[t.word] })
	add := func(kind Kind, value string, at int) {
		c.Kind, c.Value, c.Start = kind, value, r.s[at].start
		r.Claims = append(r.Claims, c)
	}
	for j := p.first; j < p.last; j++ {
		if kind, value := r.s.attribute(j); value != "" && !slices.ContainsFunc(r.s[j:p.last], isOf) {
			add(kind, value, j)
		}
	}
	if strings.HasPrefix(p.class, "round ") {
		add(Shape, "round", p.last)
	}
	if number, loose := r.s.count(p); number != "" && (!r.named[p.class] || r.s.word(p.first-2) == "there") {
		c.Hedged = c.Hedged || loose
		add(Count, number, p.first)
	}
	for j := p.first; j+1 < p.last; j++ {
		if w := r.s.word(j); (w == "wall" || w == "ceiling") && r.s.word(j+1) == "mounted" {
			c.Anchors = []string{w}
			add(Relation, string(relations.Attached), j)
		}
	}
}

func isOf(t token) bool { return t.word == "of" }

var beforePredicate = english.NewSet(`not also very quite rather fairly relatively mostly all both light dark bright
	pale deep painted colored coloured and , in a`)

// predicate claims the adjective at i of the subjects, if it follows a copula: "the desk is large and brown".
func (r *reader) predicate(i int) {
	kind, value := r.s.attribute(i)
	if value == "" {
		return
	}
	j := i - 1
	for ; j >= 0; j-- {
		if _, v := r.s.attribute(j); v == "" && !beforePredicate[r.s.word(j)] && (r.s.word(j+1) != "and" || r.s.names(j)) {
			break
		}
	}
	if w := r.s.word(j); !copulas[w] && w != ":" && w != "(" || r.s.word(j-1) == "there" {
		return
	}
	if after := r.s.word(i + 1); after != "" && !isFunctionWord(after) && !afterPredicate[after] {
		if _, v := r.s.attribute(i + 1); v == "" {
			return // it describes a noun that the lexicon lacks
		}
	}
	for _, p := range r.subjects {
		if p.class != "" && !p.negated {
			r.Claims = append(r.Claims, Claim{
				Kind: kind, Subject: p.class, Plural: p.plural, Value: value,
				Negated: r.negated, Hedged: r.hedged, Start: p.start, End: r.s[i].end,
			})
		}
	}
}

var afterPredicate = english.NewSet("shaped colored coloured color colour shape too enough")

// A role is the part that a list of phrases plays in its clause.
type role int

const (
	asSubject  role = iota
	asAnchor        // a list goes on only with things already known: "near the bed and the desk"
	asContents      // a list goes on with anything: "filled with books and a vase"
)

// list returns the phrases of the list that starts at token i, and the token after it.
func (r *reader) list(i int, as role) (list []phrase, next int) {
	next = i
	for closed := false; ; {
		p, ok := r.phraseAt(i, as)
		if !ok || len(list) > 0 && !r.continues(list, p, as) {
			return list, next
		}
		list, next = append(list, p), p.last+1
		i = next
		if r.s.word(i) == "," {
			if closed {
				return list, next
			}
			i++
		}
		if conjunctions[r.s.word(i)] {
			i, closed = i+1, true
		} else if r.s.word(i) == "as" && r.s.word(i+1) == "well" {
			i += 3
		}
		if i == next {
			return list, next
		}
	}
}

// continues reports whether p, which follows a comma or a conjunction, belongs to the list.
func (r *reader) continues(list []phrase, p phrase, as role) bool {
	after, last := r.s.word(p.last+1), list[len(list)-1]
	joined := conjunctions[r.s.word(p.first-1)]
	comma := r.s.word(last.last+1) == ","
	hasVerb := copulas[after] || verbs[after]
	if as == asSubject {
		if members[r.s.word(p.last)] || last.class == "" && comma {
			return false
		}
		// In "There is a bed, and a lamp is on the desk", the lamp starts a clause.
		before := r.s.word(list[0].first - 1)
		return !hasVerb || !copulas[before] && !verbs[before] && before != "with"
	}
	if len(r.subjects) == 0 {
		return joined && !comma
	}
	if hasVerb || members[r.s.word(p.last)] {
		return false
	}
	if as == asContents {
		return joined && !comma || len(list) > 1 || comma && !joined && !prepositions[after]
	}
	known := definite[r.s.word(p.first)] || p.first == p.last && !p.plural
	return joined && !comma && (known || after == "" && !definite[r.s.word(last.first)])
}

// phraseAt returns the noun phrase or pronoun that starts at token i.
func (r *reader) phraseAt(i int, as role) (phrase, bool) {
	if p, ok := r.phrases[i]; ok || i >= len(r.s) {
		return p, ok
	}
	last := i
	if w := r.s.word(i); (w == "the" || w == "a" || w == "each" || w == "one") && members[r.s.word(i+1)] {
		last++
	}
	if r.s.word(last+1) == "one" {
		last++
	}
	var p phrase
	switch w, after := r.s.word(last), r.s.word(last+1); {
	case as == asSubject && (w == "it" || w == "they"):
		p = r.topic
		if len(r.subjects) == 0 && w == "it" && len(r.previous) > 0 {
			p = r.previous[0]
		}
	case w == "it" || w == "them":
		if as == asSubject {
			return p, false
		}
		p = r.antecedent(w == "them")
	case !members[w] && !isNumber(w) || !isFunctionWord(after) && after != "" || modals[after] && w == "one":
		return p, false
	case after == "of" && r.s.word(last+2) != "them" && r.s.word(last+2) != "which":
		return p, false
	case as == asSubject:
		p = r.topic
		p.plural = w == "others" || w == "some" || w == "both" || isNumber(w) && w != "one"
		if after == "of" {
			last += 2
		}
	default:
		p = r.anchor // "a window on one wall and a door on another"
	}
	p.first, p.last, p.start = i, last, r.s[i].start
	return p, true
}

// antecedent returns what "it" or "them" stands for as an anchor: the last subject, other than the present ones.
func (r *reader) antecedent(plural bool) phrase {
	const reach = 8
	for _, p := range slices.Backward(r.recent[max(0, len(r.recent)-reach):]) {
		present := slices.ContainsFunc(r.subjects, func(q phrase) bool { return q.class == p.class })
		if !present && p.class != "" && p.plural == plural {
			if a := r.anchor; len(r.main) == 0 && r.isFurnishing(a) && a.plural == plural && a.class != p.class {
				break // it could as well be the sentence's last anchor
			}
			return p
		}
	}
	return phrase{}
}
