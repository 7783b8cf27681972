package dataset

import (
	"encoding/binary"
	"image"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// checkFrame holds a frame that a reader took to what the drawing of it relies on.
func checkFrame(t *testing.T, f *Frame) {
	if f.Color.Validate() != nil || f.Depth.Validate() != nil || !rigid(f.Pose) || math.IsNaN(f.Pose.Col(3).Len()) {
		t.Errorf("frame %s has the cameras %+v and %+v, and the pose %v", f.Name, f.Color, f.Depth, f.Pose)
	}
}

// isSmall keeps a fuzzer from spending its time on clearing large pictures.
func isSmall(k Intrinsics) bool { return k.Width*k.Height <= 1<<12 }

func FuzzSens(f *testing.F) {
	f.Add(walkSens(1, 1))
	f.Add(walkSens(0, 0))
	f.Fuzz(func(t *testing.T, data string) {
		var end int64
		w := &walk{Frames: Frames{Path: "walk.sens", Alignment: mgl64.Ident4()}, visit: func(f Frame) error {
			checkFrame(t, &f)
			if f.color.offset <= end || f.color.offset+f.color.size != f.depth.offset || f.depth.offset+f.depth.size > int64(len(data)) {
				t.Fatalf("frame %s has its pictures at %+v and %+v, after byte %d of %d", f.Name, f.color, f.depth, end, len(data))
			}
			end = f.depth.offset + f.depth.size
			if !isSmall(f.Color) || !isSmall(f.Depth) {
				return nil
			}
			picture, err := decodeColor([]byte(data[f.color.offset:f.depth.offset]), f.color.packing, f.Color)
			if err == nil && picture.Bounds().Size() != image.Pt(f.Color.Width, f.Color.Height) {
				t.Errorf("a picture of %v for %+v", picture.Bounds(), f.Color)
			}
			pixels, _, _ := decodeDepth([]byte(data[f.depth.offset:end]), f.depth.packing, f.Depth)
			if len(pixels) > max(int(f.depth.size), 2*f.Depth.Width*f.Depth.Height+1) {
				t.Errorf("%d bytes of depth for %+v", len(pixels), f.Depth)
			}
			return nil
		}}
		testenv.Accepted(t, "walk.sens", walkSensFrames("walk.sens", io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), w))
	})
}

// FuzzFrameFiles feeds one frame's pose, camera and depth to 3RScan's and ARKitScenes' layouts.
func FuzzFrameFiles(f *testing.F) {
	f.Add(false, walkPose(2), "m_depthShift = 500\nm_calibrationDepthIntrinsic = 5 0 1.5 0 6 1 0 0 1", "P5 4 3 65535\n"+string(walkReadings(binary.BigEndian)))
	f.Add(true, "2 0.1 0.2 0.3 1 2 3\n", "4 3 5 6 1.5 1", walkDepthPNG())
	roots, fill := map[bool]string{false: f.TempDir(), true: f.TempDir()}, map[bool][]func(*testing.T, string){}
	for arkit, names := range map[bool][]string{
		false: {"frame-2.pose.txt", "_info.txt", "frame-2.depth.pgm"},
		true:  {arkitTrajectory, "lowres_wide_intrinsics/7_2.pincam", "lowres_depth/7_2.png"},
	} {
		for _, name := range names {
			fill[arkit] = append(fill[arkit], testenv.Refilled(f, filepath.Join(roots[arkit], name)))
		}
	}
	f.Fuzz(func(t *testing.T, arkit bool, pose, camera, depth string) {
		for i, content := range []string{pose, camera, depth} {
			fill[arkit][i](t, content)
		}
		_, err := FrameSource{Path: roots[arkit], Sole: true}.Each(func(f Frame) error {
			if checkFrame(t, &f); !isSmall(f.Depth) {
				return nil
			}
			if readings, err := f.DepthImage(nil); err == nil && len(readings) != f.Depth.Width*f.Depth.Height {
				t.Errorf("%d readings for %+v", len(readings), f.Depth)
			}
			return nil
		})
		testenv.Accepted(t, roots[arkit], err)
	})
}
