// Package mesh edits a labelled mesh, and writes the result as a scan of its own.
//
// No edit changes its input, but a result may share memory with it. Lengths are metres, in the axis-aligned frame, with z up.
package mesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Result is an edited scan. Its objects are numbered from 0 without gaps, in their old order.
type Result struct {
	Scan *scene.Mesh // still under the source's id
	// IDs maps old object ids to new. A removed object is absent. One that was swapped in takes the
	// entry of the object that it replaces.
	IDs   map[int]int
	Edits []string // what was done, in words, such as "remove 18 (backpack)"
}

// Scene measures the objects of the edited scan.
func (r *Result) Scene() scene.Scene {
	s, _ := measure.Scene(r.Scan) // an object without vertices had none in the source either
	return s
}

// Read returns the labelled mesh of the scan at a path.
// A cloud is given faces.
func Read(path string) (*scene.Mesh, error) { return readIn(path, scene.Frame{}) }

func readIn(path string, f scene.Frame) (*scene.Mesh, error) {
	scan, err := dataset.Open(path)
	if err != nil {
		return nil, err
	}
	m, err := scan.In(f).Mesh()
	switch {
	case err != nil:
		return nil, err
	case m.Segments == nil && (m.Origin != "" || !scan.Editable()):
		return nil, fmt.Errorf("%s: cannot be edited, since it does not say which object each point is of; give a raw scan, or a cloud with its labels", path)
	case m.Origin != "":
		return WithFaces(m), nil
	}
	return m, nil
}

// WithFaces returns a scan as it is if it has faces. A cloud is given small ones between neighbouring points.
func WithFaces(scan *scene.Mesh) *scene.Mesh {
	if len(scan.Mesh.Faces) > 0 {
		return scan
	}
	if scan.Segments == nil {
		unlabelled := *scan
		unlabelled.Segments, unlabelled.Groups = make([]int, len(scan.Mesh.Points)), nil
		scan = &unlabelled
	}
	return withSkin(scan)
}

// Refusal is the reason why an edit cannot be made cleanly.
type Refusal struct {
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// newResult numbers a scan's objects from 0, in a copy that shares all else with it. The edits say in
// words what was done.
func newResult(scan *scene.Mesh, edits ...string) *Result {
	s := *scan
	s.Groups = slices.Clone(s.Groups)
	return &Result{Scan: &s, IDs: renumber(s.Groups), Edits: edits}
}

// renumber sorts the groups by id, numbers them from 0, and returns the map from old ids to new.
func renumber(groups []scene.Group) map[int]int {
	slices.SortStableFunc(groups, func(a, b scene.Group) int { return cmp.Compare(a.ID, b.ID) })
	ids := make(map[int]int, len(groups))
	for i := range groups {
		ids[groups[i].ID] = i
		groups[i].ID = i
	}
	return ids
}

// Step is one edit of a scan.
type Step func(*scene.Mesh) (*Result, error)

// Chain makes edits one after another. Every step sees the objects under the source's ids.
func Chain(scan *scene.Mesh, steps ...Step) (*Result, error) {
	var edits []string
	for _, step := range steps {
		r, err := step(scan)
		if err != nil {
			return nil, err
		}
		for old, id := range r.IDs {
			r.Scan.Groups[id].ID = old
		}
		scan, edits = r.Scan, append(edits, r.Edits...)
	}
	return newResult(scan, edits...), nil
}

// findGroup returns the position in scan.Groups of the object with the given id.
func findGroup(scan *scene.Mesh, id int) (int, error) {
	if len(scan.Groups) == 0 {
		return 0, fmt.Errorf("%s: %w", scan.ID, scene.ErrNoAnnotation)
	}
	at := slices.IndexFunc(scan.Groups, func(g scene.Group) bool { return g.ID == id })
	if at < 0 {
		return 0, fmt.Errorf("%s has no object %d; a picture of the scan with Style.Labels shows the ids", scan.ID, id)
	}
	return at, nil
}
