package dialogue

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A judge grades what may be said of the things of one scene. It is all that tells a room from a picture.
type judge interface {
	// place grades "t is r anchor".
	place(t *thing, r *relation, anchor *thing) relations.Verdict
	// contends reports whether other would do as well as t as the answer to "which object is r anchor".
	contends(other, t *thing, r *relation, anchor *thing) bool
	// nearer reports whether t is plainly closer to a than to b.
	nearer(t, a, b *thing) bool
	// evidence returns the facts behind a place that is graded Yes.
	evidence(t *thing, r *relation, anchor *thing) []scene.Fact
	// color returns the colour that t plainly has, or "".
	color(t *thing) string
	// colored grades "t has this colour".
	colored(t *thing, color string) relations.Verdict
	// role says what a dialogue may do with t.
	role(t *thing) role
}

// A role is what a dialogue may do with a thing. Each allows what those before it allow.
type role int

const (
	backdrop  role = iota // never an answer to "which object"
	bystander             // counts against the uniqueness of others, but is not named
	landmark              // may be named
	paintable             // may be recoloured, but is never said to be absent
	editable              // may be edited
)

type noun = refer.Noun

// A thing is an object with the word for it.
type thing struct {
	*scene.Object
	*noun
	*look
	at   int // its position in the scene
	role role
}

// A look is what is known of a thing apart from its place. An edit that leaves the thing alone keeps it.
type look struct {
	color  string           // the one that it plainly has, or ""
	tints  []tint           // the verdicts so far
	lit    *relations.Graph // judges its colours in a room, where it has the id litID
	litID  int
	others *standIns // see [vocabulary.standIns]
}

type tint struct {
	color   string
	verdict relations.Verdict
}

// A view is a scene as the sampler reads it.
type view struct {
	judge
	scene  *scene.Scene
	names  *refer.Names
	things []*thing
	loose  []*thing           // those that can be taken out; see [sampler.subjects]
	stuck  map[*thing]int     // rises with each swap of the thing that is refused
	found  map[*path]*thing   // see [view.find]
	marks  []*thing           // see [view.landmarks]
	called map[*noun][]*thing // see [view.couldBe]
	short  map[*thing]*path   // see [view.shortPath]
}

// newView reads a scene. An edited one takes over the colours that source, if not nil, has worked out.
func newView(s *scene.Scene, n *refer.Names, source *view) *view {
	v := &view{scene: s, names: n, called: map[*noun][]*thing{}, short: map[*thing]*path{}, stuck: map[*thing]int{}, found: map[*path]*thing{}}
	if s.Picture != nil {
		v.judge = newPictureJudge(s)
	} else {
		v.judge = newRoomJudge(s, n.Lexicon, source)
	}
	things := make([]thing, len(s.Objects))
	v.things = make([]*thing, len(things))
	for i := range things {
		t := &things[i]
		t.Object, t.at, v.things[i] = &s.Objects[i], i, t
		if twin := source.twin(t); twin != nil {
			t.noun, t.look, t.role = twin.noun, twin.look, twin.role
			continue
		}
		t.noun, t.look = n.Of(t.Label, s), &look{}
		if t.role = v.role(t); t.role > backdrop {
			t.color = v.color(t)
		}
	}
	return v
}

// twin returns the thing of a room that shares t's label and stored colour, or nil.
func (v *view) twin(t *thing) *thing {
	if v == nil || t.RGB == nil {
		return nil
	}
	for _, u := range v.things[min(t.at, len(v.things)):] { // an edit gives no object a later position
		if u.RGB == t.RGB && u.Dominant == t.Dominant && u.Label == t.Label && u.Box == t.Box {
			return u
		}
	}
	return nil
}

// couldBe returns the things that someone might call by the name.
func (v *view) couldBe(n *noun) []*thing {
	found, known := v.called[n]
	if !known {
		found = lists.Filter(v.things, func(t *thing) bool { return v.names.Confusable(t.noun, n) })
		v.called[n] = found
	}
	return found
}

// with returns the things that may take the role.
func (v *view) with(r role) []*thing {
	return slices.DeleteFunc(slices.Clone(v.things), func(t *thing) bool { return t.role < r })
}

// framed reports whether a question must say from where the relation is seen.
func (v *view) framed(r *relation) bool { return r.sideways() && v.scene.Picture == nil }

func alike(a, b string) bool { return vocab.Strict.Near(a, b) }

// lacks reports whether t plainly has some colour that nobody would call by this name.
func (v *view) lacks(t *thing, color string) bool {
	return t.color != "" && !alike(t.color, color) && v.colored(t, color) == relations.No
}
