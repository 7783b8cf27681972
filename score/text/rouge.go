package text

import (
	"math/bits"
	"strings"
)

// rougeBeta weighs recall against precision.
const rougeBeta = 1.2

// RougeL returns the ROUGE-L score (Lin 2004) of a tokenized candidate, in [0, 1]:
//
//	(1 + β²)·P·R / (R + β²·P), β = 1.2
//
// P and R are the length of the longest common subsequence over the length of
// the candidate and of the reference, each maximised over the references on
// its own. A corpus scores the mean of its items.
//
// As in pycocoevalcap, texts are split at every single space, so an empty text
// is one empty token and matches an empty reference. Without references the
// score is 0.
func RougeL(candidate string, references []string) float64 {
	var candidateBuf, referenceBuf [32]string
	cand, ref := appendSpaceSplit(candidateBuf[:0], candidate), referenceBuf[:0]
	var precision, recall float64
	for _, reference := range references {
		ref = appendSpaceSplit(ref[:0], reference)
		common := float64(lcsLength(cand, ref))
		precision = max(precision, common/float64(len(cand)))
		recall = max(recall, common/float64(len(ref)))
	}
	if precision == 0 {
		return 0
	}
	// The conversion forbids a fused multiply-add, which rounds differently.
	const beta2 = rougeBeta * rougeBeta
	return (1 + beta2) * precision * recall / (recall + float64(beta2*precision))
}

func appendSpaceSplit(tokens []string, s string) []string {
	for {
		token, rest, found := strings.Cut(s, " ")
		tokens = append(tokens, token)
		if !found {
			return tokens
		}
		s = rest
	}
}

// lcsLength returns the length of the longest common subsequence by the
// bit-vector method of Crochemore et al. (2001), 64 tokens of a at a time.
// A zero bit marks a column at which the classic table's row steps up.
func lcsLength(a, b []string) int {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) > 16 {
		return lcsLengthLong(a, b)
	}
	row := ^uint64(0)
	for _, token := range b {
		var match uint64
		for i := range a {
			if a[i] == token {
				match |= 1 << i
			}
		}
		row = (row + row&match) | (row &^ match)
	}
	return bits.OnesCount64(^row)
}

// lcsLengthLong numbers the tokens first, so that finding a token's matches is one look-up.
func lcsLengthLong(a, b []string) int {
	ids := make(map[string]int, len(a))
	for i, token := range a {
		ids[token] = i + 1
	}
	bIDs := make([]int, len(b)) // 0 for a token that a lacks
	for j, token := range b {
		bIDs[j] = ids[token]
	}
	matches := make([]uint64, len(a)+1)
	carries := make([]uint64, len(b))
	length := 0
	for start := 0; start < len(a); start += 64 {
		clear(matches)
		for i, token := range a[start:min(start+64, len(a))] {
			matches[ids[token]] |= 1 << i
		}
		row := ^uint64(0)
		for j, id := range bIDs {
			var sum uint64
			sum, carries[j] = bits.Add64(row, row&matches[id], carries[j])
			row = sum | (row &^ matches[id])
		}
		length += bits.OnesCount64(^row)
	}
	return length
}
