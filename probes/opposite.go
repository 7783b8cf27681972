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
	var originals []spatialQuestion
	for _, q := range set.merge(set.spatial(questions)) {
		original, _, err := q.Invert()
		if err != nil {
			set.skip(err.Error())
			continue
		}
		q.Question = original
		originals = append(originals, q)
	}
	for _, q := range set.merge(originals) { // dropping words can make two questions the same
		original := q.probe(record.Opposite, record.Original)
		_, q.Question, _ = q.Invert() // it inverted above
		variant := q.probe(record.Opposite, record.Variant)
		variant.Answers, variant.Objects, variant.ObjectNames, variant.Facts = nil, nil, nil, nil
		set.Probes = append(set.Probes, original, variant)
	}
	return set
}
