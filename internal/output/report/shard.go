package report

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// Lacks reports whether shard is a further shard of this run: the same model's answers to the same set.
func (r Run) Lacks(shard Run) bool {
	if len(r.Answers) == 0 || len(shard.Answers) == 0 {
		return false
	}
	x, y := r.Answers[0], shard.Answers[0]
	return x.Shard != "" && y.Shard != "" && x.Model == y.Model && x.ProbesHash == y.ProbesHash &&
		!slices.ContainsFunc(r.Answers, func(answer record.Answer) bool { return answer.Shard == y.Shard })
}

// Join adds a shard to the model's first run, which [Run.Lacks] it. The model then takes the name
// that its answers give.
func (m *Model) Join(shard Run) {
	run := &m.Runs[0]
	run.Answers, run.Malformed = append(run.Answers, shard.Answers...), append(run.Malformed, shard.Malformed...)
	run.Warnings = append(run.Warnings, shard.Warnings...)
	m.Name = cmp.Or(shard.Answers[0].Model, m.Name)
}
