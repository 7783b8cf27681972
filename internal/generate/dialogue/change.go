package dialogue

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A change is one edit of a source scene, with its result.
type change struct {
	edit.Edit
	thing *thing // the object, in the source
	noun  *noun  // the class that a swap puts in its place
	view  *view  // the edited scene
	draft *edit.Draft
}

// shownBy reports whether the answers to a question, before and after, are the change's old and new state.
func (c *change) shownBy(q *question, before, after *truth) bool {
	was, is := before.answers[0], after.answers[0]
	switch {
	case q.kind == exist && c.Op == edit.Swap:
		return was == no && is == yes
	case !slices.Contains(before.objects, c.thing.ID), slices.Contains(after.answers, was), slices.Contains(before.answers, is):
		return false
	case q.kind == queryObject && c.Op == edit.Swap:
		return is == c.noun.Name
	case q.kind == queryColor:
		return is == c.Color
	}
	return true
}

// after returns what has become of a thing of the source that was not removed.
func (c *change) after(t *thing) *thing {
	id := t.ID
	if c.draft != nil {
		id = c.draft.IDs[id]
	}
	return c.view.things[slices.IndexFunc(c.view.things, func(u *thing) bool { return u.ID == id })]
}

// rivals returns what would do as well as a swap's new object as the answer to "which object is r anchor".
func (c *change) rivals(r *relation, anchor *thing) []*thing {
	if c.Op != edit.Swap {
		return nil
	}
	return c.view.contenders(c.after(c.thing), r, c.after(anchor))
}

// plan chooses the new colour or class for an edit of t. It gives a refusal if there is none.
func (s *sampler) plan(rng *rand.Rand, v *view, op edit.Op, t *thing) (*change, error) {
	c := &change{Edit: edit.Edit{Op: op, Object: t.ID}, thing: t}
	switch op {
	case edit.Recolor:
		colors := slices.DeleteFunc(relations.ColorNames(), func(color string) bool { return !v.lacks(t, color) })
		if len(colors) == 0 {
			return nil, edit.Refusal("no colour plainly differs from the object's")
		}
		c.Color = seeded.Pick(rng, colors...)
	case edit.Swap:
		var fit func(*scene.Scene) bool
		if s.studio.HasMesh(v.scene) {
			fit = s.studio.HasMesh
		}
		for _, n := range s.replacements(rng, t, v.scene) {
			if d, ok := s.words.donor(rng, n, t, v.scene, fit); ok {
				c.noun, c.Donor, c.DonorObject = n, d.scene, d.object.ID
				return c, nil
			}
		}
		return nil, edit.Refusal("no object of a similar class can take its place")
	}
	return c, nil
}

// replacements lists the classes that may take t's place. Before its near misses come the like classes
// to which turn 1 has mostly said no, or else a class's name would tell a swap from a removal.
func (s *sampler) replacements(rng *rand.Rand, t *thing, in *scene.Scene) []*noun {
	var owed []*noun
	if s.guarded() {
		owed = lists.Filter(s.words.likes(t, in), func(n *noun) bool {
			f := endForm(1, edit.Swap)
			f.noun = n
			return s.ledger.leads[f] < 0
		})
	}
	return append(seeded.Shuffled(rng, owed), s.words.nouns(rng, t, in)...)
}

// apply makes the change: by the studio in a room, and on the graph in a picture.
func (s *sampler) apply(studio *edit.Studio, source *view, c *change) (err error) {
	var edited *scene.Scene
	if source.scene.Picture != nil {
		edited = editPicture(source, c)
	} else if c.draft, err = studio.Try(source.scene, c.Edit); err == nil {
		edited = c.draft.Scene
	}
	if err == nil {
		c.view = newView(edited, s.names, source)
	}
	return err
}

// refusal returns the reason if err is one, and else err.
func refusal(err error) (string, error) {
	if r, ok := errors.AsType[edit.Refusal](err); ok {
		return string(r), nil
	}
	return "", err
}

// editPicture returns the graph of the picture as it will be once edited. Its objects keep their
// ids. A swapped object keeps its relations, and has no known attribute. The parts of a removed or
// swapped object go with it.
func editPicture(source *view, c *change) *scene.Scene {
	s, file := *source.scene, *source.scene.Picture
	plan := c.picturePlan(source.scene)
	s.ID, s.Room = fmt.Sprintf("%s_%.4x", s.ID, sha256.Sum256(fmt.Append(nil, plan))), source.scene.RoomID()
	file.File = filepath.Base(s.ID) + ".png"
	s.Picture, s.Objects = &file, slices.Clone(s.Objects)
	switch o := s.Object(c.Object); c.Op {
	case edit.Recolor:
		o.Attributes = append(slices.DeleteFunc(slices.Clone(o.Attributes), func(a string) bool { return a == c.thing.color }), c.Color)
	case edit.Swap:
		o.Label, o.Attributes = c.noun.Name, nil
	}
	gone := map[int]bool{c.Object: c.Op == edit.Remove}
	for _, t := range source.things {
		if c.Op != edit.Recolor && c.thing.covers(t) {
			gone[t.ID] = true
		}
	}
	s.Objects = slices.DeleteFunc(s.Objects, func(o scene.Object) bool { return gone[o.ID] })
	s.Facts = slices.DeleteFunc(inScene(s.Facts, s.ID), func(f scene.Fact) bool {
		return gone[f.Subject] || slices.ContainsFunc(f.Anchors, func(id int) bool { return gone[id] })
	})
	return &s
}

// covers reports whether most of another thing's box is within t's, in a picture.
func (t *thing) covers(other *thing) bool {
	width := min(t.Max[0], other.Max[0]) - max(t.Min[0], other.Min[0])
	height := min(t.Max[1], other.Max[1]) - max(t.Min[1], other.Min[1])
	return other != t && width > 0 && height > 0 && width*height >= coveredShare*area(other.Object)
}

// Plan tells an image editor what to do. Its fields are those of probes.PictureEdit.
type Plan struct {
	Image, Output        string
	Box                  pointcloud.Box
	Op, Old, New, Object string
}

// picturePlan returns the plan of the change. It lacks the name of the result.
func (c *change) picturePlan(source *scene.Scene) Plan {
	p := Plan{Image: source.Picture.File, Box: c.thing.Box, Op: string(c.Op), Old: c.thing.Name, Object: c.thing.Name}
	switch c.Op {
	case edit.Recolor:
		p.Old, p.New = c.thing.color, c.Color
	case edit.Swap:
		p.New = c.noun.Name
	}
	return p
}

// inScene returns copies of the facts that bear a scene's id.
func inScene(facts []scene.Fact, id string) []scene.Fact {
	facts = slices.Clone(facts)
	for i := range facts {
		facts[i].SceneID = id
	}
	return facts
}
