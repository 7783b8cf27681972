// Package visible tells what each frame of a walk shows: how many of its pixels belong to each object.
package visible

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/raster"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Room is a scan whose objects can be counted in frames. Its methods use every core, and must be called one at a time.
type Room struct {
	Scene *scene.Scene
	Mesh  *scene.Mesh   // nil if the scan has only boxes
	Model *raster.Model // nil unless the mesh has faces; its owners are indices into Scene.Objects

	boxes    []box
	counters []counter // one a core
}

// A counter is the memory in which one core counts.
type counter struct {
	canvas *raster.Canvas
	sensor sensor
}

// New returns the room of a scene. With a mesh that has faces, pixels are counted by drawing it, and a mesh without
// labels takes them from the boxes. With any other, or nil, they are counted from the sensor's depth and the boxes.
func New(s *scene.Scene, m *scene.Mesh) *Room {
	r := &Room{Scene: s, Mesh: m}
	if m == nil || len(m.Mesh.Faces) == 0 {
		r.boxes = boxesOf(s.Objects)
		return r
	}
	aligned, owners := m.Aligned(), measure.Owners(m, s.Objects)
	if owners == nil {
		owners = measure.OwnersByBox(aligned.Points, s.Objects)
	}
	r.Model = raster.NewModel(aligned, owners)
	return r
}

// Open reads the room of an annotated scan, with its mesh if it has one.
func Open(scan dataset.Scan) (_ *Room, warnings []string, err error) {
	var s scene.Scene
	var m *scene.Mesh
	var sceneErr, meshErr error
	parallel.Do(func() { s, warnings, sceneErr = scan.Scene() }, func() {
		if scan.HasPoints() {
			m, meshErr = scan.Mesh()
		}
	})
	if err := cmp.Or(sceneErr, meshErr); err != nil {
		return nil, nil, err
	}
	scene.MergeCopies(&s)
	return New(&s, m), warnings, nil
}

// Pixels returns, for each frame, the pixels of each object that it shows, by the object's id. The frames must be aligned.
// They are seen through the depth camera, at the given size or, if that is zero, at its own.
func (r *Room) Pixels(frames []dataset.Frame, size image.Point) ([]map[int]int, error) {
	if r.counters == nil {
		r.counters = make([]counter, runtime.GOMAXPROCS(0))
	}
	pixels, errs := make([]map[int]int, len(frames)), make([]error, len(frames))
	var next atomic.Int64
	largest := size.X * size.Y
	for i := range frames {
		largest = max(largest, frames[i].Depth.Width*frames[i].Depth.Height)
	}
	parallel.For(min(len(r.counters), parallel.CoresFor(largest)), func(core int) {
		for i := int(next.Add(1) - 1); i < len(frames); i = int(next.Add(1) - 1) {
			var counts []int32
			counts, errs[i] = r.count(&r.counters[core], &frames[i], size)
			pixels[i] = map[int]int{}
			for owner, n := range counts {
				if n > 0 {
					pixels[i][r.Scene.Objects[owner].ID] += int(n)
				}
			}
		}
	})
	return pixels, cmp.Or(errs...)
}

func (r *Room) count(c *counter, f *dataset.Frame, size image.Point) ([]int32, error) {
	k := f.Depth
	if size != (image.Point{}) {
		k = k.Resized(size.X, size.Y)
	}
	if err := k.Validate(); err != nil {
		return nil, fmt.Errorf("frame %s of %s: %w", f.Name, r.Scene.ID, err)
	}
	switch {
	case r.Model == nil && !f.HasDepth():
		return nil, fmt.Errorf("%s has no mesh with faces, and its frame %s has no depth; give the scan's mesh, or frames with their depth pictures", r.Scene.ID, f.Name)
	case r.Model == nil:
		return c.sensor.count(r.boxes, f, k)
	case c.canvas == nil:
		c.canvas = r.Model.NewCanvas()
	}
	return c.canvas.Count(f.Pose, k), nil
}

// batchSize is how many frames [Room.Each] counts at a time.
const batchSize = 256

// Each is like [Room.Pixels] for all the frames of a source, whose ID and Mesh it sets. It passes them to visit in order and keeps none.
func (r *Room) Each(source dataset.FrameSource, size image.Point, visit func(f *dataset.Frame, pixels map[int]int) error) (*dataset.Frames, error) {
	source.ID, source.Mesh = r.Scene.ID, r.Mesh
	// One batch is counted while the one before it is visited and the one after it is read.
	var batch []dataset.Frame
	var counting sync.WaitGroup
	defer counting.Wait()
	var counted struct {
		frames []dataset.Frame
		pixels []map[int]int
		err    error
	}
	flush := func() error {
		counting.Wait()
		done := counted
		if done.err != nil {
			return done.err
		}
		counted.frames, batch = batch, nil
		counting.Go(func() { counted.pixels, counted.err = r.Pixels(counted.frames, size) })
		for i := range done.frames {
			if err := visit(&done.frames[i], done.pixels[i]); err != nil {
				return err
			}
		}
		return nil
	}
	around, all, outside := r.surroundings(), 0, 0
	frames, err := source.Each(func(f dataset.Frame) error {
		if all++; !around.Contains(f.Pose.Col(3).Vec3()) {
			outside++
		}
		if batch = append(batch, f); len(batch) == batchSize {
			return flush()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := r.check(frames, outside, all); err != nil {
		return nil, err
	}
	if err := flush(); err != nil {
		return nil, err
	}
	return frames, flush()
}

// Frames lists the frames of a source, with the checks of [Room.Each], and counts no pixels.
func (r *Room) Frames(source dataset.FrameSource) (*dataset.Frames, error) {
	source.ID, source.Mesh = r.Scene.ID, r.Mesh
	frames, err := source.Read()
	if err != nil {
		return nil, err
	}
	around := r.surroundings()
	outside := lo.CountBy(frames.List, func(f dataset.Frame) bool { return !around.Contains(f.Pose.Col(3).Vec3()) })
	return frames, r.check(frames, outside, len(frames.List))
}

// check refuses poses that cannot be held against the boxes, and warns where many of the cameras stand outside the room.
func (r *Room) check(frames *dataset.Frames, outside, all int) error {
	switch {
	case !frames.Aligned:
		return fmt.Errorf("%s: %w; put %s.txt, which has the scan's axisAlignment, beside the frames' folder", frames.Path, errUnaligned, r.Scene.ID)
	case outside > all/4:
		frames.Warnings = append(frames.Warnings, fmt.Sprintf("%s: %d of %d cameras stand over %d m outside the objects of %s; check that the poses are this scan's, and take the camera to the world",
			frames.Path, outside, all, reach, r.Scene.ID))
	}
	return nil
}

var errUnaligned = errors.New("the poses are in the raw mesh's frame and the boxes are not")

// reach is how far from all objects, in metres, a camera in the same room may stand.
const reach = 2

func (r *Room) surroundings() (around pointcloud.Box) {
	for i, o := range r.Scene.Objects {
		if i == 0 {
			around = o.Box
		}
		around = around.Union(o.Box)
	}
	margin := pointcloud.Vec{reach, reach, reach}
	return pointcloud.Box{Min: around.Min.Sub(margin), Max: around.Max.Add(margin)}
}
