package explorer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A question is a probe as the page shows it.
type question struct {
	ID      string   `json:"id"`
	Part    string   `json:"part,omitempty"` // its part in the group, such as "Turn 2"
	Type    string   `json:"type,omitempty"`
	Scene   string   `json:"scene,omitempty"`
	Image   string   `json:"image,omitempty"`
	Context string   `json:"context,omitempty"`
	Text    string   `json:"text"`
	Choices []string `json:"choices,omitempty"`
	Answers []string `json:"answers,omitempty"`
	Objects []int    `json:"objects,omitempty"` // those that the probe says it is about
	Named   []int    `json:"named,omitempty"`   // others of a class that its words name
	Absent  []string `json:"absent,omitempty"`  // classes that its words name and the annotation lacks
}

func newQuestion(p *record.Probe, o Options) question {
	q := question{
		ID: p.ID, Part: partOf(p), Type: p.Tags[record.TypeTag], Scene: p.SceneID, Image: p.Image,
		Context: p.Context, Text: p.Question, Choices: p.Choices, Answers: p.Answers,
	}
	if s := o.room(p.SceneID); s != nil && !o.NoGeometry {
		ids := slices.Clone(p.Objects)
		for _, f := range p.Facts {
			if cmp.Or(f.SceneID, s.ID) == s.ID {
				ids = append(append(ids, f.Subject), f.Anchors...)
			}
		}
		q.Objects = present(s, ids)
		q.findNamed(s, o.Lexicon)
	}
	return q
}

// room returns the scene with the given id, unless it is unknown or a picture.
func (o Options) room(id string) *scene.Scene {
	if o.Scenes == nil {
		return nil
	}
	if s := o.Scenes.Scene(id); s != nil && s.Picture == nil {
		return s
	}
	return nil
}

// present returns the ids of the scene's objects that have the given ids or aliases, each once.
func present(s *scene.Scene, ids []int) []int {
	var found []int
	for _, id := range ids {
		if object := s.Object(id); object != nil {
			found = append(found, object.ID)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// findNamed looks for each class that the question names, unless the probe says which one it means.
func (q *question) findNamed(s *scene.Scene, lexicon *scene.Lexicon) {
	for _, mention := range lexicon.Find(q.Text) {
		if lexicon.Structural(mention.Class) {
			continue
		}
		ids := lo.FilterMap(s.Objects, func(o scene.Object, _ int) (int, bool) { return o.ID, lexicon.IsA(o.Label, mention.Class) })
		switch name := lexicon.Name(mention.Class); {
		case slices.ContainsFunc(ids, func(id int) bool { return slices.Contains(q.Objects, id) }):
		case len(ids) > 0:
			q.Named = present(s, append(q.Named, ids...))
		case (s.Picture != nil || s.Covers(lexicon, mention.Class)) && !slices.Contains(q.Absent, name):
			q.Absent = append(q.Absent, name)
		}
	}
}

// partOf names a probe's part in its group. It is empty for an original.
func partOf(p *record.Probe) string {
	switch pair := p.Tags[record.PairTag]; {
	case p.Turn > 0:
		return "Turn " + strconv.Itoa(p.Turn)
	case p.Role == record.Repeat:
		return "Asked again"
	case p.Role != record.Variant:
		return ""
	case p.Kind == record.RandomScene || pair == record.ScenePair:
		return "Another room"
	case p.Kind == record.Opposite || pair == record.OppositePair:
		return "Opposite question"
	case pair == record.EditPair:
		return "Edited room"
	case pair == record.ViewPair:
		return "Other frames"
	case p.Kind == record.Choices:
		return "Reordered"
	case p.Kind == record.Rephrase:
		return "Reworded"
	}
	return "Variant"
}
