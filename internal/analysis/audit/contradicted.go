package audit

import (
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Contradicted returns, by probe id, the evidence against each label that the annotation contradicts.
// It is the part of [Run] that needs no guesser.
func Contradicted(questions []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) map[string]string {
	r := &Result{Items: itemsOf(record.InRooms(questions, scenes))}
	r.check(scenes, lexicon)
	evidence := map[string]string{}
	for _, item := range r.Contradictions {
		evidence[item.ID] = item.Evidence
	}
	return evidence
}
