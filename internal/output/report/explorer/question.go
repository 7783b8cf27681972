package explorer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A question is a probe as the page shows it.
type question struct {
	ID      string   `json:"id"`
	Part    string   `json:"part,omitempty"` // its part in the group, such as "Turn 2"
	Ability string   `json:"ability,omitempty"`
	Type    string   `json:"type,omitempty"`
	Scene   string   `json:"scene,omitempty"`
	Image   string   `json:"image,omitempty"`
	Context string   `json:"context,omitempty"`
	Text    string   `json:"text"`
	Choices []string `json:"choices,omitempty"`
	Answers []string `json:"answers,omitempty"`
	Frames  []string `json:"frames,omitempty"`
	Edit    string   `json:"edit,omitempty"` // what was done to its scene, or to that of its pair
	// The objects that the probe concerns: those that its question names, those that its answer names, and the rest.
	Asked   []int `json:"asked,omitempty"`
	Answer  []int `json:"answer,omitempty"`
	Related []int `json:"related,omitempty"`
	Named   []int `json:"named,omitempty"` // others of a class that its words name
	// Stance is where it is asked from: x and y in centimetres, and the heading in degrees.
	Stance []int    `json:"stance,omitempty"`
	Absent []string `json:"absent,omitempty"` // classes that its words name and the annotation lacks
}

func newQuestion(p *record.Probe, o Options) question {
	q := question{
		ID: p.ID, Part: partOf(p), Ability: p.Tags[record.AbilityTag], Type: p.Tags[record.TypeTag], Scene: p.SceneID, Image: p.Image,
		Context: p.Context, Text: p.Question, Choices: p.Choices, Answers: p.Answers, Frames: p.Frames, Edit: p.Tags[record.EditTag],
	}
	if s := o.room(p.SceneID); s != nil && !o.NoGeometry {
		ids := slices.Clone(p.Objects)
		for _, f := range p.Facts {
			if cmp.Or(f.SceneID, s.ID) == s.ID {
				ids = append(append(ids, f.Subject), f.Anchors...)
			}
		}
		q.findObjects(s, present(s, ids), classesAsked(p, o.Lexicon), o.Lexicon)
		if v := p.Viewpoint; v != nil {
			q.Stance = []int{centimetres(v.Position[0]), centimetres(v.Position[1]), int(math.Round(v.Heading))}
		}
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

// classesAsked returns the classes that a question names. The reader of descriptions tells "can" and "stand" from
// the verbs, but takes "the chair stand" for one noun, so a name that follows "the" counts too.
func classesAsked(p *record.Probe, lexicon *scene.Lexicon) []string {
	if class := p.Tags[record.ClassTag]; class != "" && (p.Kind == record.Exist || len(p.Frames) > 0) {
		return []string{lexicon.Class(class)}
	}
	text := p.Context + "\n" + p.Question
	classes := lists.Map(claims.Read(lexicon, text).Mentions, func(m claims.Mention) string { return m.Class })
	for _, m := range lexicon.Find(text) {
		if strings.HasSuffix(strings.ToLower(strings.ReplaceAll(" "+text[:m.Start], "\n", " ")), " the ") {
			classes = append(classes, m.Class)
		}
	}
	if len(p.Frames) > 0 { // "in these frames" names no object
		classes = lo.Without(classes, lexicon.Class("frame"))
	}
	return lo.Uniq(classes)
}

// findObjects sorts the objects that the probe concerns by their part in it. It then looks for each class that the
// question names, unless the probe says which one it means.
func (q *question) findObjects(s *scene.Scene, concerned []int, asked []string, lexicon *scene.Lexicon) {
	answered := lists.Map(lexicon.Find(strings.Join(q.Answers, "\n")), func(m scene.Mention) string { return m.Class })
	for _, id := range concerned {
		is := func(class string) bool { return lexicon.IsA(s.Object(id).Label, class) }
		switch {
		case slices.ContainsFunc(answered, is):
			q.Answer = append(q.Answer, id)
		case slices.ContainsFunc(asked, is):
			q.Asked = append(q.Asked, id)
		default:
			q.Related = append(q.Related, id)
		}
	}
	for _, class := range asked {
		if lexicon.Structural(class) {
			continue
		}
		ids := lo.FilterMap(s.Objects, func(o scene.Object, _ int) (int, bool) { return o.ID, lexicon.IsA(o.Label, class) })
		switch name := lexicon.Name(class); {
		case slices.ContainsFunc(ids, func(id int) bool { return slices.Contains(concerned, id) }):
		case len(ids) > 0:
			q.Named = present(s, append(q.Named, ids...))
		case s.Covers(lexicon, class) && !slices.Contains(q.Absent, name):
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
	case p.Tags[record.TurnedTag] != "":
		return "Turned " + p.Tags[record.TurnedTag] + "°"
	case p.Kind == record.Choices:
		return "Reordered"
	case p.Kind == record.Rephrase:
		return "Reworded"
	}
	return "Variant"
}
