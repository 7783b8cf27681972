package dataset

import (
	"bytes"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// sensFolders reads what SensReader's Python program writes: the folders pose, color, depth and intrinsic.
type sensFolders struct{}

func (sensFolders) holds(at place, _ string) string {
	if dir := filepath.Join(at.path, "pose"); exists(dir) {
		if poses, _ := look(dir); poseFiles.in(poses) { // one that cannot be listed holds none
			return at.path
		}
	}
	return ""
}

func (sensFolders) read(dir string, w *walk) (err error) {
	l := frameFiles{
		poses:  numberedFiles{filepath.Join(dir, "pose"), "", poseFiles.suffixes},
		colors: numberedFiles{filepath.Join(dir, "color"), "", []string{".jpg", ".jpeg", ".png"}},
		depths: numberedFiles{filepath.Join(dir, "depth"), "", []string{".png"}},
	}
	if l.color, err = readCamera(dir, "intrinsic/intrinsic_color.txt", "intrinsic_color.txt", "intrinsics_color.txt", "pose/intrinsic.txt"); err != nil {
		return err
	}
	if l.depth, err = readCamera(dir, "intrinsic/intrinsic_depth.txt", "intrinsic_depth.txt", "intrinsics_depth.txt"); err != nil {
		return err
	}
	return l.read(w)
}

// sensFlat reads what SensReader's C++ program writes: frame-NNNNNN.pose.txt, .color.jpg and .depth.pgm, and _info.txt.
type sensFlat struct{}

var flatPoseFiles = numberedFiles{prefix: "frame-", suffixes: []string{".pose.txt", ".pose.txt.gz"}}

func (sensFlat) holds(at place, _ string) string {
	if flatPoseFiles.in(at) {
		return at.path
	}
	return ""
}

func (sensFlat) read(dir string, w *walk) error {
	l := frameFiles{
		poses:  numberedFiles{dir, flatPoseFiles.prefix, flatPoseFiles.suffixes},
		colors: numberedFiles{dir, flatPoseFiles.prefix, []string{".color.jpg", ".color.png"}},
		depths: numberedFiles{dir, flatPoseFiles.prefix, []string{".depth.pgm", ".depth.png"}},
	}
	if path := existing(dir, "_info.txt"); path != "" {
		if err := l.readInfo(path); err != nil {
			return err
		}
	}
	return l.read(w)
}

// readInfo takes the cameras and the unit of depth from a file of "key = value" lines.
func (l *frameFiles) readInfo(path string) error {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return err
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		key, value, _ := bytes.Cut(line, []byte("="))
		values, err := appendNumbers(nil, path, i+1, value)
		switch key := string(bytes.TrimSpace(key)); {
		case key != "m_calibrationColorIntrinsic" && key != "m_calibrationDepthIntrinsic" && key != "m_depthShift":
			continue
		case err != nil:
		case key == "m_calibrationColorIntrinsic":
			l.color, err = cameraOf(path, values)
		case key == "m_calibrationDepthIntrinsic":
			l.depth, err = cameraOf(path, values)
		case len(values) != 1 || !(values[0] >= 1 && values[0] <= maxPerMetre):
			err = fileio.Errorf(path, i+1, "m_depthShift is not a number from 1 to %d; export the frames again", maxPerMetre)
		default:
			l.perMetre = float32(values[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
