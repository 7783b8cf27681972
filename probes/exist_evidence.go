package probes

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// DropDisputed leaves out each group, such as a dialogue, that says "no" of a class which the evidence names
// in its room and no scan of the room lists. See [ExistOptions] for evidence. A nil lexicon is the default.
func (s *Set) DropDisputed(d *scene.Dataset, evidence []record.Probe, lexicon *scene.Lexicon) {
	if len(evidence) == 0 {
		return
	}
	index, disputed := absence.New(d.Scenes, cmp.Or(lexicon, scene.DefaultLexicon())), map[string]bool{}
	index.Hear(evidence)
	for i := range s.Probes {
		if p := &s.Probes[i]; !disputed[p.Group] && index.Disputes(p) {
			disputed[p.Group] = true
			s.skip("people wrote of a thing that it calls absent")
		}
	}
	s.Probes = slices.DeleteFunc(s.Probes, func(p record.Probe) bool { return disputed[p.Group] })
}
