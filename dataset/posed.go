package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ErrNoFrames marks a place that holds no frames of the scan that was asked for.
var ErrNoFrames = errors.New("no posed frames")

// Frame is one moment of the walk through a scan. Its pose, cameras and pictures agree with each other, and are upright.
type Frame struct {
	Name string // such as "00135"; unique within the scan
	// Pose takes the camera's coordinates to those of the scene's boxes. Stored is the dataset's own
	// camera-to-world matrix, before the scan is aligned and the picture turned.
	Pose, Stored mgl64.Mat4
	Color, Depth Intrinsics

	color, depth stored
	turns        int // quarter turns clockwise that make the stored pictures upright
}

// Frames is what is known of one scan's frames.
type Frames struct {
	Path string  // the folder or file that holds them
	List []Frame // in order of time, without the lost ones; nil from [FrameSource.Each]
	Lost int     // frames that were skipped because tracking was lost
	// Aligned is false where the poses are in the raw mesh's frame and no alignment was found. Each Pose is then
	// as stored, and must not be compared with boxes. Alignment is the matrix that was applied, or the identity.
	Aligned   bool
	Alignment mgl64.Mat4
	Warnings  []string
}

// FrameSource says where to look for a scan's frames.
type FrameSource struct {
	Path string // one scan's frames, or a root that holds those of many
	ID   string // the scan
	// Sole says that no other scan is in question, so frames at Path itself are taken whatever the folder is called.
	Sole bool
	// Mesh, if set, gives the alignment, and the cameras where the frames come without any.
	// Otherwise ScanNet's ID.txt does, which is sought around Path and in Near.
	Mesh *scene.Mesh
	Near []string // scans' folders, or roots that hold them
}

// A frameReader is one way to lay a scan's frames out on disk.
type frameReader interface {
	// holds returns the folder or file of the frames at a place, or "" if it is not laid out so.
	holds(at place, id string) string
	// read passes each frame to w.add, in order.
	read(path string, w *walk) error
}

// frameReaders are tried in order, so that an export is read before the .sens file beside it.
var frameReaders = []frameReader{
	sensFolders{},
	sensFlat{},
	arkitFrames{},
	posedImages{},
	sensFile{},
}

// frameRoots are the folders in which downloads and models' repositories keep a folder for each scan.
var frameRoots = []string{
	".", "posed_images", "scannet/posed_images", "scans", "scans_test", "scannet_frames_25k",
	"Training", "Validation", "3dod/Training", "3dod/Validation", "raw/Training", "raw/Validation",
}

// Read lists the scan's frames, without opening their pictures. Where there are none the error is [ErrNoFrames].
func (s FrameSource) Read() (*Frames, error) {
	var list []Frame
	frames, err := s.Each(func(f Frame) error {
		list = append(list, f)
		return nil
	})
	if err != nil {
		return nil, err
	}
	frames.List = list
	return frames, nil
}

// Each is like Read, but passes the frames to visit one at a time and keeps none.
func (s FrameSource) Each(visit func(Frame) error) (*Frames, error) {
	reader, path, err := s.find()
	if err != nil {
		return nil, err
	}
	w := &walk{Frames: Frames{Path: path, Alignment: mgl64.Ident4()}, visit: visit}
	if err := w.align(s); err != nil {
		return nil, err
	}
	if other := scanNamed(path); other != "" && s.ID != "" && other != s.ID && !editOf(s.ID, other) {
		w.warn("%s: is named for %s, and is used for %s; each scan has its own coordinates", path, other, s.ID)
	}
	if err := reader.read(path, w); err != nil {
		return nil, err
	}
	if w.kept == 0 {
		return nil, fmt.Errorf("%s: %w, since tracking was lost in all of its %s; use another scan", path, ErrNoFrames, table.Plural(w.Lost, "frame"))
	}
	return &w.Frames, nil
}

func (s FrameSource) find() (frameReader, string, error) {
	root, err := look(s.Path)
	if err != nil {
		return nil, "", err
	}
	var places []place
	for _, folder := range frameRoots {
		for _, name := range []string{s.ID, s.ID + sensSuffix} {
			if path := filepath.Join(s.Path, folder, name); filepath.IsLocal(s.ID) && exists(path) {
				at, err := look(path)
				if err != nil {
					return nil, "", err
				}
				places = append(places, at)
			}
		}
	}
	for i, at := range append(places, root) {
		for _, reader := range frameReaders {
			if path := reader.holds(at, s.ID); path != "" && (i < len(places) || s.Sole || slices.Contains(possibleIDs(path), s.ID)) {
				return reader, path, nil
			}
		}
	}
	return nil, "", fmt.Errorf("%s: %w of %s; give a folder that is named for the scan, or one that holds it, with "+
		"poses such as 00000.txt, an export of SensReader, a .sens file or ARKitScenes' lowres_wide.traj", s.Path, ErrNoFrames, s.ID)
}

// possibleIDs returns the names that may be the id of the scan whose frames are at a path: its own and its folder's.
func possibleIDs(path string) []string {
	own := strings.TrimSuffix(strings.TrimSuffix(folderName(path), sensSuffix), arkitFramesSuffix)
	if scanFolder.MatchString(own) {
		return []string{own}
	}
	return []string{own, folderName(filepath.Join(path, ".."))}
}

// scanNamed returns the ScanNet id that a path bears, or "".
func scanNamed(path string) string {
	names := possibleIDs(path)
	if i := slices.IndexFunc(names, scanFolder.MatchString); i >= 0 {
		return names[i]
	}
	return ""
}

// editOf reports whether id can be that of an edited copy of the other scan.
func editOf(id, other string) bool {
	var room, number int
	_, err := fmt.Sscanf(strings.Replace(id, "_", " ", 1), "scene%d %d", &room, &number)
	return err == nil && number >= scene.FirstEdit && scene.RoomOf(id) == scene.RoomOf(other)
}

// quarterTurn takes the coordinates of a camera whose picture was turned clockwise to those of the camera that took it.
var quarterTurn = mgl64.Mat4{0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
