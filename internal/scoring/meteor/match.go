package meteor

import (
	"cmp"
	"slices"
)

// A span is the words from start up to, but without, end.
type span struct{ start, end int32 }

func (s span) len() int32 { return s.end - s.start }

// A match is a possible link between words of the candidate and of the reference.
type match struct {
	candidate, reference span
	stage                stage
}

// maxOptions bounds the matches kept for one reference word, and with it the time and memory that
// a very repetitive text takes. Those nearest to the word's own position are kept.
const maxOptions = 256

// findMatches lists the matches that start at each reference word. Their order decides ties in
// the search: by stage, then by position in the candidate, or for paraphrases as in the table.
func (a *aligner) findMatches() {
	candidate, reference := a.candidate.words, a.reference.words
	a.options = slices.Grow(a.options[:0], len(reference))[:len(reference)]
	same := slices.Equal(candidate, reference)
	for j, r := range reference {
		a.options[j] = a.options[j][:0]
		for i, c := range candidate {
			m := match{candidate: span{int32(i), int32(i + 1)}, reference: span{int32(j), int32(j + 1)}}
			if c == r {
				a.offer(m)
			}
			if c == r || same {
				continue
			}
			if c.stem == r.stem {
				m.stage = stem
				a.offer(m)
			}
			if c.sharesSynset(r) {
				m.stage = synonym
				a.offer(m)
			}
		}
	}
	if !same {
		a.paraphrases(a.reference.phrases, a.candidate.phrases, func(r, c span) { a.offer(match{c, r, paraphrase}) })
		a.paraphrases(a.candidate.phrases, a.reference.phrases, func(c, r span) { a.offer(match{c, r, paraphrase}) })
	}
	for j, options := range a.options {
		a.options[j] = nearest(options)
		slices.SortStableFunc(a.options[j], func(x, y match) int { return cmp.Compare(x.stage, y.stage) })
	}
}

func (a *aligner) offer(m match) {
	options := &a.options[m.reference.start]
	if len(*options) == 2*maxOptions {
		*options = nearest(*options)
	}
	*options = append(*options, m)
}

// nearest cuts the options down to maxOptions.
func nearest(options []match) []match {
	if len(options) <= maxOptions {
		return options
	}
	slices.SortStableFunc(options, func(x, y match) int { return cmp.Compare(x.distance(), y.distance()) })
	return options[:maxOptions]
}

func (m match) distance() int32 {
	return max(m.candidate.start-m.reference.start, m.reference.start-m.candidate.start)
}

// paraphrases calls found for each phrase of from and each phrase of to that the table gives for it.
func (a *aligner) paraphrases(from, to []phrase, found func(from, to span)) {
	a.byNode = a.byNode[:0] // sorted when first needed, which for short texts is seldom
	var filter [64]uint64   // rules out most of a long row of the table without a search
	for _, p := range to {
		filter[p.node/64%64] |= 1 << (p.node % 64)
	}
	for _, p := range from {
		row := p.paraphrases
		for k := range row.len() {
			node := row.at(k)
			if filter[node/64%64]&(1<<(node%64)) == 0 {
				continue
			}
			if len(a.byNode) == 0 {
				a.byNode = append(a.byNode, to...)
				slices.SortStableFunc(a.byNode, func(x, y phrase) int { return cmp.Compare(x.node, y.node) })
			}
			i, _ := slices.BinarySearchFunc(a.byNode, node, func(x phrase, node uint32) int { return cmp.Compare(x.node, node) })
			for ; i < len(a.byNode) && a.byNode[i].node == node; i++ {
				found(p.span, a.byNode[i].span)
			}
		}
	}
}
