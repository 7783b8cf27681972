package files

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// What follows the scan's id in the names of preprocessed arrays.
const (
	AlignedPointsSuffix  = "_aligned_vert.npy"
	PointsSuffix         = "_vert.npy"
	InstancesSuffix      = "_ins_label.npy"
	ClassesSuffix        = "_sem_label.npy"
	AlignedBoxesSuffix   = "_aligned_bbox.npy"
	UnalignedBoxesSuffix = "_unaligned_bbox.npy"
	BoxesSuffix          = "_bbox.npy"
	MatrixSuffix         = "_axis_align_matrix.npy"
)

// ArraySuffixes lists them all, each before any that it ends with.
var ArraySuffixes = []string{
	AlignedPointsSuffix, PointsSuffix, InstancesSuffix, ClassesSuffix,
	AlignedBoxesSuffix, UnalignedBoxesSuffix, BoxesSuffix, MatrixSuffix,
}

// ArrayPrefix reports whether a file's name or path is that of a preprocessed array, and returns
// what comes before the array's kind: "data/scene0011_00" for "data/scene0011_00_aligned_bbox.npy".
func ArrayPrefix(filename string) (prefix string, ok bool) {
	for _, suffix := range ArraySuffixes {
		if prefix, ok := strings.CutSuffix(filename, suffix); ok && !strings.HasPrefix(filepath.Base(filename), "._") {
			return prefix, true
		}
	}
	return "", false
}

// Array returns the path of one of a scan's arrays, or "" if there is no such file.
func Array(prefix, suffix string) string {
	if _, err := os.Lstat(prefix + suffix); errors.Is(err, os.ErrNotExist) {
		return ""
	}
	return prefix + suffix
}

// PointArray returns the path of the array of a scan's points, aligned ones before others, or "".
func PointArray(prefix string) string {
	return cmp.Or(Array(prefix, AlignedPointsSuffix), Array(prefix, PointsSuffix))
}
