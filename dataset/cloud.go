package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// This file holds what the readers of preprocessed scans share.

// A rewriter is a scanReader of preprocessed scans, whose edited copies keep its layout. Its meshes have an Origin.
type rewriter interface {
	// labelled reports, without reading the points, whether the scan has labels for them.
	labelled(path string) bool
	// rewrite writes a copy of the scan at path into dir, and returns the copy's Path.
	rewrite(path, dir string, c *cloudCopy) (string, error)
}

// SaveLike writes an edited mesh into dir, under its ID and in the layout and frame of its Origin, so
// that a loader of the one opens the other. It returns the path at which [Open] finds it. Points that
// the origin has too keep all their values, and faces are written only if the origin has some.
func SaveLike(dir string, m *scene.Mesh) (path string, err error) {
	origin, err := Open(m.Origin)
	if err != nil {
		return "", err
	}
	layout, ok := origin.reader.(rewriter)
	if !ok {
		return "", fmt.Errorf("%s: not a preprocessed scan, so %s cannot be saved like it", m.Origin, m.ID)
	}
	source, err := origin.Mesh()
	if err != nil {
		return "", err
	}
	if len(source.Mesh.Points) == 0 {
		return "", fmt.Errorf("%s: holds no points; preprocess the scan again", m.Origin)
	}
	return layout.rewrite(origin.Path, dir, newCloudCopy(source, m))
}

// A cloudCopy is an edited mesh beside its source, point by point.
type cloudCopy struct {
	id      string
	source  *scene.Mesh
	groups  []scene.Group
	mesh    pointcloud.Mesh  // in the frame of the source's files
	normals []pointcloud.Vec // likewise
	rows    []int            // each point's row in the source, or -1 if it is new
	owners  []*scene.Group   // nil for a point of no object
}

func newCloudCopy(source, m *scene.Mesh) *cloudCopy {
	c := &cloudCopy{id: m.ID, source: source, groups: m.Groups, mesh: m.Mesh}
	if from, to := cmp.Or(m.Alignment, mgl64.Ident4()), cmp.Or(source.Alignment, mgl64.Ident4()); from != to {
		c.mesh.Transform(to.Inv().Mul4(from))
	}
	c.normals = make([]pointcloud.Vec, len(c.mesh.Points))
	for _, f := range c.mesh.Faces {
		a := c.mesh.Points[f[0]]
		normal := c.mesh.Points[f[1]].Sub(a).Cross(c.mesh.Points[f[2]].Sub(a))
		for _, v := range f {
			c.normals[v] = c.normals[v].Add(normal)
		}
	}
	rowsAt, ownerOf := make(map[pointcloud.Vec][]int, len(source.Mesh.Points)), map[int]*scene.Group{}
	for row, p := range source.Mesh.Points {
		rowsAt[p] = append(rowsAt[p], row)
	}
	for i, g := range m.Groups {
		for _, segment := range g.Segments {
			ownerOf[segment] = &m.Groups[i]
		}
	}
	c.rows, c.owners = make([]int, len(c.normals)), make([]*scene.Group, len(c.normals))
	for i, p := range c.mesh.Points {
		if c.rows[i] = -1; len(rowsAt[p]) > 0 {
			c.rows[i], rowsAt[p] = rowsAt[p][0], rowsAt[p][1:]
		}
		if m.Segments != nil {
			c.owners[i] = ownerOf[m.Segments[i]]
		}
		c.normals[i] = c.normals[i].Mul(1 / max(c.normals[i].Len(), math.SmallestNonzeroFloat32))
	}
	return c
}

// carry returns the copy's version of an array with a row for each of the source's points. An old
// point's row starts as it was and a new one's as zeros, and then each of set may change it.
func (c *cloudCopy) carry(a pointcloud.TypedArray, set ...func(point int, row []float64)) pointcloud.TypedArray {
	width := len(a.Values) / len(c.source.Mesh.Points)
	made := pointcloud.TypedArray{Shape: slices.Clone(a.Shape), Type: a.Type, Values: make([]float64, width*len(c.rows))}
	if len(a.Shape) == 0 || a.Shape[0] != len(c.source.Mesh.Points) {
		made.Shape = []int{0} // such as a single row
	}
	made.Shape[0] = len(c.rows)
	for i, from := range c.rows {
		row := made.Values[i*width:][:width]
		if from >= 0 {
			copy(row, a.Values[from*width:])
		}
		for _, set := range set {
			set(i, row)
		}
	}
	return made
}

