package probes

import "github.com/sceneprobe/sceneprobe/record"

// Opposite builds pairs of questions about one scene that differ only in their relation: left and
// right, above and below, on and under, in front of and behind, closest and farthest. It takes
// source questions or the probes of [SR].
//
// The original is the SR question, less any words that would not fit its opposite, such as
// "hanging". The variant has no answers or objects, since its truth is not known.
func Opposite(questions []record.Probe) Set {
	var set Set
	for _, q := range set.invertible(questions) {
		variant := withoutTruth(q.inverse().probe(record.Opposite, record.Variant))
		set.Probes = append(set.Probes, q.probe(record.Opposite, record.Original), variant)
	}
	return set
}

// invertible returns the spatial questions that have an opposite, and counts the rest as skipped.
func (s *Set) invertible(questions []record.Probe) []spatialQuestion {
	var kept []spatialQuestion
	for _, q := range s.merge(s.spatial(questions)) {
		original, _, err := q.Invert()
		if err != nil {
			s.skip(err.Error())
			continue
		}
		q.Question = original
		kept = append(kept, q)
	}
	return s.merge(kept) // dropping words can make two questions the same
}

// inverse returns the opposite of a question that has one.
func (q spatialQuestion) inverse() spatialQuestion {
	_, q.Question, _ = q.Invert()
	return q
}
