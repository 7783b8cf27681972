package dataset

import "path/filepath"

// posedImages reads the layout of EmbodiedScan and MMDetection3D: NNNNN.txt, .jpg and .png in one folder.
// It also takes a folder that has only the poses.
type posedImages struct{}

var poseFiles = numberedFiles{suffixes: []string{".txt", ".txt.gz"}}

func (posedImages) holds(at place, _ string) string {
	if poseFiles.in(at) {
		return at.path
	}
	return ""
}

func (posedImages) read(dir string, w *walk) (err error) {
	if folderName(dir) == "pose" { // one part of SensReader's export, whose cameras lie beside it
		return sensFolders{}.read(filepath.Join(dir, ".."), w)
	}
	l := frameFiles{
		poses:  numberedFiles{dir, "", poseFiles.suffixes},
		colors: numberedFiles{dir, "", []string{".jpg", ".jpeg"}},
		depths: numberedFiles{dir, "", []string{".png"}},
	}
	// Poses that were copied out alone get the cameras of the scan's pictures, where those lie beside them.
	for _, from := range []string{dir, filepath.Join(dir, "..", "..", "posed_images", folderName(dir))} {
		if l.color, err = readCamera(from, "intrinsic.txt", "intrinsic_color.txt"); err != nil {
			return err
		}
		if l.depth, err = readCamera(from, "depth_intrinsic.txt", "intrinsic_depth.txt"); err != nil {
			return err
		}
		if l.color.Fx != 0 || l.depth.Fx != 0 {
			if from != dir {
				w.warn("%s: has no intrinsics, so those in %s are used", dir, from)
			}
			break
		}
	}
	return l.read(w)
}
