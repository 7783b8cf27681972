// Package meteor computes METEOR 1.5 for English (Denkowski and Lavie 2011, 2014), with the
// normaliser and parameters of its ranking task. The word lists come from the user's own copy of
// METEOR and are compiled into a cache file.
package meteor

import (
	"fmt"
	"math"
	"strings"
	"sync"
)

// A stage is one way for words to match.
type stage uint8

const (
	exact stage = iota
	stem
	synonym
	paraphrase
	stages
)

// The parameters of the English ranking task.
const (
	alpha = 0.85 // precision against recall
	beta  = 0.2  // shape of the fragmentation penalty
	gamma = 0.6  // largest fragmentation penalty
	delta = 0.75 // content words against function words
)

var stageWeight = [stages]float64{1, 0.6, 0.8, 0.6}

// The two sides of a comparison. A statistic that both have is at its position plus the side.
const (
	candidateSide = 0
	referenceSide = 1
)

// Positions in Stats, in the order that the reference prints them.
const (
	atLength   = 0
	atFunction = 2
	atStages   = 4 // for each stage: matched content words, then matched function words
	atChunks   = 20
	atMatched  = 21
)

// Stats holds the counts that a score is computed from. They add up over items.
type Stats [23]float64

// Score returns (1 - γ·(chunks/matches)^β) · P·R / (α·P + (1-α)·R), where precision P and recall R
// weigh each word by its stage and by δ for a content word or 1-δ for a function word.
func (s *Stats) Score() float64 {
	p, r := s.share(candidateSide), s.share(referenceSide)
	if p == 0 || r == 0 {
		return 0
	}
	mean := 1 / ((1-alpha)/p + alpha/r)
	if s[atChunks] <= 0 {
		return mean
	}
	matches := (s[atMatched+candidateSide] + s[atMatched+referenceSide]) / 2
	return mean * (1 - gamma*math.Pow(s[atChunks]/matches, beta))
}

// share returns the weighted share of one side's words that are matched.
func (s *Stats) share(side int) float64 {
	var matched float64
	for k, weight := range stageWeight {
		matched += s[atStages+4*k+side] * weight * delta
	}
	for k, weight := range stageWeight {
		matched += s[atStages+4*k+2+side] * weight * (1 - delta)
	}
	if matched == 0 {
		return 0
	}
	function := s[atFunction+side]
	return matched / (delta*(s[atLength+side]-function) + (1-delta)*function)
}

// A Scorer scores texts with one set of word lists. It is safe for concurrent use.
type Scorer struct {
	Hash    string // of the data files
	lexicon *lexicon
	release func() error
	words   sync.Map  // spelling to *word
	scratch sync.Pool // of *aligner
}

// Close releases the cache file. The Scorer must not be used afterwards.
func (s *Scorer) Close() error {
	l, release := s.lexicon, s.release
	s.lexicon, s.release = nil, nil
	if release == nil {
		return nil
	}
	err := release()
	if failure := l.failure.Load(); failure != nil {
		return fmt.Errorf("cannot read METEOR's cache: %w; run again, or set SCENEPROBE_CACHE to a local folder", *failure)
	}
	return err
}

// Stats returns the statistics of the candidate against the first of its best references.
// Without references they are all zero. Once a read of the cache has failed they are NaN, and
// Close gives the reason.
func (s *Scorer) Stats(candidate string, references []string) Stats {
	a, ok := s.scratch.Get().(*aligner)
	if !ok {
		a = new(aligner)
	}
	defer s.scratch.Put(a)
	s.read(&a.candidate, strings.ReplaceAll(candidate, "|||", ""))
	var best Stats
	bestScore := -1.0
	for i, reference := range references {
		if bestScore >= 1 || i > 0 && reference == references[i-1] {
			continue // it cannot be better
		}
		s.read(&a.reference, reference)
		a.findMatches()
		stats := count(a.candidate.words, a.reference.words, a.align())
		if score := stats.Score(); score > bestScore {
			best, bestScore = stats, score
		}
	}
	if s.lexicon.failure.Load() != nil {
		for i := range best {
			best[i] = math.NaN()
		}
	}
	return best
}

// count returns the statistics of an alignment, given in reference order. Texts that match wholly
// in one chunk count no chunk, so that they add no penalty to a corpus.
func count(candidate, reference []*word, alignment []match) Stats {
	var s Stats
	for side, words := range [][]*word{candidate, reference} {
		s[atLength+side] = float64(len(words))
		for _, w := range words {
			s[atFunction+side] += float64(w.function)
		}
	}
	for i, m := range alignment {
		for side, words := range [][]*word{candidate[m.candidate.start:m.candidate.end], reference[m.reference.start:m.reference.end]} {
			s[atMatched+side] += float64(len(words))
			for _, w := range words {
				s[atStages+4*int(m.stage)+2*w.function+side]++
			}
		}
		if i == 0 || alignment[i-1].candidate.end != m.candidate.start || alignment[i-1].reference.end != m.reference.start {
			s[atChunks]++
		}
	}
	if s[atChunks] == 1 && s[atMatched] == s[atLength] && s[atMatched+1] == s[atLength+1] {
		s[atChunks] = 0
	}
	return s
}