func (c *cloudCopy) setPoint(i int, row []float64) { copy(row, c.mesh.Points[i][:]) }

func (c *cloudCopy) setNormal(i int, row []float64) {
	if c.rows[i] < 0 {
		copy(row, c.normals[i][:])
	}
}

// setColor writes the colours that are new at the given column, on the scale of a table of the source's x, y, z, red, green and blue.
func (c *cloudCopy) setColor(table pointcloud.TypedArray, column int) func(int, []float64) {
	black, white, colored := files.ColorRange(table)
	return func(i int, row []float64) {
		if !colored || len(c.mesh.Colors) == 0 || c.rows[i] >= 0 && c.source.Mesh.Colors[c.rows[i]] == c.mesh.Colors[i] {
			return
		}
		for k, v := range c.mesh.Colors[i] {
			row[column+k] = black + float64(v)*(white-black)/255
		}
	}
}

// setInstance writes each point's object id plus shift.
func (c *cloudCopy) setInstance(shift, none int) func(int, []float64) {
	return func(i int, row []float64) {
		if row[0] = float64(none); c.owners[i] != nil {
			row[0] = float64(c.owners[i].ID + shift)
		}
	}
}

// setClass writes the class of each new point.
func (c *cloudCopy) setClass(none int, class func(*scene.Group) int) func(int, []float64) {
	return func(i int, row []float64) {
		switch {
		case c.rows[i] >= 0:
		case c.owners[i] == nil:
			row[0] = float64(none)
		default:
			row[0] = float64(class(c.owners[i]))
		}
	}
}

func nyu40Of(g *scene.Group) int { return g.NYU40 }

// label gives a mesh its objects, from an instance and a class on each point. describe names an
// instance, given the class of most of its points, or reports that it is no object.
func label(m *scene.Mesh, instances, classes []float64, describe func(instance, class int) (scene.Group, bool)) error {
	if n := len(m.Mesh.Points); len(instances) != n || len(classes) != n {
		return fmt.Errorf("%s: has %d points, but %d instance labels and %d class labels; preprocess the scan again", m.Origin, n, len(instances), len(classes))
	}
	numbers, classOf, err := files.Instances(instances, classes)
	if err != nil {
		return fmt.Errorf("%s: %w", m.Origin, err)
	}
	m.Segments = numbers
	for _, instance := range slices.Sorted(maps.Keys(classOf)) {
		if g, ok := describe(instance, classOf[instance]); ok {
			g.Segments = []int{instance}
			m.Groups = append(m.Groups, g)
		}
	}
	return nil
}

// measureCloud converts a cloud from the frame f, and measures its objects.
func measureCloud(m *scene.Mesh, f scene.Frame) (scene.Scene, []string, error) {
	converted := *m
	converted.Alignment = f.After(m.Alignment)
	s, warnings := measure.Scene(&converted)
	switch {
	case len(m.Groups) == 0:
		return s, nil, fmt.Errorf("%s: %w", m.Origin, scene.ErrNoAnnotation)
	case len(s.Objects) == 0:
		return s, nil, fmt.Errorf("%s: every labelled point has a coordinate that is NaN or infinite; preprocess the scan again", m.Origin)
	}
	return s, warnings, nil
}

// sideBySide returns one table of coordinates and colours, which may be missing.
func sideBySide(path string, points, colors pointcloud.TypedArray) (pointcloud.TypedArray, error) {
	switch {
	case len(points.Shape) != 2 || points.Shape[1] != 3:
		return points, fmt.Errorf("%s: the coordinates have the shape %v; expected a row of x, y, z for each point", path, points.Shape)
	case colors.Shape == nil:
		return points, nil
	case !slices.Equal(points.Shape, colors.Shape):
		return points, fmt.Errorf("%s: the coordinates have the shape %v, but the colours %v; preprocess the scan again", path, points.Shape, colors.Shape)
	}
	table := pointcloud.TypedArray{Shape: []int{points.Shape[0], 6}, Values: make([]float64, 0, 2*len(points.Values))}
	for at := 0; at < len(points.Values); at += 3 {
		table.Values = append(append(table.Values, points.Values[at:at+3]...), colors.Values[at:at+3]...)
	}
	return table, nil
}
