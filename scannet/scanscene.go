package scannet

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Scene measures the objects of a scan in memory, as [ReadScene] does those of one on disk. Objects
// without vertices are left out, and so are all of a scan that lacks a segment id for each vertex.
func (s *Scan) Scene() scene.Scene {
	measured := scene.Scene{ID: s.ID, Type: s.Type}
	if len(s.Segments) != len(s.Mesh.Points) {
		return measured
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.survey.measure(&s.Mesh, s.Segments, new(s.alignment()))
	for _, g := range slices.SortedStableFunc(slices.Values(s.Groups), func(a, b Group) int { return cmp.Compare(a.ID, b.ID) }) {
		if o, ok := w.survey.object(g.ID, g.Label, slices.Compact(slices.Sorted(slices.Values(g.Segments)))...); ok {
			measured.Objects = append(measured.Objects, o)
		}
	}
	w.survey.contacts.link(measured.Objects)
	return measured
}
