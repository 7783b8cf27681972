package score

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A place is where an item's targets are, and where its reply puts them.
type place struct {
	said      reply.Located
	unread    bool // a caption came without one box that can be read
	targets   []pointcloud.Box
	proposals *scene.Scene // what its ids stand for; never nil
}

// boxesOf returns the proposals with the given ids. An id that names none is a box that hits nothing.
func (p *place) boxesOf(ids []int) []pointcloud.Box {
	return lists.Map(ids, func(id int) pointcloud.Box {
		if o := p.proposals.Object(id); o != nil {
			return o.Box
		}
		return pointcloud.Box{}
	})
}

func (p *place) predicted() []pointcloud.Box { return append(p.boxesOf(p.said.IDs), p.said.Boxes...) }

func (p *place) lacks(id int) bool { return p.proposals.Object(id) == nil }

// locate finds the true boxes and the proposals of the items that have a place, and notes both in the signature.
func (r *run) locate() error {
	items := lists.Filter(r.items, func(it *item) bool { return it.Locates() && it.graded() })
	if len(items) == 0 {
		return nil
	}
	for _, it := range items {
		if it.place == nil {
			it.place = &place{}
		}
		if it.form == captionForm {
			it.readBox()
		}
	}
	if err := r.findTargets(items); err != nil {
		return err
	}
	return r.findProposals(items)
}

func (r *run) findTargets(items []*item) error {
	var annotated []scene.Scene
	for _, it := range items {
		ids, boxes, _ := it.Targets()
		if it.place.targets = boxes; len(ids) == 0 {
			continue
		}
		if r.Scenes == nil {
			return errors.New("the questions name their targets by id, and the true boxes are in the scans; give those with Options.Scenes")
		}
		s, used := r.Scenes.Scene(it.SceneID), scene.Scene{ID: it.ID}
		if s == nil || s.Picture != nil {
			return fmt.Errorf("the question %q is about the scan %q, which Options.Scenes lacks; add it, for its true boxes", it.ID, it.SceneID)
		}
		for _, id := range ids {
			o := s.Object(id)
			if o == nil {
				return fmt.Errorf("the question %q is about object %d of %s, which has no such object in Options.Scenes; give the scan's whole annotation", it.ID, id, s.ID)
			}
			it.place.targets, used.Objects = append(it.place.targets, o.Box), append(used.Objects, scene.Object{ID: id, Box: o.Box})
		}
		annotated = append(annotated, used)
	}
	if len(annotated) > 0 {
		r.settings = append(r.settings, "targets:"+fingerprint.Scenes(annotated))
	}
	return nil
}

// findProposals refuses replies that go by id where nothing says what the ids stand for. A few among boxes are only wrong.
func (r *run) findProposals(items []*item) error {
	byID := lists.Filter(items, func(it *item) bool { return len(it.place.said.IDs) > 0 })
	const cure = "give the proposals that the model chose from with Options.Boxes, or the scans again if it was shown their annotated objects"
	switch {
	case r.Boxes != nil:
	case len(byID) > len(lists.Filter(items, func(it *item) bool { return len(it.place.said.Boxes) > 0 })):
		return fmt.Errorf("the replies name objects by id, such as %s for %q; %s", byID[0].place.said, byID[0].ID, cure)
	case r.protocol.Name == chatScene && slices.ContainsFunc(items, func(it *item) bool { return it.form == boxForm }):
		return fmt.Errorf("the protocol %s reads only the ids of proposals; for boxes in numbers leave out Options.Protocol, or else %s", chatScene, cure)
	}
	used := map[string]scene.Scene{}
	for _, it := range items {
		if it.place.proposals = (&scene.Scene{}); r.Boxes == nil {
			continue
		}
		s := r.Boxes.Scene(it.SceneID)
		if s == nil {
			return fmt.Errorf("the question %q is about the scan %q, which Options.Boxes lacks; give proposals for every scan", it.ID, it.SceneID)
		}
		if it.place.proposals = s; used[s.ID].ID == "" {
			used[s.ID] = scene.Scene{ID: s.ID, Objects: lists.Map(s.Objects, func(o scene.Object) scene.Object {
				return scene.Object{ID: o.ID, Aliases: o.Aliases, Box: o.Box}
			})}
		}
	}
	if r.Boxes != nil {
		r.settings = append(r.settings, "boxes:"+fingerprint.Scenes(slices.Collect(maps.Values(used))))
	}
	if lost := lists.Filter(byID, func(it *item) bool { return slices.ContainsFunc(it.place.said.IDs, it.place.lacks) }); len(lost) > 0 {
		r.warn("%s with an id that is not among the scan's proposals, such as %s for %q; is Options.Boxes what the model chose from?",
			table.Plural(len(lost), "answer"), lost[0].place.said, lost[0].ID)
	}
	return nil
}
