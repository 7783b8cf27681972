package probes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/generate/situated"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// SituatedOptions say which standpoints [Situated] asks from. The zero value gives the full set.
type SituatedOptions struct {
	Seed uint64
	// Standpoints is the most to ask from. They come a few at a time, to keep the answers balanced.
	Standpoints int
	// Questions, if there are any, give the standpoints: each one's Viewpoint, which its Context tells, as in SQA3D.
	Questions []record.Probe
	// Lexicon names the objects. Nil means the default.
	Lexicon *scene.Lexicon
}

// Validate reports options that make no sense.
func (o SituatedOptions) Validate() error {
	if o.Standpoints != 0 && o.Standpoints < record.Headings {
		return fmt.Errorf("cannot ask from %d standpoints; ask for %d or more, so that the answers are balanced", o.Standpoints, record.Headings)
	}
	return nil
}

// Situated asks on which side of a standpoint an object is, at four headings that have four different answers.
// A group is one standpoint, which each probe tells in its Context and holds as its Viewpoint.
//
// A standpoint of our own is on free floor, and where the scenes allow, its words are also put to another room
// in which every answer differs. Those come first, so a smaller set has a larger share of them.
// One from Questions keeps the words that it came with, which fit no other room, and so gives no sight.
//
// It fails only on options that make no sense. Incomplete scenes and pictures give no probe.
func Situated(d *scene.Dataset, o SituatedOptions) (Set, error) {
	if err := o.Validate(); err != nil {
		return Set{}, err
	}
	o.Lexicon, o.Standpoints = cmp.Or(o.Lexicon, scene.DefaultLexicon()), cmp.Or(o.Standpoints, math.MaxInt)
	if len(o.Questions) > 0 {
		return toldStandpoints(d, o), nil
	}
	asked := make([][]*situated.Question, len(d.Scenes))
	parallel.For(len(asked), func(i int) { asked[i] = situated.NewRoom(&d.Scenes[i], o.Lexicon).Ask(o.Seed) })
	var set Set
	for i := range asked {
		if len(asked[i]) == 0 {
			set.skipScene(&d.Scenes[i], "the scene has no standpoint that words fix and that answers by a margin")
		}
	}
	for _, twins := range situated.Draw(slices.Concat(asked...), o.Standpoints, o.Seed) {
		set.Probes = append(set.Probes, twins.Probes(&o.Seed)...)
	}
	if len(set.Probes) == 0 {
		set.skip("the scenes give too few standpoints to balance the answers")
	}
	return set, nil
}

func toldStandpoints(d *scene.Dataset, o SituatedOptions) (set Set) {
	type standpoint struct {
		scene string
		record.Viewpoint
	}
	var told []situated.Told
	rooms, seen, worded := map[string]*situated.Room{}, map[standpoint]bool{}, map[[2]string]bool{}
	for _, q := range originals(o.Questions) {
		s := d.Scene(q.SceneID)
		switch {
		case q.Viewpoint == nil && q.SourcePose != nil:
			set.skip("the pose cannot be aligned; give the raw scans, or put scans_axis_alignment_matrices.json beside the questions")
		case q.Viewpoint == nil || strings.TrimSpace(q.Context) == "":
			set.skip("the question has no viewpoint, or no situation that tells it")
		case s == nil:
			set.skip("the question's scan is not among the scenes")
		case seen[standpoint{s.ID, *q.Viewpoint}] || worded[[2]string{s.ID, q.Context}]:
			set.skip("another question has the same standpoint")
		default:
			if rooms[s.ID] == nil {
				rooms[s.ID] = situated.NewRoom(s, o.Lexicon)
			}
			t, err := rooms[s.ID].From(&q)
			if err != nil {
				set.skipScene(s, err.Error())
				continue
			}
			told, seen[standpoint{s.ID, *q.Viewpoint}], worded[[2]string{s.ID, q.Context}] = append(told, t), true, true
		}
	}
	set.Probes = situated.ToldProbes(told, o.Standpoints, &o.Seed)
	for range min(len(told), o.Standpoints) - len(set.Probes)/record.Headings {
		set.skip("the standpoint would make one answer commoner than the others")
	}
	return set
}
