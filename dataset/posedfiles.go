package dataset

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// frameFiles is a layout in which each frame has a file for its pose, and perhaps two for its pictures.
type frameFiles struct {
	poses, colors, depths numberedFiles
	// The cameras as the files give them: without a size if they give none, and zero if there is no file.
	color, depth Intrinsics
	perMetre     float32
}

// numberedFiles are the files of a folder whose names are a prefix, a number and one of some suffixes.
type numberedFiles struct {
	dir, prefix string
	suffixes    []string
}

// number returns the number in a file's name, as it is written there.
func (n numberedFiles) number(name string) (digits string, ok bool) {
	rest, ok := strings.CutPrefix(name, n.prefix)
	suffix := strings.TrimLeft(rest, "0123456789")
	digits = rest[:len(rest)-len(suffix)]
	return digits, ok && digits != "" && slices.Contains(n.suffixes, strings.ToLower(suffix))
}

// in reports whether the place has any such file.
func (n numberedFiles) in(at place) bool {
	for _, entry := range at.entries {
		if _, ok := n.number(entry.Name()); ok {
			return true
		}
	}
	return false
}

// list returns the files' names by their numbers. A folder that is missing has none.
func (n numberedFiles) list() (map[string]string, error) {
	names := map[string]string{}
	if !exists(n.dir) {
		return names, nil
	}
	at, err := look(n.dir)
	for _, entry := range at.entries {
		if digits, ok := n.number(entry.Name()); ok && names[digits] == "" {
			names[digits] = entry.Name()
		}
	}
	return names, err
}

func (n numberedFiles) path(name string) string {
	if name == "" {
		return ""
	}
	return filepath.Join(n.dir, name)
}

// byNumber orders strings of digits by their values.
func byNumber(a, b string) int {
	x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y), cmp.Compare(a, b))
}

func (l frameFiles) read(w *walk) error {
	var names [3]map[string]string
	for i, files := range []numberedFiles{l.poses, l.colors, l.depths} {
		var err error
		if names[i], err = files.list(); err != nil {
			return err
		}
	}
	poses, colors, depths := names[0], names[1], names[2]
	numbers := make([]string, 0, len(poses))
	for number := range poses {
		numbers = append(numbers, number)
	}
	slices.SortFunc(numbers, byNumber)
	var firstColor, firstDepth string
	for _, number := range slices.Backward(numbers) {
		firstColor, firstDepth = cmp.Or(colors[number], firstColor), cmp.Or(depths[number], firstDepth)
	}
	if err := l.settleCameras(w, l.colors.path(firstColor), l.depths.path(firstDepth)); err != nil {
		return err
	}
	for _, number := range numbers {
		path := l.poses.path(poses[number])
		pose, err := readPose(path)
		if err != nil {
			return err
		}
		err = w.add(path, Frame{
			Name: number, Stored: pose, Color: l.color, Depth: l.depth,
			color: stored{path: l.colors.path(colors[number])},
			depth: stored{path: l.depths.path(depths[number]), perMetre: cmp.Or(l.perMetre, millimetres)},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// scanNetSizes are those of ScanNet's two cameras.
var scanNetSizes = []image.Point{{1296, 968}, {640, 480}}

func readPose(path string) (mgl64.Mat4, error) {
	values, err := readNumbers(path)
	if err != nil {
		return mgl64.Mat4{}, err
	}
	if len(values) != 16 {
		return mgl64.Mat4{}, fileio.Errorf(path, 0, "has %d numbers, not the 16 of a pose; export the frames again", len(values))
	}
	return mgl64.Mat4(values).Transpose(), nil
}
