package dataset

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// detected holds the nyu40 ids of the 18 classes that VoteNet's box files list.
var detected = files.ScanNet20[2:]

// rewrite writes each of the arrays that the source has.
func (arrays) rewrite(prefix, dir string, c *cloudCopy) (string, error) {
	target, made := filepath.Join(dir, c.id), map[string]pointcloud.TypedArray{}
	for _, suffix := range files.ArraySuffixes {
		if path := files.Array(prefix, suffix); path != "" {
			var err error
			if made[suffix], err = pointcloud.ReadTypedNPY(path); err != nil {
				return "", err
			}
		}
	}
	// The mesh is in the frame of the aligned points if there are any, and the plain ones may be in another.
	plain, err := c.inFrameOf(made[files.PointsSuffix], made[files.AlignedPointsSuffix])
	if err != nil {
		return "", err
	}
	for suffix, a := range made {
		switch suffix {
		case files.AlignedPointsSuffix:
			a = c.carryPoints(a)
		case files.PointsSuffix:
			a = plain.carryPoints(a)
		case files.InstancesSuffix:
			a = c.carry(a, c.setInstance(1, 0))
		case files.ClassesSuffix:
			a = c.carry(a, c.setClass(0, nyu40Of))
		case files.AlignedBoxesSuffix:
			a = c.carryBoxes(a, c.source.Alignment)
		case files.BoxesSuffix, files.UnalignedBoxesSuffix:
			if suffix == files.BoxesSuffix && len(a.Shape) == 2 && a.Shape[1] == 7 { // VoteNet's are aligned, and ScanRefer's are not
				a = c.carryBoxes(a, c.source.Alignment)
			} else {
				a = plain.carryBoxes(a, mgl64.Mat4{})
			}
		}
		if err := files.SaveArray(target+suffix, a); err != nil {
			return "", err
		}
	}
	return target, nil
}

// inFrameOf returns the copy in the frame of a second table of the source's points, which were turned and shifted.
func (c *cloudCopy) inFrameOf(other, own pointcloud.TypedArray) (*cloudCopy, error) {
	if other.Shape == nil || own.Shape == nil {
		return c, nil
	}
	cloud, err := files.PointsOf(c.source.Origin, other)
	if err != nil || len(cloud.Points) != len(c.source.Mesh.Points) {
		return nil, fmt.Errorf("%s: %s and %s do not hold the same points; preprocess the scan again", c.source.Origin, files.PointsSuffix, files.AlignedPointsSuffix)
	}
	var fromFrom, toFrom mgl64.Mat4 // the normal equations of a least-squares fit
	for row, p := range c.source.Mesh.Points {
		if from, to := p.Vec4(1), cloud.Points[row].Vec4(1); from.Dot(to)*0 == 0 {
			fromFrom, toFrom = fromFrom.Add(from.OuterProd4(from)), toFrom.Add(to.OuterProd4(from))
		}
	}
	motion, moved, source := toFrom.Mul4(fromFrom.Inv()), *c, *c.source
	moved.mesh.Transform(motion)
	moved.normals = lists.Map(c.normals, motion.Mat3().Mul3x1)
	source.Mesh.Points, moved.source = cloud.Points, &source
	for i, row := range c.rows {
		if row >= 0 {
			moved.mesh.Points[i] = cloud.Points[row]
		}
	}
	return &moved, nil
}

// carryPoints takes rows of x, y, z, then perhaps a colour, then perhaps a normal.
func (c *cloudCopy) carryPoints(a pointcloud.TypedArray) pointcloud.TypedArray {
	return c.carry(a, c.setPoint, c.setColor(a, 3), func(i int, row []float64) {
		if len(row) >= 9 {
			c.setNormal(i, row[6:])
		}
	})
}

// carryBoxes takes rows of centre, size, nyu40 id and perhaps object id. Those were measured before the
// points were sampled, so an object that has the same bounds as before keeps its row.
func (c *cloudCopy) carryBoxes(a pointcloud.TypedArray, alignment mgl64.Mat4) pointcloud.TypedArray {
	if len(a.Shape) != 2 || a.Shape[1] < 7 {
		return a
	}
	rows, source, edited := slices.Collect(slices.Chunk(a.Values, a.Shape[1])), *c.source, scene.Mesh{Mesh: c.mesh, Alignment: alignment}
	source.Alignment = alignment
	for _, g := range c.groups {
		edited.Groups = append(edited.Groups, scene.Group{ID: g.ID, Segments: []int{g.ID}})
	}
	for _, g := range c.owners {
		edited.Segments = append(edited.Segments, cmp.Or(g, &scene.Group{ID: -1}).ID)
	}
	before, _ := measure.Scene(&source)
	after, _ := measure.Scene(&edited)
	made := pointcloud.TypedArray{Shape: []int{0, a.Shape[1]}, Type: a.Type}
	for _, g := range c.groups {
		o, class := after.Object(g.ID), float64(g.NYU40)
		if o == nil || !slices.Contains(detected, g.NYU40) && !slices.ContainsFunc(rows, func(row []float64) bool { return row[6] == class }) {
			continue
		}
		center, size := o.Center(), o.Size()
		row := slices.Concat(center[:], size[:], []float64{class, float64(g.ID)}, make([]float64, a.Shape[1]))
		if slices.ContainsFunc(before.Objects, func(was scene.Object) bool { return was.Box == o.Box }) {
			copy(row, tightestRow(rows, o.Box, class))
		}
		made.Shape[0], made.Values = made.Shape[0]+1, append(made.Values, row[:a.Shape[1]]...)
	}
	return made
}

// tightestRow returns the centre and size of the smallest box of a class that lies closely around b, or nil.
func tightestRow(rows [][]float64, b pointcloud.Box, class float64) (best []float64) {
	const slack = 0.002
	least := 0.3
	for _, row := range rows {
		size := pointcloud.Vec(row[3:])
		half := size.Mul(0.5).Add(pointcloud.Vec{slack, slack, slack})
		around := pointcloud.Box{Min: pointcloud.Vec(row).Sub(half), Max: pointcloud.Vec(row).Add(half)}
		if gap := size.Sub(b.Size()).Len(); row[6] == class && gap < least && around.Contains(b.Min) && around.Contains(b.Max) {
			best, least = row[:6], gap
		}
	}
	return best
}
