package scannet

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// numbered names the vocabulary of classes that are known only by their number.
const numbered = "class-id"

// ReadLabelledPLY measures the objects of a PLY file whose vertices have an instance and a label
// property. The points are taken as already aligned, and an object's id is its instance number.
// A negative instance is no object, nor is instance 0 with label 0. Labels are read as nyu40 ids,
// unless over a quarter of the objects have one above 40: then they are named "class 57" and so on.
func ReadLabelledPLY(path string) (s scene.Scene, warnings []string, err error) {
	return ReadLabelledPLYIn(path, scene.Frame{})
}

// ReadLabelledPLYIn is like [ReadLabelledPLY], for a scan whose aligned coordinates are in the frame f. It converts them.
func ReadLabelledPLYIn(path string, f scene.Frame) (s scene.Scene, warnings []string, err error) {
	if err := f.Validate(); err != nil {
		return s, nil, err
	}
	s = scene.Scene{ID: files.MeshID(path), Vocabulary: nyu40}
	mesh, err := pointcloud.ReadPLYVertices(path)
	if err != nil {
		return s, nil, err
	}
	instances, classes := files.LabelProperties(mesh)
	if instances == nil || classes == nil {
		return s, nil, notLabelled(path, mesh)
	}
	for i, v := range instances.Values {
		if instances.Type == "ushort" && v == math.MaxUint16 {
			instances.Values[i] = -1
		}
	}
	cloud, err := newLabelledCloud(mesh, instances.Values, classes.Values)
	if err != nil {
		return s, nil, fmt.Errorf("%s: %w", path, err)
	}
	first, name := 0, files.NYU40Name
	if cloud.classOf[0] <= 0 {
		first = 1
	}
	note := fmt.Sprintf("%s: property %q is read as nyu40 ids (1 wall, 2 floor, 3 cabinet, ...)", s.ID, classes.Name)
	if !cloud.fitsNYU40(first) {
		s.Vocabulary, name = numbered, func(class int) string { return "class " + strconv.Itoa(class) }
		note = fmt.Sprintf("%s: property %q does not hold nyu40 ids, so classes are named by number", s.ID, classes.Name)
	}
	s.Objects, warnings = cloud.objects(s.ID, f.After(mgl64.Ident4()), first, 0, name)
	if len(s.Objects) == 0 {
		return s, nil, fmt.Errorf("%s: %w", path, cloud.whyEmpty(first))
	}
	if !fileio.SameName(classes.Name, "nyu40") && !fileio.SameName(classes.Name, "nyu40_id") || s.Vocabulary != nyu40 {
		warnings = append(warnings, note)
	}
	return s, append(warnings, unknownWarnings(&s)...), nil
}

// fitsNYU40 allows for the few stray values that ScanNet's own label meshes hold.
func (c *labelledCloud) fitsNYU40(first int) bool {
	objects, above := 0, 0
	for instance, class := range c.classOf {
		if instance >= first {
			objects++
			if class >= len(files.NYU40) {
				above++
			}
		}
	}
	return 4*above <= objects
}

func notLabelled(path string, mesh *pointcloud.Mesh) error {
	if len(mesh.Points) == 0 {
		return fmt.Errorf("%s: has no vertices; give a PLY file with points", path)
	}
	has := []string{"x", "y", "z"}
	if len(mesh.Colors) > 0 {
		has = append(has, "red", "green", "blue")
	}
	for _, p := range mesh.Properties {
		has = append(has, p.Name)
	}
	return fmt.Errorf("%s: vertices need an instance and a label property, but have %s; add them, or for a ScanNet scan give its folder",
		path, strings.Join(has, ", "))
}
