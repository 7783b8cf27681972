package audit

import (
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// AskedToExist returns the noun whose existence a probe asks about, and the probe's label: "yes",
// "no", or "" where it has neither. The noun is "" for any other question.
func AskedToExist(p *record.Probe) (noun, label string) {
	if class := p.Tags[record.ClassTag]; p.Kind == record.Exist && class != "" {
		return class, reply.Label(p.Answers)
	}
	if topic, noun := question.ParseBare(p.Question); topic == question.Existence {
		return noun, reply.Label(p.Answers)
	}
	return "", ""
}
