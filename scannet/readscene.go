package scannet

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scanfiles"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// workspace is the memory that reading one scan needs, kept from scan to scan.
type workspace struct {
	cloud    pointcloud.Mesh
	segments segmentReader
	survey   survey
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// ReadScene measures the objects of the raw scan in dir: their boxes and centroids in the
// axis-aligned frame, and their mean colours. Ids and labels are those of the aggregation file.
// An object that the file lists twice comes out twice, with equal boxes, for [scene.MergeCopies].
//
// For a test scan the error is [ErrNoAnnotation]. ReadScene is safe for concurrent use.
func ReadScene(dir string) (s scene.Scene, warnings []string, err error) {
	files, err := scanfiles.Find(dir)
	s.ID = files.ID
	if err != nil {
		return s, nil, err
	}
	if len(files.Groups) == 0 {
		return s, nil, fmt.Errorf("%s: %w", dir, ErrNoAnnotation)
	}
	var scan Scan
	if err := scan.readMeta(files.Meta); err != nil {
		return s, nil, err
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	if err := w.measure(&files, scan.alignment()); err != nil {
		return s, nil, err
	}
	groups, warnings, err := readGroups(&files, func(segment int) bool { return w.survey.find(segment) != nil })
	if err != nil {
		return s, nil, err
	}
	warnings = append(warnings, w.survey.warnings(s.ID)...)
	if scan.Alignment == (mgl64.Mat4{}) {
		warnings = append(warnings, fmt.Sprintf("%s: no %s in %s, so boxes are in the mesh's own frame", s.ID, alignmentKey, s.ID+scanfiles.MetaSuffix))
	}
	s.Type, s.Objects = scan.Type, make([]scene.Object, 0, len(groups))
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Compare(a.ID, b.ID) })
	for _, g := range groups {
		slices.Sort(g.Segments) // copies then sum in the same order, to the same bits
		if o, ok := w.survey.object(g.ID, g.Label, slices.Compact(g.Segments)...); ok {
			s.Objects = append(s.Objects, o)
		} else {
			warnings = append(warnings, fmt.Sprintf("%s: object %d (%s) has no vertices and is left out", s.ID, g.ID, g.Label))
		}
	}
	w.survey.contacts.link(s.Objects)
	return s, warnings, nil
}

// measure surveys the mesh by segment.
func (w *workspace) measure(files *scanfiles.Raw, align mgl64.Mat4) error {
	segments, err := w.segments.read(files.Segments)
	if err != nil {
		return err
	}
	if err := w.cloud.ReadPLYPoints(files.Mesh); err != nil {
		return err
	}
	if err := checkLengths(files, len(w.cloud.Points), len(segments)); err != nil {
		return err
	}
	w.survey.measure(&w.cloud, segments, &align)
	return nil
}
