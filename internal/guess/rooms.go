package guess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// none stands for no class or no type.
const none = -1

// rooms holds all that the context guesser may be told of the scenes. Classes and room types share one numbering.
type rooms struct {
	lexicon *scene.Lexicon
	ids     map[string]int32
	names   []string // a room's type starts with typePrefix
	scans   map[string]*scan
	shared  map[string]*scan // by room: what all its scans hold, which stands in for a scene that is missing
	// teachers are the scans that list all of their objects, which alone can show what goes with what.
	teachers map[string][]*scan // by room
	all      census

	related map[string][]bool // by class asked about, then by id
	sought  map[string]*sought
}

const typePrefix = "type:"

type scan struct {
	roomType int32
	classes  []int32 // in order
}

func (s *scan) clone() scan { return scan{s.roomType, slices.Clone(s.classes)} }

// keepShared drops what the other scan lacks.
func (s *scan) keepShared(other *scan) {
	s.classes = slices.DeleteFunc(s.classes, func(class int32) bool { return !slices.Contains(other.classes, class) })
	if s.roomType != other.roomType {
		s.roomType = none
	}
}

// A view is what the context guesser is told for one query.
type view struct {
	scan            // without the hidden classes
	named  []string // the classes that the question names
	hidden [][]bool // for each of them, the classes that could be the same thing
	sought *sought  // set for an existence question
}

func (v *view) hides(class int32) bool {
	return slices.ContainsFunc(v.hidden, func(related []bool) bool { return related[class] })
}

func (v *view) mayHold(class int32) bool {
	_, held := slices.BinarySearch(v.classes, class)
	return held || v.hides(class)
}

func newRooms(d *scene.Dataset, lexicon *scene.Lexicon) *rooms {
	r := &rooms{
		lexicon: lexicon, ids: map[string]int32{}, scans: map[string]*scan{}, teachers: map[string][]*scan{},
		shared: map[string]*scan{}, related: map[string][]bool{}, sought: map[string]*sought{},
	}
	byLabel := map[string]int32{}
	for i := range d.Scenes {
		s, listed := &d.Scenes[i], &scan{roomType: none}
		if s.Type != "" {
			listed.roomType = r.id(typePrefix + strings.ToLower(s.Type))
		}
		for j := range s.Objects {
			label := s.Objects[j].Label
			if _, seen := byLabel[label]; !seen {
				byLabel[label] = r.id(lexicon.Class(label))
			}
			listed.classes = append(listed.classes, byLabel[label])
		}
		slices.Sort(listed.classes)
		listed.classes = slices.Compact(listed.classes)
		if r.shared[s.RoomID()] == nil {
			first := listed.clone()
			r.shared[s.RoomID()] = &first
		}
		r.shared[s.RoomID()].keepShared(listed)
		if r.scans[s.ID] = listed; s.Exhaustive() {
			r.teachers[s.RoomID()] = append(r.teachers[s.RoomID()], listed)
		}
	}
	r.all = r.census(func(*scan) bool { return true })
	return r
}

func (r *rooms) id(name string) int32 {
	if _, seen := r.ids[name]; !seen {
		r.ids[name], r.names = int32(len(r.names)), append(r.names, name)
	}
	return r.ids[name]
}

// classNamed returns the class of the scenes that an answer names, or none.
func (r *rooms) classNamed(answer string) int32 {
	if mentions := r.lexicon.Find(answer); len(mentions) > 0 {
		answer = mentions[len(mentions)-1].Class
	}
	if id, known := r.ids[r.lexicon.Class(answer)]; known {
		return id
	}
	return none
}

// matching marks the classes that pass a test.
func (r *rooms) matching(test func(class string) bool) []bool {
	marks := make([]bool, len(r.names))
	for id, name := range r.names {
		marks[id] = !strings.HasPrefix(name, typePrefix) && test(name)
	}
	return marks
}

// show gives each query its view. Those that put one question to one room share a view, which has only what
// all of their scenes hold. Else the thing that an edit took from one side would tell the sides apart.
func (r *rooms) show(queries []*query) {
	views, named := map[[2]string]*view{}, map[string][]string{}
	for _, q := range queries {
		s, key := cmp.Or(r.scans[q.probe.SceneID], r.shared[q.probe.RoomID()]), [2]string{q.probe.RoomID(), q.wording}
		if s == nil {
			continue
		}
		v := views[key]
		if v == nil {
			if _, seen := named[q.wording]; !seen {
				named[q.wording] = r.namedBy(q)
			}
			v = r.newView(s, named[q.wording], q.kind == existKind)
			views[key] = v
		}
		v.keepShared(s)
		q.view = v
	}
}

// namedBy returns the classes that a probe asks about, the one whose existence is in question first.
func (r *rooms) namedBy(q *query) (classes []string) {
	if q.noun != "" {
		classes = append(classes, r.lexicon.Class(q.noun))
	}
	for _, m := range r.lexicon.Find(q.probe.Question) {
		if !slices.Contains(classes, m.Class) {
			classes = append(classes, m.Class)
		}
	}
	return classes
}

func (r *rooms) newView(s *scan, named []string, existence bool) *view {
	v := &view{scan: s.clone(), named: named}
	for _, class := range named {
		if r.related[class] == nil {
			r.related[class] = r.matching(func(other string) bool { return other == class || r.lexicon.Related(other, class) })
		}
		v.hidden = append(v.hidden, r.related[class])
	}
	v.classes = slices.DeleteFunc(v.classes, v.hides)
	if existence && len(named) > 0 {
		v.sought = r.seek(named[0])
	}
	return v
}
