package spatial

import (
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Ask returns every question of the given types, or of all but usage, that the graph's scene can answer.
// No key comes twice. An incomplete scene answers none, since it cannot show that "the desk" is the
// only desk, nor that a list of answers is whole. One that keeps to some classes answers only questions
// that name those, since the answer to "what" could be of any other.
func Ask(g *relations.Graph, types ...string) *Sheet { return ask(g, false, types) }

// AskWidely is [Ask] with more questions of left or right, which name "the nearest chair" where there are several.
// Rooms of one type share few objects that are the only one of their class, so [MatchedPairs] needs them.
func AskWidely(g *relations.Graph, types ...string) *Sheet { return ask(g, true, types) }

func ask(g *relations.Graph, widely bool, types []string) *Sheet {
	if s := g.Scene(); s.Incomplete || s.Picture != nil {
		return &Sheet{}
	}
	a := newAsker(g)
	a.widely = widely
	buffer := buffers.Get().(*[]byte)
	a.sheet.data = (*buffer)[:0]
	defer buffers.Put(buffer)
	askers := map[string]func(){
		direction: a.directions, containment: a.containments, contact: a.contacts, distance: a.distances,
		color: a.colors, shape: a.shapes, size: a.sizes, comparison: a.comparisons, quantity: a.counts, usage: a.usages,
	}
	for _, t := range Types() {
		if wanted(t, types) {
			askers[t]()
		}
	}
	*buffer = a.sheet.data
	return a.sheet.close()
}

// buffers lends each scene the room that earlier sheets grew into. A closed sheet has its own copy.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// A thing is an object with the word for it.
type thing struct {
	*scene.Object
	*refer.Noun
	index  int          // in the asker's things
	naming []scene.Fact // what its name rests on, if it is not the only one of its class
	middle mgl64.Vec2   // of its box, on the floor plane
}

// length is the longer side of the box on the floor plane.
func (t *thing) length() float64 {
	if t.Oriented != nil {
		return t.Plan().Length
	}
	return max(t.Max[0]-t.Min[0], t.Max[1]-t.Min[1])
}

// An asker gathers the questions about one scene.
type asker struct {
	widely   bool // see [AskWidely]
	graph    *relations.Graph
	things   []*thing
	unique   []*thing   // those that "the" and their name pick out, in order of name
	classes  [][]*thing // the members of each class that can be counted, in order of name
	unranked []string   // the labels of what is never a [neighbor]: the shell, and objects without a place
	floor    float64    // the lowest height in the scene
	sheet    packer

	graded  map[bond][]relations.Verdict    // see grades
	counted map[*thing]bool                 // see plainCount
	looks   map[*thing]relations.Attributes // see attributes
}

func newAsker(g *relations.Graph) *asker {
	a, lexicon := &asker{graph: g, sheet: newPacker(g.Scene()), floor: math.Inf(1), counted: map[*thing]bool{}, looks: map[*thing]relations.Attributes{}}, g.Lexicon()
	a.graded = map[bond][]relations.Verdict{}
	byName, nouns := map[string][]*thing{}, map[string]*refer.Noun{}
	var kinds scene.Scene // one object of each label, and all that have no place, which is as much as [refer.Exact] needs
	for i := range g.Scene().Objects {
		o := &g.Scene().Objects[i]
		if nouns[o.Label] == nil || o.Min == o.Max {
			nouns[o.Label], kinds.Objects = refer.Of(lexicon, o.Label), append(kinds.Objects, scene.Object{Label: o.Label, Box: o.Box})
		}
		t := &thing{Object: o, Noun: nouns[o.Label], index: len(a.things), middle: o.Center().Vec2()}
		if o.Min != o.Max { // one without a place still counts against the uniqueness of others
			a.things, byName[t.Name] = append(a.things, t), append(byName[t.Name], t)
			a.floor = min(a.floor, o.Min[2])
		}
		if o.Min == o.Max || t.Shell {
			a.unranked = lists.AddNew(a.unranked, o.Label)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		members, first := byName[name], byName[name][0]
		if first.Vague || first.Shell || first.Fixed || !g.Scene().Covers(lexicon, name) || !refer.Exact(lexicon, &kinds, name) {
			continue
		}
		if first.Certain {
			a.classes = append(a.classes, members)
		}
		if len(members) == 1 && first.CanName(first.Object) {
			a.unique = append(a.unique, first)
		}
	}
	return a
}

// key returns the key of a question that names the things.
func key(f *family, pole int, named ...*thing) Key {
	k := Key{family: f, pole: pole}
	for i, t := range named {
		k.classes[i] = t.Name
	}
	return k
}

func ids(things ...*thing) []int { return lists.Map(things, func(t *thing) int { return t.ID }) }

func (a *asker) fact(subject *thing, r relations.Relation, anchors ...*thing) scene.Fact {
	return scene.Fact{SceneID: a.graph.Scene().ID, Subject: subject.ID, Relation: string(r), Anchors: ids(anchors...)}
}

// plain reports whether the fact holds by a margin.
func (a *asker) plain(f scene.Fact) bool { return a.graph.Judge(f) == relations.Yes }

// add records a question with one answer.
func (a *asker) add(k Key, answer string, objects []int, facts ...scene.Fact) {
	a.sheet.question(&Question{Key: k, Answers: []string{answer}, Objects: objects, Facts: facts})
}

// mostAnswers is the most classes that may answer one question. With more, a guess is too often right.
const mostAnswers = 3

// A search looks for the things that answer a question.
type search struct {
	// grade says how well a thing answers. Only a thing graded Yes can carry the question.
	grade func(*thing) relations.Verdict
	// facts returns the facts behind a grade of Yes.
	facts func(*thing) []scene.Fact
	// fair reports whether a thing that barely answers would still be accepted by anyone. Left nil, none would.
	fair func(*thing) bool
	// shells says which grade a wall, floor or ceiling can reach. Left Unknown, they are passed over.
	shells relations.Verdict
}

// list records a question whose answers are the classes that a search finds. It records nothing
// unless one thing answers by a margin, every thing that answers has a name, and no name is far-fetched.
func (a *asker) list(k Key, s search, named ...*thing) {
	if !a.graph.Scene().Exhaustive() {
		return
	}
	var plain, bare []*thing
	var borderline []string
	for _, t := range a.things {
		if t.Shell && s.shells == relations.Unknown || slices.Contains(named, t) {
			continue
		}
		grade := s.grade(t)
		if t.Shell {
			grade = min(grade, s.shells)
		}
		switch {
		case grade == relations.Unknown, grade.Holds() && t.Vague:
			return
		case grade == relations.Yes:
			plain = append(plain, t)
		case grade == relations.BarelyYes:
			bare = append(bare, t)
		case grade == relations.BarelyNo && !slices.Contains(borderline, t.Name):
			borderline = append(borderline, t.Name)
		}
	}
	if len(plain) == 0 {
		return
	}
	q := Question{Key: k, Objects: ids(named...), borderline: borderline}
	for i, t := range slices.Concat(plain, bare) {
		if i >= len(plain) && !slices.Contains(q.Answers, t.Name) && (s.fair == nil || !s.fair(t)) {
			return // a reply that names it could be marked neither right nor wrong
		}
		q.Objects = append(q.Objects, t.ID)
		q.Answers = lists.AddNew(q.Answers, t.Name)
	}
	if len(q.Answers) > mostAnswers {
		return
	}
	for _, t := range plain {
		q.Facts = append(q.Facts, s.facts(t)...)
	}
	a.sheet.question(&q)
}

// related returns the search for what stands in a relation to the anchor. What stands in a looser
// relation that the same words could mean answers too, but barely.
func (a *asker) related(r relations.Relation, anchor *thing, looser ...relations.Relation) search {
	own := a.grades(r, anchor)
	others := lists.Map(looser, func(other relations.Relation) []relations.Verdict { return a.grades(other, anchor) })
	return search{
		grade: func(t *thing) relations.Verdict {
			grade := own[t.index]
			for _, other := range others {
				if other[t.index].Holds() {
					grade = max(grade, relations.BarelyYes)
				}
			}
			return grade
		},
		facts: func(t *thing) []scene.Fact { return []scene.Fact{a.fact(t, r, anchor)} },
	}
}

// A bond is a relation to one anchor.
type bond struct {
	relation relations.Relation
	anchor   *thing
}

// grades returns how each of the things stands in a relation to the anchor. Several families ask, so it tests once.
func (a *asker) grades(r relations.Relation, anchor *thing) []relations.Verdict {
	grades := a.graded[bond{r, anchor}]
	if grades == nil {
		grades = make([]relations.Verdict, len(a.things))
		for i, t := range a.things {
			grades[i] = a.graph.Test(t.ID, r, anchor.ID)
		}
		a.graded[bond{r, anchor}] = grades
	}
	return grades
}
