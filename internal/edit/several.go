package edit

import (
	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/scene"
)

// TryRemoving is [Studio.Try] for taking out one or more of a scene's objects in a single edit.
func (st *Studio) TryRemoving(s *scene.Scene, objects []*scene.Object) (d *Draft, err error) {
	if len(objects) == 0 {
		return nil, errNoObject
	}
	ids := make([]int, len(objects))
	for i, o := range objects {
		if _, err := check(s, Edit{Op: Remove, Object: o.ID}, st.options.Lexicon); err != nil {
			return nil, err
		}
		if ids[i] = o.ID; st.room(s).carries(o) { // a mesh would lose what it carries too
			return nil, errCarries
		}
	}
	first := Edit{Op: Remove, Object: ids[0]}
	if st.HasMesh(s) {
		if d, err = st.removeFromMesh(s, first, ids); err != nil {
			return nil, err
		}
	} else {
		d = removeBoxes(s, objects)
	}
	d.source, d.edit, d.also = s, first, ids[1:]
	return d, nil
}

func removeBoxes(s *scene.Scene, objects []*scene.Object) *Draft {
	d := replace(s, objects[0], nil)
	for _, o := range objects[1:] {
		next := replace(d.Scene, d.Scene.Object(d.IDs[o.ID]), nil)
		for old, between := range d.IDs {
			if id, stays := next.IDs[between]; stays {
				d.IDs[old] = id
			} else {
				delete(d.IDs, old)
			}
		}
		d.Scene = next.Scene
	}
	return d
}

func (st *Studio) removeFromMesh(s *scene.Scene, first Edit, ids []int) (*Draft, error) {
	scan, err := st.scan(s)
	if err != nil {
		return nil, err
	}
	steps := make([]mesh.Step, len(ids))
	for i, id := range ids {
		steps[i] = func(m *scene.Mesh) (*mesh.Result, error) { return mesh.Remove(m, id) }
	}
	r, err := mesh.Chain(scan, steps...)
	if err != nil {
		return nil, errMesh
	}
	d := meshDraft(s, first, r)
	if len(d.Scene.Objects) != len(s.Objects)-len(ids) {
		return nil, errMesh
	}
	return d, nil
}
