package view

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/visible"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Source says where the scans' frames and meshes are.
type Source struct {
	Dirs  []string    // of frames; the first that has a scan is used
	Scans []string    // where meshes and alignments are sought; a scan without a mesh needs the frames' depth
	Frame scene.Frame // that of the meshes' files
	Warn  func(string)
}

// A Walk holds what some of a scan's frames show.
type Walk struct {
	Photographed bool // the frames have pictures, and not only poses

	frames *dataset.Frames
	byName map[string]*Frame
}

// Shown returns the n frames that a model is shown where a probe names none. N must be one of the counts given to [Source.Each].
func (w *Walk) Shown(n int) []*Frame {
	return lists.Map(w.frames.Shown(n), func(f dataset.Frame) *Frame { return w.byName[f.Name] })
}

// Each passes to visit, in order, each scene that has frames, with what is seen when they are cut down to each
// of the counts. It holds one scan at a time, and fails if no scene has frames.
func (src Source) Each(scenes []*scene.Scene, counts []int, visit func(*scene.Scene, *Walk)) error {
	locate, err := dataset.ScanFolders(src.Scans)
	if err != nil {
		return err
	}
	var missing error
	found := false
	for _, s := range scenes {
		from, err := src.find(s.ID)
		if errors.Is(err, dataset.ErrNoFrames) {
			missing = cmp.Or(missing, err)
			continue
		}
		dir, _ := locate(s.ID)
		w, err := src.open(s, dir, from, counts)
		if err != nil {
			return err
		}
		found = true
		visit(s, w)
	}
	if !found && missing != nil {
		return fmt.Errorf("none of the scans has frames. %w", missing)
	}
	return nil
}

var errFound = errors.New("found")

// find returns the first folder that holds the scan's frames, or else [dataset.ErrNoFrames]. It reads one pose at
// most, and leaves any other fault to the reading.
func (src Source) find(id string) (dataset.FrameSource, error) {
	from, _, err := src.first(id, func(from dataset.FrameSource) (*dataset.Frames, error) {
		return from.Each(func(dataset.Frame) error { return errFound })
	})
	if errors.Is(err, dataset.ErrNoFrames) {
		return from, err
	}
	return from, nil
}

// Frames lists a scan's frames from the first folder that has them. Where none has, the error is [dataset.ErrNoFrames].
func (src Source) Frames(id string) (*dataset.Frames, error) {
	_, frames, err := src.first(id, dataset.FrameSource.Read)
	return frames, err
}

func (src Source) first(id string, read func(dataset.FrameSource) (*dataset.Frames, error)) (from dataset.FrameSource, frames *dataset.Frames, err error) {
	err = dataset.ErrNoFrames
	for _, dir := range src.Dirs {
		from = dataset.FrameSource{Path: dir, ID: id, Near: src.Scans}
		if frames, err = read(from); !errors.Is(err, dataset.ErrNoFrames) {
			break
		}
	}
	return from, frames, err
}

// open counts the frames' pixels, by the mesh in dir unless that is empty.
func (src Source) open(s *scene.Scene, dir string, from dataset.FrameSource, counts []int) (*Walk, error) {
	var mesh *scene.Mesh
	if dir != "" {
		scan, err := dataset.Open(dir)
		if err != nil {
			return nil, err
		}
		if mesh, err = scan.In(src.Frame).Mesh(); err != nil {
			return nil, err
		}
	}
	room := visible.New(s, mesh)
	frames, err := room.Frames(from)
	if err != nil {
		return nil, err
	}
	if src.Warn != nil {
		for _, warning := range frames.Warnings {
			src.Warn(warning)
		}
	}
	wanted := lo.UniqBy(lo.FlatMap(counts, func(n, _ int) []dataset.Frame { return frames.Shown(n) }), func(f dataset.Frame) string { return f.Name })
	pixels, err := room.Pixels(wanted, image.Point{})
	if err != nil {
		return nil, err
	}
	w := &Walk{frames: frames, byName: map[string]*Frame{}, Photographed: slices.ContainsFunc(wanted, func(f dataset.Frame) bool { return f.HasColor() })}
	for i := range wanted {
		w.byName[wanted[i].Name] = NewFrame(&wanted[i], pixels[i])
	}
	return w, nil
}

// Names returns the frames' names.
func Names(frames []*Frame) []string {
	return lists.Map(frames, func(f *Frame) string { return f.Name })
}
