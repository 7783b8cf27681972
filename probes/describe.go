package probes

import (
	"cmp"
	"regexp"

	"github.com/sceneprobe/sceneprobe/internal/synth/descriptions"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// DescribeOptions adjust [Describe].
type DescribeOptions struct {
	// Question replaces "Describe the room.", which is how 3D-LLM and LL3DA ask.
	Question string
	// Generated gives each probe a short true description from templates as its answer, for the
	// reference models to give. It is tagged reference=generated, and no text metric uses it.
	Generated bool
}

// Describe asks for a description of each scene. A probe's id is its scene's, as in LL3DA's files.
// It needs no reference, since a description is judged against the scan.
func Describe(d *scene.Dataset, o DescribeOptions) Set {
	o.Question = cmp.Or(o.Question, "Describe the room.")
	var set Set
	for i := range d.Scenes {
		switch s := &d.Scenes[i]; {
		case !s.Exhaustive():
			set.skip("the scene lists only some of its objects")
		case len(s.Objects) == 0:
			set.skip("the scene has no annotated objects")
		default:
			p := record.Probe{ID: s.ID, Group: s.ID, Kind: record.Describe, Role: record.Original, SceneID: s.ID, Room: s.Room, Question: o.Question}
			if o.Generated {
				p.Answers = []string{cmp.Or(descriptions.Describe(s, descriptions.Options{}).Text, "This is a room.")}
				p.Tags = map[string]string{record.ReferenceTag: "generated"}
			}
			set.Probes = append(set.Probes, p)
		}
	}
	return set
}

var asksForDescription = regexp.MustCompile(`(?i)\b(describe|description|summari[sz]e|caption)\b`)

// DescribeFrom makes a probe of each question that asks for a description. It keeps its id, and its
// answers become the references.
func DescribeFrom(questions []record.Probe) Set {
	var set Set
	for _, q := range originals(questions) {
		switch {
		case q.SceneID == "":
			set.skip("the question names no scene")
		case q.Kind != record.Describe && (len(q.Choices) > 0 || !asksForDescription.MatchString(q.Question)):
			set.skip("the question does not ask for a description")
		default:
			q.Kind, q.Role, q.Group = record.Describe, record.Original, q.ID
			set.Probes = append(set.Probes, q)
		}
	}
	return set
}
