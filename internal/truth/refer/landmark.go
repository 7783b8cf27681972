package refer

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Landmark is a name by which to find one's way in a room: "the bed", or "the nearest chair".
type Landmark struct {
	*Noun
	Members []*scene.Object // single objects of that class, or of a kind of it
	Rivals  []*scene.Object // whatever else someone might take the name for
}

// looseLength is the least length, in metres, of a landmark whose class annotators label loosely.
const looseLength = 0.4

// elusive names say too little for anyone to find the thing by, or are of things that a room seldom has just one of.
var elusive = english.NewSet(`bar tube rod rail pipe stand rack case container seat machine board mat
	book pillow cushion box bag towel jacket`)

// Unique reports whether "the" and the name pick out one object.
func (m *Landmark) Unique() bool { return len(m.Members) == 1 && len(m.Rivals) == 0 }

// Landmarks returns a room's landmarks in order of name. One of a class that annotators label loosely must be
// unique and large. A scene that lists only some of its objects has none.
func Landmarks(l *scene.Lexicon, s *scene.Scene) []*Landmark {
	if !s.Exhaustive() {
		return nil
	}
	return CoveredLandmarks(l, s)
}

// CoveredLandmarks is [Landmarks] for a question that nothing else in the room bears on. A scene that keeps to
// some classes has those that it [scene.Scene.Covers].
func CoveredLandmarks(l *scene.Lexicon, s *scene.Scene) (found []*Landmark) {
	tried := map[string]bool{}
	for i := range s.Objects {
		o := &s.Objects[i]
		n := Of(l, o.Label)
		if tried[n.Name] || !n.CanName(o) || n.Fixed || n.Person() || elusive[n.Name] {
			continue
		}
		tried[n.Name] = true
		if m := landmark(l, s, n); m != nil && s.Covers(l, n.Name) && (n.Certain || m.Unique() && m.Members[0].LongestSide() >= looseLength) {
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b *Landmark) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

// landmark returns nil if the name may mean something that has no place.
func landmark(l *scene.Lexicon, s *scene.Scene, n *Noun) *Landmark {
	m := &Landmark{Noun: n}
	var alike []*scene.Object
	for _, o := range Objects(l, s, n.Name, Possible) {
		switch own := Of(l, o.Label); {
		case o.Min == o.Max:
			return nil
		case Match(l, o.Label, n.Name) < Kind:
			alike = append(alike, o)
		case own.CanName(o) && Noticeable(o) && (own.Name == n.Name || !l.Fixed(n.Name)): // not everyone counts a shower door as a door
			m.Members = append(m.Members, o)
		default:
			m.Rivals = append(m.Rivals, o)
		}
	}
	for _, o := range alike {
		passes := func(member *scene.Object) bool { return !Of(l, o.Label).Single || PassesFor(o, member) }
		frames := func(member *scene.Object) bool { return l.Structural(o.Label) && o.Gap(member) == 0 } // a door's own frame
		if slices.ContainsFunc(m.Members, passes) && !slices.ContainsFunc(m.Members, frames) {
			m.Rivals = append(m.Rivals, o)
		}
	}
	if len(m.Members) == 0 {
		return nil
	}
	return m
}
