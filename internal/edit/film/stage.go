package film

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/raster"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

// A stage is a scan that is ready to be filmed. It is safe for concurrent use.
type stage struct {
	scan     *scene.Mesh
	cloud    bool // its faces are estimated
	scene    scene.Scene
	aligned  *pointcloud.Mesh
	points   [][]vec  // of each of the scene's objects
	canvases canvases // whose owners are indices into the scene's objects
}

func readStage(path string, frame scene.Frame) (*stage, error) {
	source, err := dataset.Open(path)
	if err != nil {
		return nil, err
	}
	scan, err := source.In(frame).Mesh()
	if err != nil {
		return nil, err
	}
	return newStage(scan), nil
}

func newStage(scan *scene.Mesh) *stage {
	s := &stage{scan: mesh.WithFaces(scan), cloud: len(scan.Mesh.Faces) == 0}
	s.aligned = s.scan.Aligned()
	if len(s.aligned.Colors) == 0 {
		s.aligned.Colors = views.Shades(s.aligned)
	}
	s.scene, _ = measure.Scene(s.scan) // an object without vertices cannot be filmed
	scene.MergeCopies(&s.scene)
	owners := measure.Owners(s.scan, s.scene.Objects)
	s.points = make([][]vec, len(s.scene.Objects))
	for v, owner := range owners {
		if p := s.aligned.Points[v]; owner >= 0 && measure.Finite(p) {
			s.points[owner] = append(s.points[owner], p)
		}
	}
	model := raster.NewModel(s.aligned, owners)
	s.canvases = canvases{model, make(chan *raster.Canvas, runtime.GOMAXPROCS(0))}
	return s
}

// index returns the place among the scene's objects of the one with an id or alias, or -1.
func (s *stage) index(id int) int32 {
	return int32(slices.Index(lo.ToSlicePtr(s.scene.Objects), s.scene.Object(id)))
}

// things returns what a walk should see: the objects, or in a scan without any, each cubic metre that holds something.
func (s *stage) things() [][]vec {
	if len(s.points) > 0 {
		return s.points
	}
	points := lists.Filter(lists.Spaced(s.aligned.Points, 20000), measure.Finite)
	return lo.PartitionBy(points, func(p vec) vec { return vec{math.Floor(p[0]), math.Floor(p[1]), math.Floor(p[2])} })
}

// view draws the scan. The caller puts the canvas back.
func (s *stage) view(pose mgl64.Mat4, k dataset.Intrinsics) *raster.Canvas {
	c := s.canvases.Get()
	c.Draw(pose, k)
	return c
}

// draw is the shutter of drawn frames. Where the scan has a hole there is no depth, as from a sensor.
func (s *stage) draw(f *dataset.Frame) (picture, depth []byte, err error) {
	c := s.view(f.Pose, f.Depth)
	defer s.canvases.Put(c)
	hole := color.RGBA{views.Background[0], views.Background[1], views.Background[2], 255}
	shaded := c.Shade(nil, s.aligned.Colors, hole)
	if s.cloud {
		closePinholes(shaded, c.Depth, f.Depth.Fx)
	}
	picture, err = encodeColor(shaded)
	depth, noDepth := encodeDepth(c.Depth, f.Depth)
	return picture, depth, cmp.Or(err, noDepth)
}

// closePinholes bridges each short gap in a row between two pixels of like depth, where the faces that were
// estimated for a cloud let the background or a farther surface through. Focal is the camera's, in pixels.
func closePinholes(picture *image.RGBA, depths []float32, focal float64) {
	const widest, alike = 0.1, 0.12 // metres
	width := picture.Rect.Dx()
	for start := 0; start < len(depths); start += width {
		row, colors := depths[start:][:width], picture.Pix[4*start:]
		for left, near := range row {
			behind := func(depth float32) bool { return depth == 0 || depth > near+alike }
			if near == 0 {
				continue
			}
			ahead := row[left+1 : min(width, left+2+int(widest*focal/float64(near)))]
			gap := slices.IndexFunc(ahead, func(depth float32) bool { return !behind(depth) })
			if gap < 1 || ahead[gap] < near-alike {
				continue
			}
			right := left + 1 + gap
			for x := left + 1; x < right; x++ {
				t := float32(x-left) / float32(right-left)
				row[x] = near + t*(row[right]-near)
				for k := range 3 {
					colors[4*x+k] = uint8((1-t)*float32(colors[4*left+k]) + t*float32(colors[4*right+k]) + 0.5)
				}
			}
		}
	}
}

// filled returns the share of their pictures that the scan fills in some of the frames.
func (s *stage) filled(frames []dataset.Frame) (share float64) {
	frames = lists.Spaced(frames, 12)
	for _, f := range frames {
		c := s.view(f.Pose, thumbnail(f.Depth))
		share += 1 - float64(lo.Count(c.Depth, 0))/float64(len(c.Depth))
		s.canvases.Put(c)
	}
	return share / float64(len(frames))
}

// thumbnail returns the camera at a size that is enough to judge what it shows.
func thumbnail(k dataset.Intrinsics) dataset.Intrinsics {
	const side = 160
	size := image.Pt(k.Width, k.Height).Mul(side).Div(max(k.Width, k.Height))
	return k.Resized(max(size.X, 1), max(size.Y, 1))
}

// canvases lends canvases. Unlike a sync.Pool it makes none while one is idle, and a large one takes hundreds of MB.
type canvases struct {
	model *raster.Model
	idle  chan *raster.Canvas
}

func (l canvases) Get() *raster.Canvas {
	select {
	case c := <-l.idle:
		return c
	default:
		return l.model.NewCanvas()
	}
}

func (l canvases) Put(c *raster.Canvas) {
	select {
	case l.idle <- c:
	default:
	}
}
