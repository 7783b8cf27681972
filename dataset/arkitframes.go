package dataset

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// arkitFrames reads the low-resolution frames of ARKitScenes, whose poses are in the frame of its boxes.
// Poses, pictures and cameras are matched by their times, and a frame is named by its picture's.
type arkitFrames struct{}

const (
	arkitFramesSuffix = "_frames"
	arkitTrajectory   = "lowres_wide.traj"
	arkitSlack        = 0.005 // seconds between things that belong to one frame
)

// A timed thing is a pose or a file.
type timed struct {
	seconds    float64
	name, path string
	pose       mgl64.Mat4
}

func (arkitFrames) holds(at place, id string) string {
	for _, dir := range []string{at.path, filepath.Join(at.path, id+arkitFramesSuffix), filepath.Join(at.path, folderName(at.path)+arkitFramesSuffix)} {
		if existing(dir, arkitTrajectory) != "" {
			return dir
		}
	}
	return ""
}

func (arkitFrames) read(dir string, w *walk) error {
	w.Aligned = true
	trajectory := existing(dir, arkitTrajectory)
	poses, err := readTrajectory(trajectory)
	if err != nil {
		return err
	}
	if len(poses) == 0 {
		return fileio.Errorf(trajectory, 0, "has no pose; download the file again")
	}
	colors, depths, cameras := timedFiles(dir, "lowres_wide", ".png"), timedFiles(dir, "lowres_depth", ".png"), timedFiles(dir, "lowres_wide_intrinsics", ".pincam")
	if len(cameras) == 0 {
		return fileio.Errorf(dir, 0, "has no lowres_wide_intrinsics/*.pincam; download them with the frames")
	}
	moments := colors
	if len(moments) == 0 {
		moments = depths
	}
	if len(moments) == 0 {
		moments = cameras
	}
	turns := uprightTurns(poses)
	for _, moment := range moments {
		f := Frame{Name: moment.name, Stored: nearest(poses, moment.seconds, arkitSlack).pose, turns: turns}
		// The lens changes by a fraction of a pixel from one frame to the next, so the nearest camera serves.
		if f.Color, err = readPincam(nearest(cameras, moment.seconds, math.Inf(1)).path); err != nil {
			return err
		}
		f.Depth = f.Color
		f.color = stored{path: nearest(colors, moment.seconds, arkitSlack).path}
		f.depth = stored{path: nearest(depths, moment.seconds, arkitSlack).path, perMetre: millimetres}
		if err := w.add(trajectory, f); err != nil {
			return err
		}
	}
	return nil
}

// readTrajectory reads lines of a time, an axis-angle rotation and a translation, which take the world to the camera.
func readTrajectory(path string) (poses []timed, err error) {
	err = numberLines(path, func(line int, v []float64) error {
		if len(v) != 7 {
			return fileio.Errorf(path, line, "has %d numbers, not a time and the six of a pose; download the file again", len(v))
		}
		if slices.ContainsFunc(v, func(x float64) bool { return x*0 != 0 }) {
			return nil // its frame is counted as lost
		}
		back := mgl64.Ident4()
		if axis := (mgl64.Vec3{v[1], v[2], v[3]}); axis.Len() > 0 {
			back = mgl64.HomogRotate3D(-axis.Len(), axis.Normalize())
		}
		poses = append(poses, timed{seconds: v[0], pose: back.Mul4(mgl64.Translate3D(-v[4], -v[5], -v[6]))})
		return nil
	})
	slices.SortStableFunc(poses, byTime)
	return poses, err
}

func byTime(a, b timed) int { return cmp.Compare(a.seconds, b.seconds) }

// timedFiles lists, in order of time, the files of a folder that are named VIDEO_SECONDS.
func timedFiles(dir, folder, extension string) (found []timed) {
	at, _ := look(filepath.Join(dir, folder)) // each of the folders is a download of its own
	for _, path := range at.files(extension) {
		name := fileio.Stem(path)
		name = name[strings.LastIndex(name, "_")+1:]
		if seconds, err := strconv.ParseFloat(name, 64); err == nil && seconds*0 == 0 {
			found = append(found, timed{seconds: seconds, name: name, path: path})
		}
	}
	slices.SortStableFunc(found, byTime)
	return slices.CompactFunc(found, func(a, b timed) bool { return a.name == b.name })
}

// nearest returns the thing that is closest in time, or zero if none is within the slack.
func nearest(things []timed, seconds, slack float64) (best timed) {
	after := sort.Search(len(things), func(i int) bool { return things[i].seconds >= seconds })
	for _, t := range things[max(after-1, 0):min(after+1, len(things))] {
		if gap := math.Abs(t.seconds - seconds); gap <= slack {
			best, slack = t, gap
		}
	}
	return best
}

// uprightTurns returns the quarter turns clockwise that bring the world's up to the top of a video's pictures.
// One answer serves the whole video, since a camera that looks at the floor has no up of its own.
func uprightTurns(poses []timed) int {
	var right, down float64
	for _, p := range poses {
		right, down = right+p.pose.At(2, 0), down+p.pose.At(2, 1)
	}
	ups := []float64{-down, -right, down, right}
	return max(slices.Index(ups, slices.Max(ups)), 0)
}

func readPincam(path string) (Intrinsics, error) {
	v, err := readNumbers(path)
	if err != nil {
		return Intrinsics{}, err
	}
	if len(v) != 6 {
		return Intrinsics{}, fileio.Errorf(path, 0, "has %d numbers, not width, height, fx, fy, cx and cy; download the file again", len(v))
	}
	k := Intrinsics{int(v[0]), int(v[1]), v[2], v[3], v[4], v[5]}
	if err := k.Validate(); err != nil {
		return k, fileio.Errorf(path, 0, "%w; download the file again", err)
	}
	return k, nil
}
