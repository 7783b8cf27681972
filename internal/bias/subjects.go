package bias

import (
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Subjects returns, for each question, the label of the object whose color, shape or size it asks
// for, as [Result.AddQuestions] reads it. It is "" for any other question.
func Subjects(questions []record.Probe, d *scene.Dataset) []string {
	known, labels := knownNames(questions, d), make([]string, len(questions))
	for i := range questions {
		if q := &questions[i]; lexicons[q.Tags[record.TypeTag]] != nil {
			labels[i], _ = subject(q.Question, annotated(q, d), known)
		}
	}
	return labels
}
