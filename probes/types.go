package probes

import "github.com/sceneprobe/sceneprobe/internal/lang/question"

// TypeOf returns the type of a question: direction, containment, contact, distance, color, shape,
// size, comparison, quantity, usage or other.
//
// The type is that of what is asked, not of a phrase that picks out the object: "What color is the
// chair left of the desk?" is color. "Where is ...?" is direction whatever its answer, so that
// a question has one type with or without answers.
func TypeOf(asked string) string { return question.TypeOf(asked) }
