package edit

import (
	"errors"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const errMesh Refusal = "the mesh cannot be edited cleanly"

// scanCache holds the scans that were used last, since edits of one scene come in runs.
type scanCache struct {
	mu     sync.Mutex
	recent []cachedScan // the latest last
}

type cachedScan struct {
	dir  string
	load func() (*scene.Mesh, error)
}

func (c *scanCache) get(dir string) (*scene.Mesh, error) {
	c.mu.Lock()
	found := cachedScan{dir, sync.OnceValues(func() (*scene.Mesh, error) { return mesh.Read(dir) })}
	if at := slices.IndexFunc(c.recent, func(s cachedScan) bool { return s.dir == dir }); at >= 0 {
		found = c.recent[at]
		c.recent = slices.Delete(c.recent, at, at+1)
	} else if len(c.recent) >= 3*runtime.GOMAXPROCS(0) {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, found)
	c.mu.Unlock()
	return found.load()
}

func (st *Studio) scan(s *scene.Scene) (*scene.Mesh, error) {
	dir, ok := st.options.Locate(s.ID)
	if !ok {
		return nil, errDonorMesh
	}
	scan, err := st.scans.get(dir)
	if err != nil {
		st.fail(err)
	}
	return scan, err
}

// editMesh makes an edit that has passed [check], and measures the result.
func (st *Studio) editMesh(s *scene.Scene, e Edit) (*Draft, error) {
	scan, err := st.scan(s)
	if err != nil {
		return nil, err
	}
	var r *mesh.Result
	switch e.Op {
	case Remove:
		r, err = mesh.Remove(scan, e.Object)
	case Recolor:
		r, err = mesh.Recolor(scan, e.Object, e.Color)
	case Move:
		r, err = mesh.Move(scan, e.Object, e.Offset)
	case Swap:
		var donor *scene.Mesh
		if donor, err = st.scan(e.Donor); err != nil {
			return nil, err
		}
		r, err = mesh.Swap(scan, e.Object, donor, e.DonorObject)
	}
	if err != nil {
		return nil, errMesh
	}
	return meshDraft(s, e, r), nil
}

// meshDraft returns the draft of an edited scan, which can write it.
func meshDraft(s *scene.Scene, e Edit, r *mesh.Result) *Draft {
	d := measure(s, e, r)
	d.write = func(dir, id string) error {
		// Only the same edit, kept by an earlier run, can have the name.
		if err := mesh.Write(dir, id, r); !errors.Is(err, fs.ErrExist) {
			return err
		}
		return nil
	}
	return d
}

// measure returns the draft of an edited scan, with what the source knows and a mesh does not: its
// room, its vocabulary and the objects' fronts and oriented boxes.
func measure(s *scene.Scene, e Edit, r *mesh.Result) *Draft {
	after := r.Scene()
	scene.MergeCopies(&after)
	after.ID, after.Type, after.Room, after.Vocabulary = s.ID, s.Type, s.Room, s.Vocabulary
	after.Dataset, after.Classes = s.Dataset, s.Classes
	ids := maps.Clone(r.IDs)
	for old, id := range r.IDs {
		was, is := s.Object(old), after.Object(id)
		if is == nil {
			delete(ids, old)
			continue
		}
		ids[old] = is.ID
		switch {
		case was == nil:
		case e.Op == Swap && was.ID == e.Object:
			is.Label = e.Donor.Object(e.DonorObject).Label
		default:
			is.Label, is.Front = was.Label, was.Front
			if r.Scan.Origin != "" && staysIn(is, was) { // a sampled cloud's boxes may have come from all of the scan's points
				is.Box = was.Box
			}
			if was.Oriented == nil {
				continue
			}
			if e.Op == Move && was.ID == e.Object && was.Centroid != nil {
				was = shifted(*was, is.Centroid.Sub(*was.Centroid))
			}
			is.Box, is.Oriented = was.Box, was.Oriented
		}
	}
	return &Draft{Scene: &after, IDs: ids}
}

// staysIn reports whether an object has the same points as before, or has only gained some within its box.
func staysIn(is, was *scene.Object) bool {
	const slack = 0.002
	margin := pointcloud.Vec{slack, slack, slack}
	wide := pointcloud.Box{Min: was.Min.Sub(margin), Max: was.Max.Add(margin)}
	return wide.Contains(is.Min) && wide.Contains(is.Max) && was.Size().Sub(is.Size()).Len() < 0.3
}
