package probes

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// QA tags the questions with their type and changes nothing else. Each keeps its id, so answers to
// the source file are answers to these probes too.
func QA(questions []record.Probe) Set {
	var set Set
	for _, q := range originals(questions) {
		p := derive(q, record.QA, record.Original)
		p.ID, p.Group = q.ID, q.ID
		set.Probes = append(set.Probes, p)
	}
	return set
}

// originals leaves out the variants and repeats, where the questions come from a probe file.
func originals(questions []record.Probe) []record.Probe {
	return slices.DeleteFunc(slices.Clone(questions), func(q record.Probe) bool { return q.Role == record.Variant || q.Role == record.Repeat })
}

// TagTypes gives each question that has no type tag the one from [TypeOf], in place.
func TagTypes(questions []record.Probe) {
	parallel.For(len(questions), func(i int) {
		q := &questions[i]
		if q.Tags == nil {
			q.Tags = map[string]string{}
		}
		if q.Tags[record.TypeTag] == "" {
			q.Tags[record.TypeTag] = TypeOf(q.Question)
		}
	})
}

// TypeOf returns the type of a question: direction, containment, contact, distance, color, shape,
// size, comparison, quantity, usage or other.
//
// The type is that of what is asked, not of a phrase that picks out the object: "What color is the
// chair left of the desk?" is color. "Where is ...?" is direction whatever its answer, so that
// a question has one type with or without answers.
func TypeOf(asked string) string { return question.TypeOf(asked) }
