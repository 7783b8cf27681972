package audit

import (
	"github.com/sceneprobe/sceneprobe/internal/extract"
	"github.com/sceneprobe/sceneprobe/record"
)

// AskedToExist returns the noun whose existence a probe asks about, and the probe's label: "yes",
// "no", or "" where it has neither. The noun is "" for any other question.
func AskedToExist(p *record.Probe) (noun, label string) {
	if class := p.Tags[record.ClassTag]; p.Kind == record.Exist && class != "" {
		return class, extract.Label(p.Answers)
	}
	if topic, noun := parse(p.Question); topic == Existence {
		return noun, extract.Label(p.Answers)
	}
	return "", ""
}
