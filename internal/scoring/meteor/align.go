package meteor

import "slices"

// beamWidth is the number of partial alignments that the search keeps.
const beamWidth = 40

// An aligner holds the memory for aligning one pair of texts after another.
type aligner struct {
	candidate, reference sentence
	options              [][]match // by the reference word that they start at
	byNode               []phrase
	claims               [2][]int32 // for each side and word, the matches that cover it
	beam, next           []path
	taken, nextTaken     []bool // for each path of the beam, the candidate words that it has used
	links                []link
	alignment            []match
}

// A path is an alignment of the reference's first words.
type path struct {
	gain, chunks, distance int32  // more gain is better; then fewer chunks; then less distance
	covered                int32  // reference words dealt with
	chunkEnd               int32  // where the open chunk ends in the candidate, or -1
	last                   int32  // in links, or -1
	parent                 int32  // in the beam that it grew from
	added                  *match // at the current word, if any
}

// A link is a match of a path, and the position in links of the match before it.
type link struct {
	match    *match
	previous int32
}

func (p *path) better(q *path) bool {
	if p.gain != q.gain {
		return p.gain > q.gain
	}
	if p.chunks != q.chunks {
		return p.chunks < q.chunks
	}
	return p.distance < q.distance
}

// gain counts the words of an exact match in full, and those of any other by half, rounded down
// on each side. So a contested one-word synonym is taken only where it costs no chunk.
func (m *match) gain() int32 {
	if m.stage == exact {
		return 2
	}
	return m.candidate.len()/2 + m.reference.len()/2
}

func (p path) with(m *match) path {
	if m.candidate.start != p.chunkEnd {
		p = p.closed()
	}
	p.gain += m.gain()
	p.covered, p.chunkEnd, p.added = m.reference.end, m.candidate.end, m
	return p
}

// closed returns the path with its open chunk, if any, ended and counted.
func (p path) closed() path {
	if p.chunkEnd >= 0 {
		p.chunks++
		p.chunkEnd = -1
	}
	return p
}

// align chooses among the options by a beam search along the reference, and returns the chosen
// matches in reference order.
func (a *aligner) align() []match {
	a.countClaims()
	a.links = a.links[:0]
	a.beam = append(a.beam[:0], path{chunkEnd: -1, last: -1})
	a.taken = zeros(a.taken, len(a.candidate.words))
	for j, options := range a.options {
		a.next = a.next[:0]
		for i := range a.beam {
			a.grow(i, int32(j), options)
		}
		a.advance()
	}
	best := a.beam[0].closed()
	for _, p := range a.beam[1:] {
		if p = p.closed(); p.better(&best) {
			best = p
		}
	}
	a.alignment = a.alignment[:0]
	for i := best.last; i >= 0; i = a.links[i].previous {
		a.alignment = append(a.alignment, *a.links[i].match)
	}
	slices.Reverse(a.alignment)
	return a.alignment
}

// grow proposes every way for path i of the beam to deal with reference word j.
func (a *aligner) grow(i int, j int32, options []match) {
	p := a.beam[i]
	p.parent, p.added = int32(i), nil
	if p.covered > j {
		a.propose(p)
		return
	}
	if len(options) == 1 && a.uncontested(options[0]) {
		p.distance += options[0].distance()
		a.propose(p.with(&options[0]))
		return
	}
	taken := a.taken[i*len(a.candidate.words):]
	for k := range options {
		if m := &options[k]; !slices.Contains(taken[m.candidate.start:m.candidate.end], true) {
			a.propose(p.with(m))
			// To agree with the reference, a match's distance counts against the options after
			// it, leaving the word out among them, and not against the match itself.
			p.distance += m.distance()
		}
	}
	a.propose(p.closed())
}

// propose puts p into the next beam, after the paths that are as good.
func (a *aligner) propose(p path) {
	i := len(a.next)
	for i > 0 && p.better(&a.next[i-1]) {
		i--
	}
	if i < beamWidth {
		a.next = slices.Insert(a.next[:min(len(a.next), beamWidth-1)], i, p)
	}
}

// advance makes the proposed paths the beam.
func (a *aligner) advance() {
	n := len(a.candidate.words)
	a.nextTaken = a.nextTaken[:0]
	for i := range a.next {
		p := &a.next[i]
		a.nextTaken = append(a.nextTaken, a.taken[int(p.parent)*n:][:n]...)
		if m := p.added; m != nil {
			for k := m.candidate.start; k < m.candidate.end; k++ {
				a.nextTaken[i*n+int(k)] = true
			}
			a.links = append(a.links, link{m, p.last})
			p.last = int32(len(a.links) - 1)
		}
	}
	a.beam, a.next = a.next, a.beam
	a.taken, a.nextTaken = a.nextTaken, a.taken
}

func (a *aligner) countClaims() {
	a.claims[candidateSide] = zeros(a.claims[candidateSide], len(a.candidate.words))
	a.claims[referenceSide] = zeros(a.claims[referenceSide], len(a.reference.words))
	for _, options := range a.options {
		for _, m := range options {
			for side, s := range []span{m.candidate, m.reference} {
				for k := s.start; k < s.end; k++ {
					a.claims[side][k]++
				}
			}
		}
	}
}

// uncontested reports whether no other match covers a word of m. Such a match is always taken.
func (a *aligner) uncontested(m match) bool {
	return slices.Max(a.claims[candidateSide][m.candidate.start:m.candidate.end]) == 1 &&
		slices.Max(a.claims[referenceSide][m.reference.start:m.reference.end]) == 1
}

// zeros returns n zero values, in the memory of s if they fit.
func zeros[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
