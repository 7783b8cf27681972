package film

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	// WalkFrames is the length of a generated walk, unless another is asked for.
	WalkFrames = 64
	// leastSide is the least length of a drawn frame's longer side, unless a size is asked for.
	leastSide = 640
)

// Options say from where a scan is filmed, and how.
type Options struct {
	// Frames are the places of the scans' real frames. A scan that has none there is filmed along a generated walk.
	Frames    []string
	MaxFrames int
	Size      image.Point // by default that of the depth camera, enlarged if it is small and shrunk if it is huge
	// Paint asks for recolourings to be painted into the real photographs. Other edits are drawn all the same.
	Paint bool
	Frame scene.Frame // of the scans
	Warn  func(message string)
}

// A path is the frames that a scan can be filmed from.
type path struct {
	frames []dataset.Frame
	floor  *views.Floor // set if they are a generated walk
}

// path returns the real path through a scan or the one that it is an edit of, or else a walk of n frames. If the scan is the sole one in
// question, its frames may lie in a folder of any name.
func (o *Options) path(s *stage, sole bool, n int) (path, error) {
	for _, dir := range o.Frames {
		found, err := s.realFrames(dataset.FrameSource{Path: dir, ID: s.scan.ID, Sole: sole})
		if source := s.scan.Meta["editedFrom"]; source != "" && errors.Is(err, dataset.ErrNoFrames) {
			found, err = s.realFrames(dataset.FrameSource{Path: dir, ID: source})
		}
		if errors.Is(err, dataset.ErrNoFrames) {
			continue
		} else if err != nil {
			return path{}, err
		}
		for _, warning := range found.Warnings {
			o.Warn(warning)
		}
		if found.Lost > 0 {
			o.Warn(fmt.Sprintf("%s: skipped %s in which tracking was lost", found.Path, table.Plural(found.Lost, "frame")))
		}
		return path{frames: found.List}, nil
	}
	floor := views.NewFloor(s.aligned)
	if floor == nil {
		return path{}, fmt.Errorf("%s has no points to draw", s.scan.ID)
	}
	return path{lists.Map(floor.Walk(s.things(), n), frameOf), floor}, nil
}

// realFrames reads a scan's frames, and makes sure that their cameras see it.
func (s *stage) realFrames(source dataset.FrameSource) (*dataset.Frames, error) {
	const enough = 0.5 // of the pixels
	if source.Mesh = s.scan; s.scan.Origin != "" {
		source.Near = []string{s.scan.Origin}
	}
	found, err := source.Read()
	if err != nil {
		return nil, err
	}
	if share := s.filled(found.List); share < enough {
		return nil, fmt.Errorf("%s: the scan %s fills only %.0f%% of what these cameras see, so they are of another scan or in other coordinates; "+
			"give its own frames, and for an aligned cloud put ScanNet's %s.txt beside it", found.Path, s.scan.ID, 100*share, s.scan.ID)
	}
	return found, nil
}

// frameOf returns the frame that a camera of a walk takes.
func frameOf(c pointcloud.Camera) dataset.Frame {
	const width, height = leastSide, leastSide * 3 / 4
	forward := c.At.Sub(c.Eye).Normalize()
	right := vec{1, 0, 0}
	if level := forward.Cross(vec{0, 0, 1}); level.Len() > 1e-9 {
		right = level.Normalize()
	}
	focal := math.Round(width / 2 / math.Tan(c.FOV*math.Pi/360))
	k := dataset.Intrinsics{Width: width, Height: height, Fx: focal, Fy: focal, Cx: (width - 1) / 2.0, Cy: (height - 1) / 2.0}
	return dataset.Frame{Pose: mgl64.Mat4FromCols(right.Vec4(0), forward.Cross(right).Vec4(0), forward.Vec4(0), c.Eye.Vec4(1)), Color: k, Depth: k}
}

// towards returns a walk's frames with further ones that look at each thing, each after the nearest of the others.
// A real path stays as it is.
func (p path) towards(things [][]vec) []dataset.Frame {
	if p.floor == nil {
		return p.frames
	}
	frames := slices.Clone(p.frames)
	for _, thing := range things {
		for _, c := range p.floor.Towards(thing, 4) {
			distances := lists.Map(frames, func(f dataset.Frame) float64 { return f.Pose.Col(3).Vec3().Sub(c.Eye).Len() })
			frames = slices.Insert(frames, slices.Index(distances, slices.Min(distances))+1, frameOf(c))
		}
	}
	return frames
}

// drawnWith returns the frames with one camera for all that is drawn.
func (o *Options) drawnWith(frames []dataset.Frame) []dataset.Frame {
	k := frames[0].Depth
	switch longer := max(k.Width, k.Height); {
	case o.Size != image.Point{}:
		k = k.Resized(o.Size.X, o.Size.Y)
	case longer < leastSide || longer > views.MaxSide:
		side := min(max(longer, leastSide), views.MaxSide)
		k = k.Resized(max(k.Width*side/longer, 1), max(k.Height*side/longer, 1))
	}
	return lists.Map(frames, func(f dataset.Frame) dataset.Frame {
		return dataset.Frame{Name: f.Name, Pose: f.Pose, Color: k, Depth: k}
	})
}
