// Package answer answers a person's question about a room from the room's scene graph, or says why
// it cannot. It refuses whatever it cannot verify: a noun phrase that fits two objects, a word that
// geometry does not show, a fact that holds without a margin.
package answer

import (
	"errors"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The reasons why a question has no verified answer.
var (
	ErrForm       = errors.New("does not ask for an object by its place, a color, a shape or a count")
	ErrRelation   = errors.New("the graph does not have the relation")
	ErrIncomplete = errors.New("the scan lists only some of its objects")
	ErrClass      = errors.New("names a part, a place or a class that the lexicon lacks")
	ErrUnreliable = errors.New("names a class whose annotation is unreliable")
	ErrAbsent     = errors.New("no annotated object fits the words")
	ErrAmbiguous  = errors.New("the words fit several objects")
	ErrUnverified = errors.New("a word or phrase cannot be verified")
	ErrUnsure     = errors.New("the graph is not sure of the answer")
	ErrNoFront    = errors.New("left, right, front and behind need an object whose front is known")
	ErrNothing    = errors.New("the graph finds nothing in that place")
	ErrGiveaway   = errors.New("the question would give its answer away")
)

// Trust says whether a question's descriptions may be taken as true of the room.
type Trust int

// The degrees of trust.
const (
	// Proven takes nothing on trust: the graph must confirm every word.
	Proven Trust = iota
	// Vouched is for the room that a person wrote the question about. A description that the graph
	// can neither confirm nor refute, such as "wooden", is let through, but never tells two objects apart.
	Vouched
	// Answered is Vouched for a question that a person also answered. The graph's answer needs no margin,
	// so it counts only once [Answer.Confirm] finds that the person agrees.
	Answered
)

// Query is a parsed question.
type Query struct {
	property question.Property   // empty where the answer is an object
	noun     question.NounPhrase // what the property is asked of
	place    question.Question   // where the object asked for is
}

// named returns the phrase for the objects that the question names.
func (q Query) named() question.NounPhrase {
	if q.property != "" {
		return q.noun
	}
	return q.place.Anchor
}

// Parse reads a question that asks for an object by its place, or for a color, a shape or a count.
func Parse(text string) (Query, error) {
	property, noun, err := question.ParseProperty(text)
	if !errors.Is(err, question.ErrForm) {
		return Query{property: property, noun: noun}, err
	}
	place, err := question.Parse(text)
	if errors.Is(err, question.ErrForm) {
		err = ErrForm
	}
	return Query{place: place}, err
}

// Room is a scene with its graph. It is not safe for concurrent use.
type Room struct {
	scene   *scene.Scene
	graph   *relations.Graph
	lexicon *scene.Lexicon
	classes []string // of the scene's objects, in their order

	attributes map[int]relations.Attributes // of those that were asked about
}

// NewRoom builds the scene's graph.
func NewRoom(s *scene.Scene, lexicon *scene.Lexicon) *Room {
	r := &Room{scene: s, graph: relations.New(s, relations.Options{Lexicon: lexicon}), lexicon: lexicon}
	r.attributes = map[int]relations.Attributes{}
	r.classes = lists.Map(s.Objects, func(o scene.Object) string { return lexicon.Class(o.Label) })
	return r
}

// Answer answers the question in this room.
func (r *Room) Answer(q Query, trust Trust) (Answer, error) {
	if !r.scene.Exhaustive() { // a picture's annotators leave objects out
		return Answer{}, ErrIncomplete
	}
	var a Answer
	var err error
	switch s := (search{r, trust}); q.property {
	case question.Color, question.Shape:
		a, err = s.attribute(q.property, q.noun)
	case question.Count:
		a, err = s.count(q.noun)
	default:
		a, err = s.objectsAt(q.place)
	}
	if err != nil {
		return Answer{}, err
	}
	a.property, a.lexicon = q.property, r.lexicon
	a.listEvidence(r.scene)
	return a, nil
}

// fact returns a fact about objects given by their index in the scene.
func (r *Room) fact(subject int, relation, value string, anchors ...int) scene.Fact {
	return scene.Fact{SceneID: r.scene.ID, Subject: r.id(subject), Relation: relation, Anchors: lists.Map(anchors, r.id), Value: value}
}

func (r *Room) id(i int) int { return r.scene.Objects[i].ID }
