package scannet

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ReadArrays reads one scan from the arrays that VoteNet, ScanRefer or MMDetection3D make of it.
// The prefix is what their paths share: "data/scene0011_00" for "data/scene0011_00_vert.npy".
// Labels are nyu40 names, and ids are ScanNet's: the stored instance less one.
//
// Objects are measured from the points. Those are often a sample, so an object that the box file
// lists takes its box from there. With boxes alone the scene is Incomplete. For points without any
// annotation the error is [ErrNoAnnotation].
func ReadArrays(prefix string) (s scene.Scene, warnings []string, err error) {
	return ReadArraysIn(prefix, scene.Frame{})
}

// ReadArraysIn is like [ReadArrays], for a scan whose aligned coordinates are in the frame f. It converts them.
func ReadArraysIn(prefix string, f scene.Frame) (s scene.Scene, warnings []string, err error) {
	if err := f.Validate(); err != nil {
		return s, nil, err
	}
	a := arrayScan{prefix: prefix, frame: f, whyEmpty: ErrNoAnnotation, scene: scene.Scene{ID: filepath.Base(prefix), Vocabulary: nyu40}}
	if err := a.read(); err != nil {
		return scene.Scene{ID: a.scene.ID}, nil, err
	}
	return a.scene, append(a.warnings, unknownWarnings(&a.scene)...), nil
}

// arrayScan is one scan's arrays, being read.
type arrayScan struct {
	prefix   string
	frame    scene.Frame
	whyEmpty error // if it turns out to have no objects
	boxes    boxFile
	scene    scene.Scene
	warnings []string
}

func (a *arrayScan) warn(format string, args ...any) {
	a.warnings = append(a.warnings, a.scene.ID+": "+fmt.Sprintf(format, args...))
}

func (a *arrayScan) read() (err error) {
	points := files.PointArray(a.prefix)
	instances, classes := files.Array(a.prefix, files.InstancesSuffix), files.Array(a.prefix, files.ClassesSuffix)
	boxes := cmp.Or(files.Array(a.prefix, files.AlignedBoxesSuffix), files.Array(a.prefix, files.BoxesSuffix))
	if boxes != "" {
		if a.boxes, err = readBoxFile(boxes); err != nil {
			return err
		}
		a.boxes.objects = a.frame.Convert(scene.Scene{Objects: a.boxes.objects}).Objects
	}
	switch {
	case points != "" && instances != "" && classes != "":
		err = a.readPoints(points, instances, classes)
	case boxes != "":
		if points+instances+classes != "" {
			a.warn("only the boxes are read, since points need all of %s, %s and %s", files.PointsSuffix, files.InstancesSuffix, files.ClassesSuffix)
		}
		a.useBoxes()
	case points == "" || instances+classes != "":
		return fmt.Errorf("%s: needs %s, %s and %s together, or %s; preprocess the scan again",
			a.prefix, files.PointsSuffix, files.InstancesSuffix, files.ClassesSuffix, files.AlignedBoxesSuffix)
	}
	// An empty box file is a room without furniture, but empty point labels are a test scan.
	if err == nil && len(a.scene.Objects) == 0 && !a.scene.Incomplete {
		return fmt.Errorf("%s: %w", a.prefix, a.whyEmpty)
	}
	return err
}

func (a *arrayScan) useBoxes() {
	a.scene.Objects, a.scene.Incomplete = a.boxes.objects, true
	if !a.boxes.hasIDs {
		a.warn("%s has no object ids, so ids are row numbers, not ScanNet's", filepath.Base(a.boxes.path))
	}
	if !a.boxes.aligned {
		a.warn("%s may not be axis-aligned; add %s", filepath.Base(a.boxes.path), a.scene.ID+files.AlignedBoxesSuffix)
	}
}

// readPoints measures the objects, and checks against the boxes that they are in the aligned frame.
func (a *arrayScan) readPoints(points, instances, classes string) error {
	cloud, err := readLabelledArrays(points, instances, classes)
	if err != nil {
		return err
	}
	a.whyEmpty = cloud.whyEmpty(1)
	saysAligned := strings.HasSuffix(points, files.AlignedPointsSuffix)
	frames := []mgl64.Mat4{mgl64.Ident4()}
	if path := files.Array(a.prefix, files.MatrixSuffix); path != "" && !saysAligned {
		matrix, err := readMatrix(path)
		if err != nil {
			return err
		}
		frames = []mgl64.Mat4{matrix, mgl64.Ident4()} // the points may have been aligned already
	}
	if !a.boxes.aligned {
		if a.boxes.path != "" && !saysAligned && len(frames) == 1 {
			a.warn("%s may not be axis-aligned; add %s", filepath.Base(points), a.scene.ID+files.AlignedPointsSuffix)
		}
		a.boxes = boxFile{}
	}
	for _, frame := range frames {
		objects, warnings := cloud.objects(a.scene.ID, a.frame.After(frame), 1, 1, files.NYU40Name)
		if merged, agree := a.boxes.refine(objects); agree {
			a.scene.Objects, a.warnings = merged, append(a.warnings, warnings...)
			return nil
		}
	}
	a.warn("the points of %s do not lie in the boxes of %s, so only the boxes are read; add the right %s",
		filepath.Base(points), filepath.Base(a.boxes.path), a.scene.ID+files.AlignedPointsSuffix)
	a.useBoxes()
	return nil
}
