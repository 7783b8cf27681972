package view

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Needs is what must be seen to answer a question: one object from each of its lists.
type Needs [][]*scene.Object

// NeedsOf returns what a probe's answer rests on: every object that it lists, and one of each class that its question
// or its answer names. A count of a class needs all of it, and a "yes" to whether there is one needs any.
// What the scene does not list is not needed, nor are walls, floors and ceilings, nor is anything for a description.
func NeedsOf(p *record.Probe, s *scene.Scene, l *scene.Lexicon) (needs Needs) {
	if p.Kind == record.Describe || p.Form == record.DescriptionForm || len(p.Answers)+len(p.Objects) == 0 {
		return nil
	}
	oneOf := func(objects ...*scene.Object) {
		if objects = lists.Filter(objects, func(o *scene.Object) bool { return o != nil && !l.Shell(o.Label) }); len(objects) > 0 {
			needs = append(needs, objects)
		}
	}
	asked := strings.ReplaceAll(p.Question, "(s)", "") // as in "How many chair(s)"
	topic, noun := question.ParseBare(asked)
	if class := p.Tags[record.ClassTag]; p.Kind == record.Exist && class != "" {
		topic, noun = question.Existence, class
	}
	switch topic {
	case question.Existence:
		if !slices.ContainsFunc(p.Answers, func(a string) bool { return strings.EqualFold(a, "no") }) {
			oneOf(refer.Objects(l, s, noun, refer.Kind)...)
		}
		return needs
	case question.Count:
		for _, o := range refer.Objects(l, s, noun, refer.Kind) {
			oneOf(o)
		}
	}
	ids, _, _ := p.Targets()
	for _, f := range p.Facts {
		ids = slices.Concat(ids, f.Anchors, []int{f.Subject})
	}
	for _, id := range ids {
		oneOf(s.Object(id))
	}
	if len(p.Answers) > 0 { // the first alone, since the others may name other things that would do as well
		asked += "\n" + p.Answers[0]
	}
	for _, m := range l.Find(asked) {
		oneOf(refer.Objects(l, s, m.Class, refer.Kind)...)
	}
	return needs
}

// MetBy reports whether the frames, between them, show all that is needed.
func (n Needs) MetBy(frames []*Frame) bool {
	return lo.EveryBy(n, func(objects []*scene.Object) bool {
		return slices.ContainsFunc(frames, func(f *Frame) bool { return slices.ContainsFunc(objects, f.Shows) })
	})
}
