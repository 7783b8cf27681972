package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const maxBoxText = 64 << 10 // bytes

// setOBB gives an object a box that is written as 3RScan, ScanNet++, ARKitScenes and VSI-Bench write theirs.
func setOBB(o *scene.Object, text json.RawMessage) (err error) {
	var obb struct{ Centroid, AxesLengths, NormalizedAxes []*float64 }
	var numbers []float64
	if len(text) <= maxBoxText && json.Unmarshal(text, &obb) == nil && len(obb.Centroid) == 3 && len(obb.AxesLengths) == 3 && len(obb.NormalizedAxes) == 9 {
		for _, v := range slices.Concat(obb.Centroid, obb.AxesLengths, obb.NormalizedAxes) {
			if v != nil {
				numbers = append(numbers, *v)
			}
		}
	}
	if len(numbers) != 15 {
		return errors.New(`its box needs 3 numbers in "centroid", 3 in "axesLengths" and 9 in "normalizedAxes"; download the file again`)
	}
	o.Oriented, o.Box, err = scene.NewOrientedBox(pointcloud.Vec(numbers), pointcloud.Vec(numbers[3:]), [9]float64(numbers[6:]))
	return err
}

// orient gives each of the scene's objects the box of its group in the file at path. One that was measured
// from points keeps that box if its group has none.
func orient(s *scene.Scene, groups []segments.Group, path string) error {
	boxes := make(map[int]json.RawMessage, len(groups))
	for _, g := range groups {
		boxes[g.ID] = g.OBB
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		if box := boxes[o.ID]; o.Centroid == nil || box != nil && string(box) != "null" {
			if err := setOBB(o, box); err != nil {
				return fmt.Errorf("%s: object %d (%s): %w", path, o.ID, o.Label, err)
			}
		}
	}
	return nil
}

// unmeasured returns the groups' objects in order of id, with no boxes yet.
func unmeasured(groups []segments.Group) (objects []scene.Object) {
	for _, g := range groups {
		objects = append(objects, scene.Object{ID: g.ID, Label: g.Label})
	}
	slices.SortFunc(objects, func(a, b scene.Object) int { return a.ID - b.ID })
	return objects
}

// readCloud reads the points and colours of a mesh that is in the frame of its boxes.
func readCloud(path string) (*pointcloud.Mesh, error) {
	mesh, err := pointcloud.ReadPLYVertices(path)
	if err != nil {
		return nil, err
	}
	return &pointcloud.Mesh{Points: mesh.Points, Colors: mesh.Colors}, nil
}

// needMesh returns the path of a scan's mesh, or says that it lacks one.
func needMesh(dir string, names ...string) (string, error) {
	if path := existing(dir, names...); path != "" {
		return path, nil
	}
	return "", fmt.Errorf("%s: has no mesh; download its %s", dir, names[0])
}
