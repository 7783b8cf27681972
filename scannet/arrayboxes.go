package scannet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// boxFile is an array with a row per object: centre, size, nyu40 id and perhaps the object's id.
type boxFile struct {
	path    string
	objects []scene.Object // in order of id
	hasIDs  bool           // otherwise the ids are row numbers
	aligned bool
}

const maxBoxes = 10_000

func readBoxFile(path string) (boxFile, error) {
	f := boxFile{path: path}
	a, err := pointcloud.ReadNPY(path)
	if err != nil {
		return f, err
	}
	if len(a.Shape) != 2 || a.Shape[1] != 7 && a.Shape[1] != 8 || a.Shape[0] > maxBoxes {
		return f, fmt.Errorf("%s: shape is %v; expected at most %d rows of centre, size, nyu40 id and optionally object id", path, a.Shape, maxBoxes)
	}
	// VoteNet's plain box file has seven columns and is aligned. ScanRefer's has eight and is not.
	f.hasIDs = a.Shape[1] == 8
	f.aligned = !f.hasIDs || strings.HasSuffix(path, files.AlignedBoxesSuffix)
	seen := map[int]bool{}
	for i, row := range slices.Collect(slices.Chunk(a.Values, a.Shape[1])) {
		if !slices.ContainsFunc(row, func(v float64) bool { return v != 0 }) {
			continue // padding
		}
		o, ok := boxRow(row, i)
		if !ok || seen[o.ID] {
			return f, fmt.Errorf("%s: row %d is %v; expected a finite centre, a size of 0 or more, a whole class id and no repeated object id", path, i+1, row)
		}
		seen[o.ID] = true
		f.objects = append(f.objects, o)
	}
	sortByID(f.objects)
	return f, nil
}

func boxRow(row []float64, position int) (scene.Object, bool) {
	center, half := pointcloud.Vec(row), pointcloud.Vec(row[3:]).Mul(0.5)
	class, classOK := files.WholeNumber(row[6])
	id, idOK := position, true
	if len(row) > 7 {
		id, idOK = files.WholeNumber(row[7])
	}
	o := scene.Object{ID: id, Label: files.NYU40Name(class), Box: pointcloud.Box{Min: center.Sub(half), Max: center.Add(half)}}
	return o, classOK && idOK && id >= 0 && slices.Min(half[:]) >= 0 && center.Len()+half.Len() < math.Inf(1)
}

func sortByID(objects []scene.Object) {
	slices.SortFunc(objects, func(a, b scene.Object) int { return cmp.Compare(a.ID, b.ID) })
}

// refine gives the objects, measured from a sample of points, the exact boxes that the file has
// for them, and adds those that the sample missed. It reports false if under half of the boxes
// hold their object's points, which means that the two are in different frames.
func (f *boxFile) refine(objects []scene.Object) ([]scene.Object, bool) {
	var missed []scene.Object
	taken := make([]bool, len(objects))
	matched := 0
	for _, exact := range f.objects {
		if at := f.match(&exact, objects, taken); at >= 0 {
			objects[at].Box, taken[at] = exact.Box, true
			matched++
		} else if f.hasIDs && !slices.ContainsFunc(objects, func(o scene.Object) bool { return o.ID == exact.ID }) {
			missed = append(missed, exact)
		}
	}
	objects = append(objects, missed...)
	sortByID(objects)
	return objects, 2*matched >= len(f.objects)
}

// match returns the position of the object that a box belongs to, or -1. The object must lie in
// the box. Without ids, it is the one of the box's class that fills it best, if within maxGap.
func (f *boxFile) match(exact *scene.Object, objects []scene.Object, taken []bool) int {
	const slack, maxGap = 0.002, 0.3 // metres
	margin := pointcloud.Vec{slack, slack, slack}
	wide := pointcloud.Box{Min: exact.Min.Sub(margin), Max: exact.Max.Add(margin)}
	best, bestGap := -1, maxGap
	for i, o := range objects {
		if taken[i] || !wide.Contains(o.Min) || !wide.Contains(o.Max) {
			continue
		}
		if f.hasIDs && o.ID == exact.ID {
			return i
		}
		if gap := exact.Size().Sub(o.Size()).Len(); !f.hasIDs && o.Label == exact.Label && gap < bestGap {
			best, bestGap = i, gap
		}
	}
	return best
}
