package answer

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A search finds the objects that words name in one room.
type search struct {
	*Room
	trust Trust
}

// found holds objects, by their index in the scene, and the facts that picked them out.
type found struct {
	objects []int
	facts   []scene.Fact
}

// A candidate is an object that a noun phrase has not been shown to exclude.
type candidate struct {
	object int
	fit    refer.Fit
	named  bool // its class is the noun's, not merely one that people confuse with it
	facts  []scene.Fact
}

// A condition judges one description of an object, and gives the facts that confirm it.
type condition func(object int) (refer.Fit, []scene.Fact)

func unverifiable(int) (refer.Fit, []scene.Fact) { return refer.Open, nil }

// one returns the only object that the phrase can mean.
func (s search) one(n question.NounPhrase) (found, error) {
	f, err := s.all(n)
	if err == nil && len(f.objects) > 1 {
		err = ErrAmbiguous
	}
	return f, err
}

// all returns the objects that the phrase means: one for a singular, and for a plural all that fit.
func (s search) all(n question.NounPhrase) (found, error) {
	candidates, err := s.candidates(n)
	if err != nil {
		return found{}, err
	}
	candidates, rivals := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.named }), candidates
	if len(candidates) == 0 {
		return found{}, ErrAbsent
	}
	// A table of its size could be "the desk", unless the speaker saw both.
	if s.trust == Proven && slices.ContainsFunc(rivals, func(c candidate) bool {
		return !c.named && refer.PassesFor(&s.scene.Objects[c.object], &s.scene.Objects[candidates[0].object])
	}) {
		return found{}, ErrAmbiguous
	}
	plural := english.IsPlural(n.Noun)
	if len(candidates) > 1 && !plural {
		return found{}, ErrAmbiguous
	}
	if len(candidates) == 1 && s.trust == Proven && plural != english.IsPlural(s.scene.Objects[candidates[0].object].Label) {
		return found{}, ErrAbsent // one chair is not "the chairs", nor a row of cabinets "the cabinet"
	}
	var f found
	for _, c := range candidates {
		switch {
		case s.trust == Proven && s.lexicon.Unreliable(s.classes[c.object]):
			return found{}, ErrUnreliable
		case c.fit == refer.Open && (s.trust == Proven || len(candidates) > 1):
			return found{}, ErrUnverified
		}
		f.objects, f.facts = append(f.objects, c.object), append(f.facts, c.facts...)
	}
	return f, nil
}

// candidates returns the objects that the phrase might mean. There is at least one.
func (s search) candidates(n question.NounPhrase) ([]candidate, error) {
	class, modifiers, err := s.classOf(n)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	for i, c := range s.classes {
		if grade := refer.Match(s.lexicon, c, class); grade >= refer.Possible {
			candidates = append(candidates, candidate{object: i, fit: refer.Confirmed, named: grade >= refer.Kind})
		}
	}
	if len(candidates) == 0 {
		return nil, ErrAbsent
	}
	conditions, err := s.conditions(modifiers, n.Link)
	if err != nil {
		return nil, err
	}
	for i := range candidates {
		c := &candidates[i]
		for _, holds := range conditions {
			fit, facts := holds(c.object)
			c.fit, c.facts = min(c.fit, fit), append(c.facts, facts...)
		}
	}
	if candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.fit == refer.Refuted }); len(candidates) == 0 {
		return nil, ErrAbsent
	}
	return candidates, nil
}

// classOf returns the class of the longest name that the phrase's words end with, and the words before it.
func (s search) classOf(n question.NounPhrase) (class string, modifiers []string, err error) {
	if len(n.Part) > 0 || !n.IsObject() {
		return "", nil, ErrClass
	}
	if !slices.Contains([]string{"", "the", "a", "an"}, n.Determiner) {
		return "", nil, ErrAmbiguous // "another", "each"
	}
	words := slices.Concat(n.Modifiers, strings.Fields(n.Noun))
	for i := range len(n.Modifiers) + 1 {
		if i < len(n.Modifiers) && isAttribute(words[i]) {
			continue // a "round table" is a table that is round, whatever its label
		}
		if class, ok := s.known(strings.Join(words[i:], " ")); ok {
			return class, words[:i], nil
		}
	}
	return "", nil, ErrClass
}

func (s search) conditions(modifiers []string, link *question.Link) ([]condition, error) {
	var conditions []condition
	if slices.Contains(modifiers, "and") { // neither color of "black and white" need be the main one
		modifiers = []string{"and"}
	}
	for _, word := range modifiers {
		if _, number := english.ParseNumber(word); number || question.IsSelector(word) {
			return nil, ErrAmbiguous // the speaker saw several
		}
		if word != "colored" && word != "shaped" {
			conditions = append(conditions, s.modifier(word))
		}
	}
	if link == nil {
		return conditions, nil
	}
	if link.Text == "and" {
		return nil, ErrAmbiguous
	}
	if posture := link.Posture(); posture != "" && !atRest[posture] {
		conditions = append(conditions, unverifiable)
	}
	place, err := s.place(*link)
	return append(conditions, place), err
}

// place returns the condition that a phrase such as "by the door" sets.
func (s search) place(link question.Link) (condition, error) {
	how, ok := readings[link.Relation]
	switch n := link.Object; {
	case !ok:
		return unverifiable, nil
	case !n.IsObject():
		return s.setting(link.Relation, n), nil
	}
	anchors, err := s.anchors(link.Relation, link.Object)
	if err != nil {
		if s.trust != Proven {
			return unverifiable, nil
		}
		return nil, err
	}
	return func(object int) (refer.Fit, []scene.Fact) {
		if slices.Contains(anchors.objects, object) {
			return refer.Refuted, nil
		}
		verdict, fact := s.test(object, how, anchors.objects...)
		if verdict != relations.Yes {
			return refer.FitOf(verdict), nil
		}
		return refer.Confirmed, append(slices.Clone(anchors.facts), fact)
	}, nil
}

// setting returns the condition of "in the room", "in the kitchen", "on the wall" and the like.
func (s search) setting(relation relations.Relation, n question.NounPhrase) condition {
	if len(n.Part) > 0 || len(n.Modifiers) > 0 || n.Link != nil {
		return unverifiable
	}
	switch {
	case relation == relations.Inside && (n.Noun == "room" || n.Noun == "scene" || strings.EqualFold(n.Noun, s.scene.Type)):
		return func(int) (refer.Fit, []scene.Fact) { return refer.Confirmed, nil }
	case relation == relations.On && n.Noun == "floor":
		return s.heldBy(n.Noun, relations.On)
	case (relation == relations.On || relation == wording.Touching) && n.Noun == "wall":
		return s.heldBy(n.Noun, relations.Attached)
	}
	return unverifiable
}

// heldBy confirms a relation to any wall or floor. It refutes none, since scans miss pieces of both.
func (s search) heldBy(class string, relation relations.Relation) condition {
	return func(object int) (refer.Fit, []scene.Fact) {
		for i, c := range s.classes {
			if c != class {
				continue
			}
			if verdict, fact := s.test(object, reading{means: anyOf(relation)}, i); verdict == relations.Yes {
				return refer.Confirmed, []scene.Fact{fact}
			}
		}
		return refer.Open, nil
	}
}

// known returns the class that the whole of the text names.
func (r *Room) known(text string) (string, bool) {
	class := r.lexicon.Class(text)
	mentions := r.lexicon.Find(text)
	inLexicon := len(mentions) == 1 && mentions[0].Class == class
	return class, r.lexicon.Nameable(class) && (inLexicon || slices.Contains(r.classes, class))
}
