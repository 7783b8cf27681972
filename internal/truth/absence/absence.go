// Package absence decides when an annotation shows that a class is not in a scene.
package absence

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// broad classes cover more than annotators label with them: almost any room holds some container.
var broad = english.NewSet("bin board case chest container person platform rack screen seat stand step tank")

// Index knows the labels of each room. It is not safe for concurrent use.
type Index struct {
	lexicon   *scene.Lexicon
	scans     map[string][]*scene.Scene // by room
	annotated map[[2]string]bool        // by source and class
	classes   []string
	families  map[string][]string
	doubts    map[[2]string]bool  // by label and class
	named     map[string][]string // the classes that people wrote of, by room

	// For AllAbsent, by position in classes.
	reliable map[string][]bool // by source and the classes that it keeps to
	doubted  map[string][]int  // by label
}

// New indexes scenes, which should include every known scan of their rooms.
func New(scenes []scene.Scene, lexicon *scene.Lexicon) *Index {
	x := &Index{
		lexicon: lexicon, scans: map[string][]*scene.Scene{}, annotated: map[[2]string]bool{}, named: map[string][]string{},
		families: map[string][]string{}, doubts: map[[2]string]bool{}, reliable: map[string][]bool{}, doubted: map[string][]int{},
	}
	classes := map[string]bool{}
	for i := range scenes {
		s := &scenes[i]
		x.scans[s.RoomID()] = append(x.scans[s.RoomID()], s)
		for k := range s.Objects {
			class := lexicon.Class(s.Objects[k].Label)
			x.annotated[[2]string{source(s), class}], classes[class] = true, true
		}
	}
	x.classes = slices.Sorted(maps.Keys(classes))
	return x
}

// source names whose annotators labelled the scene, and in which vocabulary.
func source(s *scene.Scene) string { return s.Dataset + "/" + cmp.Or(s.Vocabulary, scene.Raw) }

// Scans returns every scan of the scene's room.
func (x *Index) Scans(s *scene.Scene) []*scene.Scene { return x.scans[s.RoomID()] }

// Reliable reports whether the scene's annotation would list the class if it were there. The scene must
// cover the class, and the class be well defined, neither small nor structural, and annotated in some scene
// of the same dataset and vocabulary.
func (x *Index) Reliable(s *scene.Scene, class string) bool {
	l := x.lexicon
	return s.Covers(l, class) && x.annotated[[2]string{source(s), class}] &&
		!broad[class] && l.Nameable(class) && !l.Unreliable(class) && !l.Structural(class)
}

// deniable reports whether the scene may be said to lack the class, if nothing speaks for one.
func (x *Index) deniable(s *scene.Scene, class string) bool {
	return x.Reliable(s, class) && !x.lexicon.Skipped(class)
}

// Absent reports whether the annotation shows that the scene holds nothing of the class, and nobody
// wrote otherwise.
func (x *Index) Absent(s *scene.Scene, class string) bool {
	if !x.deniable(s, class) || x.Attested(s, class) || x.hosted(s, class) {
		return false
	}
	_, o := x.Doubt(s, class)
	return o == nil
}

// AbsentOnceRemoved reports whether the class would be absent if the scene's objects of that very class were
// taken out. Nothing else in the room, annotated or written of, may pass for one, and no rescan may list more.
func (x *Index) AbsentOnceRemoved(s *scene.Scene, class string) bool {
	passes := func(label string) bool { return x.lexicon.Class(label) != class && x.CouldBe(label, class) }
	if !x.deniable(s, class) || x.hosted(s, class) || slices.ContainsFunc(x.named[s.RoomID()], passes) {
		return false
	}
	removed := len(x.Could(s, class))
	return !slices.ContainsFunc(x.Scans(s), func(scan *scene.Scene) bool {
		could := x.Could(scan, class)
		return len(could) > removed || slices.ContainsFunc(could, func(o *scene.Object) bool { return passes(o.Label) })
	})
}

// AllAbsent returns, in order, every class that is [Index.Absent] from the scene.
func (x *Index) AllAbsent(s *scene.Scene) (classes []string) {
	if s.Incomplete || s.Picture != nil {
		return nil
	}
	key := strings.Join(append([]string{source(s)}, s.Classes...), "\x00")
	if x.reliable[key] == nil {
		x.reliable[key] = lists.Map(x.classes, func(class string) bool { return x.deniable(s, class) })
	}
	absent := slices.Clone(x.reliable[key])
	for _, scan := range x.Scans(s) {
		for i := range scan.Objects {
			for _, class := range x.doubtedBy(scan.Objects[i].Label) {
				absent[class] = false
			}
		}
	}
	for _, named := range x.named[s.RoomID()] {
		for _, class := range x.doubtedBy(named) {
			absent[class] = false
		}
	}
	for i, class := range x.classes {
		if absent[i] && !x.hosted(s, class) {
			classes = append(classes, class)
		}
	}
	return classes
}

// doubtedBy returns the positions of the classes that an object with the label could be.
func (x *Index) doubtedBy(label string) []int {
	classes, known := x.doubted[label]
	if !known {
		for i, class := range x.classes {
			if x.couldBe(label, class) {
				classes = append(classes, i)
			}
		}
		x.doubted[label] = classes
	}
	return classes
}

// Doubt returns an object, in any scan of the room, that could be or imply one of the class, or nil.
func (x *Index) Doubt(s *scene.Scene, class string) (*scene.Scene, *scene.Object) {
	for _, scan := range x.Scans(s) {
		if could := x.Could(scan, class); could != nil {
			return scan, could[0]
		}
	}
	return nil, nil
}

// Could returns the objects of one scan that [Index.CouldBe] of the class.
func (x *Index) Could(s *scene.Scene, class string) (found []*scene.Object) {
	for i := range s.Objects {
		if x.CouldBe(s.Objects[i].Label, class) {
			found = append(found, &s.Objects[i])
		}
	}
	return found
}

// CouldBe reports whether an object with the label could be, or imply, one of the class. It could if the
// label is related to the class or to a parent of it (an armchair may be labelled "office chair"),
// or holds the class's name (a "piano bench" suggests a piano).
func (x *Index) CouldBe(label, class string) bool {
	key := [2]string{label, class}
	could, known := x.doubts[key]
	if !known {
		could = x.couldBe(label, class)
		x.doubts[key] = could
	}
	return could
}

func (x *Index) couldBe(label, class string) bool {
	return strings.Contains(" "+x.lexicon.Class(label)+" ", " "+class+" ") ||
		slices.ContainsFunc(x.family(class), func(c string) bool { return x.lexicon.Related(label, c) })
}

// family returns the class, and those of its parents that annotators use for one sort of thing.
func (x *Index) family(class string) []string {
	if x.families[class] == nil {
		family := []string{class}
		for _, parent := range x.classes {
			if parent != class && !broad[parent] && x.lexicon.Nameable(parent) && x.lexicon.IsA(class, parent) {
				family = append(family, parent)
			}
		}
		x.families[class] = family
	}
	return x.families[class]
}
