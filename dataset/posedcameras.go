package dataset

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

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
