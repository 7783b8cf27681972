package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Picture is the image that a scene graph describes.
type Picture struct {
	File   string `json:"file"`  // its name within the folder of pictures
	Width  int    `json:"width"` // in pixels
	Height int    `json:"height"`
}

// stated is a [Fact] as it is stored within its scene.
type stated struct {
	Subject  int    `json:"subject"`
	Relation string `json:"relation"`
	Anchors  []int  `json:"anchors"`
}

func state(facts []Fact) (list []stated) {
	for _, f := range facts {
		list = append(list, stated{f.Subject, f.Relation, f.Anchors})
	}
	return list
}

func (s *Scene) addFacts(list []stated) {
	for _, f := range list {
		s.Facts = append(s.Facts, Fact{SceneID: s.ID, Subject: f.Subject, Relation: f.Relation, Anchors: f.Anchors})
	}
}

func (s *Scene) sortFacts() {
	slices.SortStableFunc(s.Facts, func(a, b Fact) int { return cmp.Compare(a.Subject, b.Subject) })
}

// validateFacts checks that each fact joins objects of the scene.
func (s *Scene) validateFacts(objects map[int]*Object) error {
	for _, f := range s.Facts {
		if f.Relation == "" || len(f.Anchors) == 0 {
			return fmt.Errorf(`%s: a fact about object %d has no "relation" or no "anchors"; give it both`, s.ID, f.Subject)
		}
		for _, id := range append([]int{f.Subject}, f.Anchors...) {
			if objects[id] == nil {
				return fmt.Errorf("%s: a fact (%q) names the object %d, which the scene lacks; remove the fact", s.ID, f.Relation, id)
			}
		}
	}
	return nil
}

func (r *row) setPicture(p *Picture) {
	if p != nil {
		r.PictureFile, r.PictureWidth, r.PictureHeight = &p.File, new(int64(p.Width)), new(int64(p.Height))
	}
}

func (r *row) picture() *Picture {
	if r.PictureFile == nil && r.PictureWidth == nil {
		return nil
	}
	return &Picture{valueOr(r.PictureFile, ""), int(valueOr(r.PictureWidth, 0)), int(valueOr(r.PictureHeight, 0))}
}

// setAnnotation stores an object's attributes, and the facts whose subject it is.
func (r *row) setAnnotation(s *Scene, o *Object) {
	own := lists.Filter(s.Facts, func(f Fact) bool { return f.Subject == o.ID })
	r.Attributes, r.Facts = listCell(o.Attributes), listCell(state(own))
}

func listCell[T string | stated](list []T) *string {
	if len(list) == 0 {
		return nil
	}
	text, _ := json.Marshal(list) // strings and numbers always encode
	return new(string(text))
}

// annotation reads what setAnnotation stores.
func (r *row) annotation(s *Scene, o *Object) error {
	if cell := valueOr(r.Attributes, ""); cell != "" && json.Unmarshal([]byte(cell), &o.Attributes) != nil {
		return fmt.Errorf(`attributes is %.60q; make it a JSON list such as ["white"]`, cell)
	}
	var own []stated
	if cell := valueOr(r.Facts, ""); cell != "" && json.Unmarshal([]byte(cell), &own) != nil {
		return fmt.Errorf(`facts is %.60q; make it a JSON list such as [{"subject":1,"relation":"on","anchors":[2]}]`, cell)
	}
	s.addFacts(own)
	return nil
}
