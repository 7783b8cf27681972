// Package lengths asks for an object's length or height, and for the distance between two objects, in pairs
// of like rooms whose truths are so far apart that no one number earns credit in both.
package lengths

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The forms of question.
const (
	longForm     = "length"
	wideForm     = "width"
	tallForm     = "height"
	distanceForm = "distance"
)

const (
	shortest = 0.3 // the least distance that is asked for, in metres: a scan's edges are a few centimetres out
	oblong   = 1.2 // the least ratio of a thing's width to its depth for the wider side to be surely its front
	boxError = 0.2 // the most by which a distance between boxes may be in doubt, as a share of it
)

// A key is all that the words of a question depend on.
type key struct{ form, first, second string }

// A Question is a measure in one scan.
type Question struct {
	key
	scene   *scene.Scene
	setting *match.Setting
	names   []*refer.Landmark
	objects []*scene.Object
	metres  float64 // to the centimetre
}

// Ask returns the measures that can be trusted in a scene.
func Ask(s *scene.Scene, lexicon *scene.Lexicon) (questions []*Question) {
	g := relations.New(s, relations.Options{Lexicon: lexicon})
	setting := &match.Setting{Room: s.RoomID(), Context: match.ContextOf(s, lexicon)}
	add := func(k key, metres float64, names []*refer.Landmark, objects ...*scene.Object) {
		questions = append(questions, &Question{k, s, setting, names, objects, math.Round(metres*100) / 100})
	}
	landmarks := refer.CoveredLandmarks(lexicon, s)
	for i, m := range landmarks {
		o := m.Members[0]
		if b, known := builds[lexicon.Class(m.Name)]; known && m.Unique() && b.whole(o, g.Floor()) && trueToItsBox(g, o) {
			if b.height[0] > 0 { // a counter's box may hold only its top
				add(key{form: tallForm, first: m.Name}, o.Height(), landmarks[i:i+1], o)
			}
			if plan := o.Plan(); b.across != "" && !askew(o) && (b.across == longForm || plan.Length >= oblong*plan.Width) {
				add(key{form: b.across, first: m.Name}, plan.Length, landmarks[i:i+1], o)
			}
		}
		for _, other := range landmarks[:i] {
			if refer.Match(lexicon, m.Name, other.Name) != refer.Unrelated {
				continue
			}
			a, b, gap := closest(other.Members, m.Members)
			_, _, loosely := closest(slices.Concat(other.Members, other.Rivals), slices.Concat(m.Members, m.Rivals))
			if gap >= shortest && loosely == gap && trueToItsBox(g, a) && trueToItsBox(g, b) &&
				math.Abs(g.Distance(a.ID, b.ID)-gap)+play(g, a)+play(g, b) <= boxError*gap {
				add(key{distanceForm, other.Name, m.Name}, gap, []*refer.Landmark{other, m}, a, b)
			}
		}
	}
	return questions
}

// closest returns the one of each list that come closest together, and their gap.
func closest(these, those []*scene.Object) (a, b *scene.Object, gap float64) {
	gap = math.Inf(1)
	for _, x := range these {
		for _, y := range those {
			if d := x.Gap(y); d < gap {
				a, b, gap = x, y, d
			}
		}
	}
	return a, b, gap
}
