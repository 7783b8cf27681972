package dataset

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A walk takes the frames that a reader finds, and aligns them.
type walk struct {
	Frames
	meta  map[string]string // of the scan's .txt file
	kept  int
	visit func(Frame) error
}

func (w *walk) warn(format string, args ...any) {
	w.Warnings = append(w.Warnings, fmt.Sprintf(format, args...))
}

// align finds the scan's alignment.
func (w *walk) align(s FrameSource) error {
	var alignment mgl64.Mat4
	if s.Mesh != nil && tellsAlignment(s.Mesh) {
		alignment, w.meta, w.Aligned = s.Mesh.Alignment, s.Mesh.Meta, true
	} else if path := metaNear(s.ID, append(slices.Clone(s.Near), w.Path)); path != "" {
		scan, err := scannet.ReadMeta(path)
		if err != nil {
			return err
		}
		alignment, w.meta, w.Aligned = scan.Alignment, scan.Meta, true
	}
	if alignment != (mgl64.Mat4{}) {
		w.Alignment = alignment
	}
	return nil
}

// tellsAlignment is false for a preprocessed cloud without a matrix, which may have been aligned before it was saved.
// Pointcept's never were.
func tellsAlignment(m *scene.Mesh) bool {
	if m.Origin == "" || len(m.Mesh.Faces) > 0 || m.Alignment != (mgl64.Mat4{}) {
		return true
	}
	at, _ := look(m.Origin) // the origin of arrays is no file
	return len(pointcept{}.find(at)) > 0
}

// metaNear returns the path of a ScanNet scan's .txt file in or around the paths, or "".
func metaNear(id string, paths []string) string {
	if !filepath.IsLocal(id) {
		return ""
	}
	name := id + ".txt"
	for _, path := range paths {
		for _, up := range []string{".", "..", "../.."} {
			found := existing(filepath.Join(path, up), name, id+"/"+name, "scans/"+id+"/"+name, "scans_test/"+id+"/"+name, "scene_info/"+name)
			if found != "" {
				return found
			}
		}
	}
	return ""
}

// add takes a frame as it is stored. The pose came from the file at path.
func (w *walk) add(path string, f Frame) error {
	if f.Stored == (mgl64.Mat4{}) || slices.ContainsFunc(f.Stored[:], func(v float64) bool { return v*0 != 0 }) {
		w.Lost++
		return nil
	}
	if !rigid(f.Stored) {
		return fileio.Errorf(path, 0, "the pose of frame %s is not a rotation and a translation over a last row of 0 0 0 1; export the frames again", f.Name)
	}
	for _, k := range []Intrinsics{f.Color, f.Depth} {
		if !k.isLens() {
			return fileio.Errorf(w.Path, 0, "fx %g and fy %g are no lens's for a picture of %dx%d; give the intrinsics in pixels", k.Fx, k.Fy, k.Width, k.Height)
		}
	}
	f.Pose = w.Alignment.Mul4(f.Stored)
	// An alignment that converts units moves the camera, and must not stretch its axes.
	if scale := math.Cbrt(math.Abs(w.Alignment.Mat3().Det())); math.Abs(scale-1) > 1e-3 {
		f.Pose = f.Pose.Mul4(mgl64.Scale3D(1/scale, 1/scale, 1/scale))
	}
	for range f.turns {
		f.Pose = f.Pose.Mul4(quarterTurn)
	}
	f.Color, f.Depth = f.Color.turned(f.turns), f.Depth.turned(f.turns)
	w.kept++
	return w.visit(f)
}

// rigid reports whether m turns and moves, within what a pose printed to a few digits can keep to.
func rigid(m mgl64.Mat4) bool {
	r := m.Mat3()
	off := r.Transpose().Mul3(r).Sub(mgl64.Ident3())
	return !slices.ContainsFunc(off[:], func(v float64) bool { return !(math.Abs(v) < 0.05) }) && m.Row(3).Sub(mgl64.Vec4{0, 0, 0, 1}).Len() < 1e-3
}
