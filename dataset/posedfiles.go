package dataset

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strconv"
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

// settleCameras completes both cameras from the sizes of a photograph and a depth picture, either of which may
// be missing. The frames' own intrinsics come before those of the scan's .txt file, which are nominal.
func (l *frameFiles) settleCameras(w *walk, photograph, depth string) error {
	nominalColor, nominalDepth := metaCamera(w.meta, "color"), metaCamera(w.meta, "depth")
	if l.color.Fx == 0 && l.depth.Fx == 0 {
		if l.color, l.depth = nominalColor, nominalDepth; l.color.Fx == 0 && l.depth.Fx == 0 {
			return fileio.Errorf(w.Path, 0, "has poses but no camera; put its 4x4 matrix in intrinsic.txt beside them")
		}
		w.warn("%s: has no intrinsics, so the nominal ones of the scan's .txt file are used", w.Path)
	}
	for _, c := range []struct {
		k       *Intrinsics
		picture string
		nominal Intrinsics
	}{{&l.color, photograph, nominalColor}, {&l.depth, depth, nominalDepth}} {
		if c.k.Fx != 0 {
			if err := w.fitCamera(c.k, c.picture, c.nominal); err != nil {
				return err
			}
		}
	}
	var err error
	switch {
	case l.color.Fx == 0:
		l.color, err = sameView(l.depth, photograph, nominalColor)
	case l.depth.Fx == 0:
		if nominalDepth.Width == 0 && image.Pt(l.color.Width, l.color.Height) == scanNetSizes[0] {
			nominalDepth.Width, nominalDepth.Height = scanNetSizes[1].X, scanNetSizes[1].Y
		}
		l.depth, err = sameView(l.color, depth, nominalDepth)
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(l.color.Validate(), l.depth.Validate()); err != nil {
		return fileio.Errorf(w.Path, 0, "%w; export the frames again", err)
	}
	return nil
}

// fitCamera gives a camera its size. Exporters often shrink the pictures and leave the intrinsics as they were.
func (w *walk) fitCamera(k *Intrinsics, picture string, nominal Intrinsics) error {
	actual, err := sizeOf(picture)
	if err != nil {
		return err
	}
	if k.Width == 0 {
		sizes := append([]image.Point{actual, {nominal.Width, nominal.Height}}, scanNetSizes...)
		size := cmp.Or(actual, image.Pt(int(math.Round(2*k.Cx+1)), int(math.Round(2*k.Cy+1))))
		if i := slices.IndexFunc(sizes, func(s image.Point) bool { return k.centred(s.X, s.Y) }); i >= 0 {
			size = sizes[i]
		}
		k.Width, k.Height = size.X, size.Y
	}
	if picture != "" && actual != image.Pt(k.Width, k.Height) {
		w.warn("%s: is %dx%d and its intrinsics are for %dx%d, so they were scaled", picture, actual.X, actual.Y, k.Width, k.Height)
		*k = k.Resized(actual.X, actual.Y)
	}
	return nil
}

// sameView returns k at the size of a picture, or else at the nominal size, or else as it is.
func sameView(k Intrinsics, picture string, nominal Intrinsics) (Intrinsics, error) {
	size, err := sizeOf(picture)
	size = cmp.Or(size, image.Pt(nominal.Width, nominal.Height), image.Pt(k.Width, k.Height))
	return k.Resized(size.X, size.Y), err
}

// sizeOf returns the size of the picture at a path, which is zero for "".
func sizeOf(path string) (image.Point, error) {
	if path == "" {
		return image.Point{}, nil
	}
	data, err := fileio.ReadBytes(path)
	if err != nil {
		return image.Point{}, err
	}
	size, _, err := pictureSize(data)
	if err != nil {
		return size, fileio.Errorf(path, 0, "is not a JPEG, PNG or 16-bit PGM picture (%w); export the frames again", err)
	}
	return size, nil
}

// metaCamera returns the "color" or "depth" camera of a scan's .txt file, or zero if it has no whole one.
func metaCamera(meta map[string]string, which string) Intrinsics {
	value := func(key string) float64 {
		v, _ := strconv.ParseFloat(meta[key], 64) // 0 is no camera's
		return v
	}
	k := Intrinsics{int(value(which + "Width")), int(value(which + "Height")), value("fx_" + which), value("fy_" + which), value("mx_" + which), value("my_" + which)}
	if k.Validate() != nil {
		return Intrinsics{}
	}
	return k
}

// readCamera reads the first of the named files that dir has, as a 3x3 or 4x4 matrix. Without any it returns zero.
func readCamera(dir string, names ...string) (Intrinsics, error) {
	path := existing(dir, names...)
	if path == "" {
		return Intrinsics{}, nil
	}
	values, err := readNumbers(path)
	if err != nil {
		return Intrinsics{}, err
	}
	return cameraOf(path, values)
}

// cameraOf takes a camera without a size from a matrix listed row by row.
func cameraOf(path string, m []float64) (Intrinsics, error) {
	if len(m) != 9 && len(m) != 16 {
		return Intrinsics{}, fileio.Errorf(path, 0, "has %d numbers for a camera, not those of a 3x3 or 4x4 matrix; export the frames again", len(m))
	}
	side := int(math.Sqrt(float64(len(m))))
	k := Intrinsics{Width: 1, Height: 1, Fx: m[0], Fy: m[side+1], Cx: m[2], Cy: m[side+2]}
	if err := k.Validate(); err != nil {
		return Intrinsics{}, fileio.Errorf(path, 0, "%w; export the frames again", err)
	}
	k.Width, k.Height = 0, 0
	return k, nil
}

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

// readNumbers reads a short file of numbers.
func readNumbers(path string) ([]float64, error) {
	values := make([]float64, 0, 16)
	err := numberLines(path, func(_ int, row []float64) error {
		values = append(values, row...)
		return nil
	})
	return values, err
}

// numberLines passes visit the numbers of each line that has any, other than a comment. The slice is reused.
func numberLines(path string, visit func(line int, row []float64) error) error {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return err
	}
	row, number := make([]float64, 0, 8), 0
	for line := range bytes.Lines(text) {
		if number++; line[0] == '#' {
			continue
		}
		if row, err = appendNumbers(row[:0], path, number, line); err == nil && len(row) > 0 {
			err = visit(number, row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// appendNumbers parses a line's numbers, which spaces or commas divide. C's spellings of what is not finite become NaN.
func appendNumbers(values []float64, path string, number int, line []byte) ([]float64, error) {
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || r == ',' }) {
		v, err := strconv.ParseFloat(string(word), 64)
		if err != nil {
			if bare := strings.ToLower(strings.TrimLeft(string(word), "+-")); !strings.HasPrefix(bare, "nan") && !strings.HasPrefix(bare, "1.#") {
				return nil, fileio.Errorf(path, number, "%.40q is not a number; export the frames again", word)
			}
			v = math.NaN()
		}
		values = append(values, v)
	}
	return values, nil
}
