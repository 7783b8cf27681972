package scannet

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ReadScene measures the objects of the raw scan in dir: their boxes and centroids in the
// axis-aligned frame, and their mean colours. Ids and labels are those of the aggregation file.
// An object that the file lists twice comes out twice, with equal boxes, for [scene.MergeCopies].
//
// For a test scan the error is [ErrNoAnnotation]. ReadScene is safe for concurrent use.
func ReadScene(dir string) (s scene.Scene, warnings []string, err error) {
	return ReadSceneIn(dir, scene.Frame{})
}

// ReadSceneIn is like [ReadScene], for a scan whose aligned coordinates are in the frame f. It converts them.
func ReadSceneIn(dir string, f scene.Frame) (s scene.Scene, warnings []string, err error) {
	if err := f.Validate(); err != nil {
		return s, nil, err
	}
	raw, err := files.Find(dir)
	s.ID = raw.ID
	if err != nil {
		return s, nil, err
	}
	if len(raw.Groups) == 0 {
		return s, nil, fmt.Errorf("%s: %w", dir, ErrNoAnnotation)
	}
	var scan Scan
	if err := scan.readMeta(raw.Meta); err != nil {
		return s, nil, err
	}
	reader := segments.NewReader()
	defer reader.Release()
	ids, err := reader.Vertices(raw.Segments)
	if err != nil {
		return s, nil, err
	}
	survey := measure.Start(ids)
	defer survey.Release()
	groups, warnings, groupsErr := readGroups(&raw, survey.HasPoints)
	survey.Begin(labelledGroups(groups), f.After(scan.Alignment))
	if err := pointcloud.StreamPLY(raw.Mesh, survey.Add); err != nil {
		return s, nil, err
	}
	// Segments of another scan fit neither the mesh nor the groups, and the lengths show it best.
	if err := cmp.Or(checkLengths(&raw, survey.Seen(), len(ids)), groupsErr); err != nil {
		return s, nil, err
	}
	if scan.Alignment == (mgl64.Mat4{}) {
		warnings = append(warnings, fmt.Sprintf("%s: no %s in %s, so boxes are in the mesh's own frame", s.ID, alignmentKey, s.ID+files.MetaSuffix))
	}
	objects, leftOut := survey.Objects(s.ID)
	s.Type, s.Objects = scan.Type, objects
	s.Room, s.Dataset = scan.Meta[files.RoomKey], scan.Meta[files.DatasetKey]
	return s, append(warnings, leftOut...), nil
}
