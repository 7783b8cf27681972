// Package probes builds the questions that tell a model that looks from one that guesses.
// There is one generator for each kind of probe, and each returns a [Set]. The same inputs and options
// give the same probes on any number of cores.
//
// [QA], [RandomScene], [SR], [Opposite], [Choices] and [Rephrase] build on questions, which are
// probes themselves: of these they take the originals, and leave them unchanged. [Spatial], [Exist],
// [Situated], [Measure], [Seen], [Describe] and [Dialogue] write their own questions from scenes. [WithRepeats] adds a control to any set.
//
// Set options by field name, since later versions may add fields. A field left zero has its default.
//
// Probes may share slices with each other and with their sources, so copy one before you change it.
package probes

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Set is what a generator built, and what it had to leave out.
type Set struct {
	Probes []record.Probe
	// Skipped counts the candidates that gave no probe, by reason. The reasons are for people to read,
	// and their wording may change.
	Skipped map[string]int
}

func (s *Set) skip(reason string) {
	if s.Skipped == nil {
		s.Skipped = map[string]int{}
	}
	s.Skipped[reason]++
}

// skipScene counts a scene that gave nothing, for the reason given unless it could never give a question about geometry.
func (s *Set) skipScene(in *scene.Scene, reason string) {
	switch {
	case in.Picture != nil:
		reason = "the scene is a picture, which has no geometry in metres"
	case in.Incomplete:
		reason = "the scene lists only some of its objects"
	}
	s.skip(reason)
}

// derive starts a probe from a source question. Its id holds its kind and role, so that answers to
// one probe set never pass for answers to another. The result shares slices, but not tags, with source.
func derive(source record.Probe, kind record.Kind, role record.Role) record.Probe {
	p := source
	p.Kind, p.Role = kind, role
	p.SourceID = cmp.Or(p.SourceID, source.ID)
	p.Group = source.ID + "/" + string(kind)
	p.ID = p.Group + "/" + string(role)
	p.Tags = map[string]string{}
	maps.Copy(p.Tags, source.Tags)
	if p.Tags[record.TypeTag] == "" {
		p.Tags[record.TypeTag] = "other" // the types say nothing of an exam question without a scene
		if p.SceneID != "" || len(p.Choices) == 0 {
			p.Tags[record.TypeTag] = TypeOf(p.Question)
		}
	}
	return p
}

// withoutTruth is for a variant, to which its source's answers and evidence do not apply.
func withoutTruth(p record.Probe) record.Probe {
	p.Answers, p.Objects, p.ObjectNames, p.Facts = nil, nil, nil, nil
	return p
}

// WithRepeats adds the repeat control: after each group, its original once more, unchanged. A model
// that disagrees with itself gets a low hallucination rate for the wrong reason, and this shows it.
func WithRepeats(probes []record.Probe) []record.Probe {
	out := make([]record.Probe, 0, 2*len(probes))
	start := 0
	for end := 1; end <= len(probes); end++ {
		if end < len(probes) && probes[end].Group == probes[start].Group {
			continue
		}
		group := probes[start:end]
		out, start = append(out, group...), end
		if slices.ContainsFunc(group, func(p record.Probe) bool { return p.Role == record.Repeat }) {
			continue
		}
		for _, p := range group {
			if p.Role == record.Original {
				p.ID, p.Role = p.ID+"/repeat", record.Repeat
				out = append(out, p)
			}
		}
	}
	return out
}
