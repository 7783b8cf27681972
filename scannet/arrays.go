package scannet

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/scene"
)

// What follows the scan's id in the names of preprocessed arrays.
const (
	alignedPointsSuffix  = "_aligned_vert.npy"
	pointsSuffix         = "_vert.npy"
	instancesSuffix      = "_ins_label.npy"
	classesSuffix        = "_sem_label.npy"
	alignedBoxesSuffix   = "_aligned_bbox.npy"
	unalignedBoxesSuffix = "_unaligned_bbox.npy"
	boxesSuffix          = "_bbox.npy"
	matrixSuffix         = "_axis_align_matrix.npy"
)

// ArrayPrefix reports whether a file's name or path is that of a preprocessed array, and returns
// what comes before the array's kind: "data/scene0011_00" for "data/scene0011_00_aligned_bbox.npy".
func ArrayPrefix(filename string) (prefix string, ok bool) {
	for _, suffix := range []string{
		alignedPointsSuffix, pointsSuffix, instancesSuffix, classesSuffix,
		alignedBoxesSuffix, unalignedBoxesSuffix, boxesSuffix, matrixSuffix,
	} {
		if prefix, ok := strings.CutSuffix(filename, suffix); ok && !strings.HasPrefix(filepath.Base(filename), "._") {
			return prefix, true
		}
	}
	return "", false
}

// ReadArrays reads one scan from the arrays that VoteNet, ScanRefer or MMDetection3D make of it;
// see [ArrayPrefix]. Labels are nyu40 names, and ids are ScanNet's: the stored instance less one.
//
// Objects are measured from the points. Those are often a sample, so an object that the box file
// lists takes its box from there. With boxes alone the scene is Incomplete. For points without any
// annotation the error is [ErrNoAnnotation].
func ReadArrays(prefix string) (s scene.Scene, warnings []string, err error) {
	a := arrayScan{prefix: prefix, scene: scene.Scene{ID: filepath.Base(prefix), Vocabulary: nyu40}}
	if err := a.read(); err != nil {
		return scene.Scene{ID: a.scene.ID}, nil, err
	}
	return a.scene, append(a.warnings, unknownWarnings(&a.scene)...), nil
}

// arrayScan is one scan's arrays, being read.
type arrayScan struct {
	prefix   string
	boxes    boxFile
	scene    scene.Scene
	warnings []string
}

// path returns the path of an array, or "" if there is no such file.
func (a *arrayScan) path(suffix string) string {
	if _, err := os.Lstat(a.prefix + suffix); errors.Is(err, os.ErrNotExist) {
		return ""
	}
	return a.prefix + suffix
}

func (a *arrayScan) warn(format string, args ...any) {
	a.warnings = append(a.warnings, a.scene.ID+": "+fmt.Sprintf(format, args...))
}

func (a *arrayScan) read() (err error) {
	points := cmp.Or(a.path(alignedPointsSuffix), a.path(pointsSuffix))
	instances, classes := a.path(instancesSuffix), a.path(classesSuffix)
	boxes := cmp.Or(a.path(alignedBoxesSuffix), a.path(boxesSuffix))
	if boxes != "" {
		if a.boxes, err = readBoxFile(boxes); err != nil {
			return err
		}
	}
	switch {
	case points != "" && instances != "" && classes != "":
		err = a.readPoints(points, instances, classes)
	case boxes != "":
		if points+instances+classes != "" {
			a.warn("only the boxes are read, since points need all of %s, %s and %s", pointsSuffix, instancesSuffix, classesSuffix)
		}
		a.useBoxes()
	case points == "" || instances+classes != "":
		return fmt.Errorf("%s: needs %s, %s and %s together, or %s; preprocess the scan again",
			a.prefix, pointsSuffix, instancesSuffix, classesSuffix, alignedBoxesSuffix)
	}
	// An empty box file is a room without furniture, but empty point labels are a test scan.
	if err == nil && len(a.scene.Objects) == 0 && !a.scene.Incomplete {
		return fmt.Errorf("%s: %w", a.prefix, ErrNoAnnotation)
	}
	return err
}

func (a *arrayScan) useBoxes() {
	a.scene.Objects, a.scene.Incomplete = a.boxes.objects, true
	if !a.boxes.hasIDs {
		a.warn("%s has no object ids, so ids are row numbers, not ScanNet's", filepath.Base(a.boxes.path))
	}
	if !a.boxes.aligned {
		a.warn("%s may not be axis-aligned; add %s", filepath.Base(a.boxes.path), a.scene.ID+alignedBoxesSuffix)
	}
}

// readPoints measures the objects, and checks against the boxes that they are in the aligned frame.
func (a *arrayScan) readPoints(points, instances, classes string) error {
	cloud, err := readLabelledArrays(points, instances, classes)
	if err != nil {
		return err
	}
	saysAligned := strings.HasSuffix(points, alignedPointsSuffix)
	frames := []mgl64.Mat4{mgl64.Ident4()}
	if path := a.path(matrixSuffix); path != "" && !saysAligned {
		matrix, err := readMatrix(path)
		if err != nil {
			return err
		}
		frames = []mgl64.Mat4{matrix, mgl64.Ident4()} // the points may have been aligned already
	}
	if !a.boxes.aligned {
		if a.boxes.path != "" && !saysAligned && len(frames) == 1 {
			a.warn("%s may not be axis-aligned; add %s", filepath.Base(points), a.scene.ID+alignedPointsSuffix)
		}
		a.boxes = boxFile{}
	}
	for _, frame := range frames {
		objects, warnings := cloud.objects(a.scene.ID, frame, 1, 1, nyu40Name)
		if merged, agree := a.boxes.refine(objects); agree {
			a.scene.Objects, a.warnings = merged, append(a.warnings, warnings...)
			return nil
		}
	}
	a.warn("the points of %s do not lie in the boxes of %s, so only the boxes are read; add the right %s",
		filepath.Base(points), filepath.Base(a.boxes.path), a.scene.ID+alignedPointsSuffix)
	a.useBoxes()
	return nil
}
