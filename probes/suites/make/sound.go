package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits in metres.
const (
	leastNamed    = 0.3  // the longest side of anything that is named; less is a scrap of it
	leastOpening  = 0.55 // the same for the width of a door or a window
	leastDistance = 0.4  // under this, a box's error is much of the answer
	longestFaced  = 2.5  // "in front of" anything longer is no one place
)

// leastRooms is the number of rooms in which a class must be labelled before its absence says anything.
const leastRooms = 10

var (
	// Every room has a door, whether or not it was scanned.
	neverAbsent = []string{"door"}
	// Annotators differ on whether these are one thing or several.
	neverCounted = []string{"couch", "curtain", "radiator", "shelf", "bookshelf", "cabinet", "counter", "desk", "window"}
	// These have a plain front only where their box is thin.
	flat = []string{"door", "window"}
)

// sound applies the rules that a suite has beyond its generators' own. Each came from reading a draft.
func (s *stock) sound(form string, p *record.Probe) bool {
	about := s.objects(p)
	if form == exist {
		class := p.Tags[record.ClassTag]
		return !s.isAny(class, neverAbsent) && len(s.roomsWith[s.lexicon.Class(class)]) >= leastRooms &&
			(len(about) == 0 || slices.ContainsFunc(about, namedIn(p)))
	}
	switch {
	case slices.ContainsFunc(about, s.isScrap):
		return false
	case form == count:
		return !s.isAny(about[0].Label, neverCounted) && lo.EveryBy(about, namedIn(p)) && distinct(about) && s.rescansAgree(p)
	case form == distance:
		return number(p) >= leastDistance
	case form == standpoint && p.Tags[record.FormTag] == "in-front":
		faced := about[1]
		plan := faced.Plan()
		return plan.Length <= longestFaced && (!s.isAny(faced.Label, flat) || 3*plan.Width <= plan.Length)
	}
	return true
}

func (s *stock) isAny(label string, classes []string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return s.lexicon.IsA(label, class) })
}

func (s *stock) isScrap(o *scene.Object) bool {
	return o.LongestSide() < leastNamed || s.isAny(o.Label, flat) && o.Plan().Length < leastOpening
}

// namedIn tells whether a question has an object's own label, and not only the lexicon's word for it. Whether a
// footrest is an ottoman is not what a suite should test.
func namedIn(p *record.Probe) func(*scene.Object) bool {
	asked := strings.ToLower(p.Question)
	return func(o *scene.Object) bool {
		return strings.Contains(asked, o.Label) || strings.Contains(asked, english.Plural(o.Label))
	}
}

// distinct reports whether each object is labelled once: none has a copy, or its middle within another's box.
func distinct(objects []*scene.Object) bool {
	return !lists.AnyPair(objects, objects, func(a, b *scene.Object) bool {
		inside := a != b
		for axis := range a.Min {
			middle := (a.Min[axis] + a.Max[axis]) / 2
			inside = inside && b.Min[axis] <= middle && middle <= b.Max[axis]
		}
		return inside || len(a.Aliases) > 0
	})
}

// rescansAgree reports whether no scan of the room lists more of the class than the answer says.
func (s *stock) rescansAgree(p *record.Probe) bool {
	class := s.objects(p)[0].Label
	for i := range s.scenes.Scenes {
		scan := &s.scenes.Scenes[i]
		if scan.RoomID() == p.RoomID() && len(refer.Objects(s.lexicon, scan, class, refer.Kind)) > int(number(p)) {
			return false
		}
	}
	return true
}

// number returns the answer of a probe that asks for one, and else 0.
func number(p *record.Probe) float64 {
	n, _ := strconv.ParseFloat(p.Answers[0], 64)
	return n
}
