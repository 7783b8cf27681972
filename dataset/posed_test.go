package dataset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// The walk of these tests has frames 2, 9 and 10. Frame n stands at x = n, and tracking is lost in 9.
// Its pictures are 8x6, and its depth is 4x3 and reads 1000+i millimetres at pixel i.
const (
	walkID     = "scene0007_00"
	walkColor  = "10 0 3.5 0\n0 12 2.5 0\n0 0 1 0\n0 0 0 1\n"
	walkDepth  = "5 0 1.5 0\n0 6 1 0\n0 0 1 0\n0 0 0 1\n"
	walkAlign  = "axisAlignment = 0 -1 0 0 1 0 0 0 0 0 1 5 0 0 0 1\n"
	walkPixels = 4 * 3
)

var walkFrames = []int{2, 9, 10}

func walkPose(n int) string {
	if n == 9 {
		return strings.Repeat("-inf -inf -inf -inf\n", 4)
	}
	return fmt.Sprintf("1 0 0 %d\n0 1 0 0\n0 0 1 0\n0 0 0 1\n", n)
}

func walkReadings(order binary.AppendByteOrder) (data []byte) {
	for i := range walkPixels {
		data = order.AppendUint16(data, uint16(1000+i))
	}
	return data
}

func pngOf(picture image.Image) string {
	var b bytes.Buffer
	lo.Must0(png.Encode(&b, picture))
	return b.String()
}

func walkPhoto(width, height int) string {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	picture.Set(1, 0, color.RGBA{200, 0, 0, 255})
	return pngOf(picture)
}

func walkDepthPNG() string {
	return pngOf(&image.Gray16{Pix: walkReadings(binary.BigEndian), Stride: 8, Rect: image.Rect(0, 0, 4, 3)})
}

func walkSens(colorCodec, depthCodec int32) string {
	var b bytes.Buffer
	put := func(values ...any) {
		for _, v := range values {
			lo.Must0(binary.Write(&b, binary.LittleEndian, v))
		}
	}
	photo, depth := []byte(walkPhoto(8, 6)), walkReadings(binary.LittleEndian)
	if colorCodec == 0 {
		photo = make([]byte, 3*8*6)
		photo[3] = 200
	}
	if depthCodec == 1 {
		var packed bytes.Buffer
		z := zlib.NewWriter(&packed)
		lo.Must(z.Write(depth))
		lo.Must0(z.Close())
		depth = packed.Bytes()
	}
	put(uint32(4), uint64(3), []byte("cam"), [32]float32{0: 10, 2: 3.5, 5: 12, 6: 2.5}, [32]float32{0: 5, 2: 1.5, 5: 6, 6: 1},
		colorCodec, depthCodec, [4]uint32{8, 6, 4, 3}, float32(1000), uint64(len(walkFrames)))
	for _, n := range walkFrames {
		pose := [16]float32{0: 1, 3: float32(n), 5: 1, 10: 1, 15: 1}
		if n == 9 {
			pose[0] = float32(math.Inf(-1))
		}
		put(pose, [4]uint64{2: uint64(len(photo)), 3: uint64(len(depth))}, photo, depth)
	}
	return b.String()
}

// walkTree writes the files, those with a % in their names once for each frame, and returns their root.
func walkTree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for pattern, content := range files {
		for _, n := range walkFrames {
			path := filepath.Join(root, pattern)
			if strings.Contains(pattern, "%") {
				path = filepath.Join(root, fmt.Sprintf(pattern, n))
			}
			lo.Must0(os.MkdirAll(filepath.Dir(path), 0o777))
			lo.Must0(os.WriteFile(path, []byte(lo.Ternary(content == "POSE", walkPose(n), content)), 0o666))
		}
	}
	return root
}

func TestEveryLayoutGivesTheSameFrames(t *testing.T) {
	const dir = "scans/" + walkID + "/"
	photo, depth := walkPhoto(8, 6), walkDepthPNG()
	for name, c := range map[string]struct {
		last  string
		files map[string]string
	}{
		"posed images": {"00010", map[string]string{dir + "%05d.txt": "POSE", dir + "%05d.jpg": photo, dir + "%05d.png": depth, dir + "intrinsic.txt": walkColor}},
		"python": {"10", map[string]string{
			dir + "pose/%d.txt": "POSE", dir + "color/%d.jpg": photo, dir + "depth/%d.png": depth,
			dir + "intrinsic/intrinsic_color.txt": "\ufeff" + strings.ReplaceAll(walkColor, "\n", "\r\n"), dir + "intrinsic/intrinsic_depth.txt": walkDepth,
		}},
		"c++": {"000010", map[string]string{
			dir + "frame-%06d.pose.txt": "POSE", dir + "frame-%06d.color.jpg": photo,
			dir + "frame-%06d.depth.pgm": "P5\n# shift 1000\n4 3\n65535\n" + string(walkReadings(binary.BigEndian)),
			dir + "_info.txt": "m_sensorName = A sensor\nm_depthShift = 1000\nm_calibrationColorIntrinsic = " + strings.ReplaceAll(walkColor, "\n", " ") +
				"\nm_calibrationDepthIntrinsic = " + strings.ReplaceAll(walkDepth, "\n", " "),
		}},
		"sens":     {"00002", map[string]string{dir + walkID + ".sens": walkSens(1, 1)}},
		"raw sens": {"00002", map[string]string{dir + walkID + ".sens": walkSens(0, 0)}},
	} {
		t.Run(name, func(t *testing.T) {
			c.files[dir+walkID+".txt"] = walkAlign
			root := walkTree(t, c.files)
			for _, path := range []string{root, filepath.Join(root, dir)} {
				frames, err := FrameSource{Path: path, ID: walkID}.Read()
				if err != nil || len(frames.List) != 2 || frames.Lost != 1 || !frames.Aligned || len(frames.Warnings) > 0 {
					t.Fatalf("got %+v, %v", frames, err)
				}
				checkLastFrame(t, &frames.List[1], c.last)
				if _, err := (FrameSource{Path: path, ID: "scene0008_00"}).Read(); !errors.Is(err, ErrNoFrames) {
					t.Errorf("another scan gets %v", err)
				}
			}
		})
	}
}

func checkLastFrame(t *testing.T, f *Frame, name string) {
	t.Helper()
	if f.Name != name || f.Stored.Col(3) != (mgl64.Vec4{10, 0, 0, 1}) || f.Pose.Col(3) != (mgl64.Vec4{0, 10, 5, 1}) ||
		f.Color != (Intrinsics{8, 6, 10, 12, 3.5, 2.5}) || f.Depth != (Intrinsics{4, 3, 5, 6, 1.5, 1}) {
		t.Errorf("the last frame is %+v", f)
	}
	if readings, err := f.DepthImage(nil); err != nil || len(readings) != walkPixels || readings[5] != 1.005 {
		t.Errorf("depth: %v, %v", readings, err)
	}
	data, extension, err := f.ColorBytes()
	if err != nil || extension != ".png" {
		t.Fatalf("the photograph is %q: %v", extension, err)
	}
	if red, _, _, _ := lo.Must(png.Decode(bytes.NewReader(data))).At(1, 0).RGBA(); red>>8 != 200 {
		t.Errorf("red is %d", red>>8)
	}
}

func TestCamerasThatMustBeInferredAreWarnedOf(t *testing.T) {
	const scanNetCamera = "1170 0 647.5 0 1170 483.5 0 0 1"
	for warning, c := range map[string]struct {
		want  Intrinsics
		files map[string]string
	}{
		"were scaled": {Intrinsics{324, 242, 292.5, 292.5, 161.5, 120.5}, map[string]string{"a/b/intrinsic.txt": scanNetCamera, "a/b/%d.jpg": walkPhoto(324, 242)}},
		"those in":    {Intrinsics{1296, 968, 1170, 1170, 647.5, 483.5}, map[string]string{"posed_images/b/intrinsic.txt": scanNetCamera}},
		"nominal": {Intrinsics{8, 6, 10, 12, 3.5, 2.5}, map[string]string{
			"scene_info/b.txt": "colorWidth = 8\ncolorHeight = 6\nfx_color = 10\nfy_color = 12\nmx_color = 3.5\nmy_color = 2.5\n",
		}},
	} {
		c.files["a/b/%d.txt"] = "POSE"
		frames, err := FrameSource{Path: filepath.Join(walkTree(t, c.files), "a"), ID: "b"}.Read()
		if err != nil || frames.List[0].Color != c.want || !strings.Contains(strings.Join(frames.Warnings, ""), warning) {
			t.Errorf("%s: got %+v, %v", warning, frames, err)
		}
	}
}

func TestBrokenFramesAreRefused(t *testing.T) {
	sens := walkSens(1, 1)
	for want, files := range map[string]map[string]string{
		"has poses but no camera":        {"%d.txt": "POSE"},
		"3.txt: has 3 numbers":           {"3.txt": "1 2 3", "intrinsic.txt": walkColor},
		`3.txt:2: "x" is not a number`:   {"3.txt": "1\nx", "intrinsic.txt": walkColor},
		"is not a rotation":              {"3.txt": "1 0 0 0 0 1 0 0 0 0 1 0 3 4 5 1", "intrinsic.txt": walkColor},
		"lost in all of its 1 frame":     {"3.txt": "-1.#INF -nan(ind)" + strings.Repeat(" 0", 14), "intrinsic.txt": walkColor},
		"intrinsic.txt: fx 0":            {"%d.txt": "POSE", "intrinsic.txt": strings.Repeat("0 ", 9)},
		"a.sens: ends within frame 2 of": {"a.sens": sens[:len(sens)-1]},
		"a.sens: ends within its header": {"a.sens": sens[:100]},
		"depth codec 2":                  {"a.sens": walkSens(1, 2)},
	} {
		if _, err := (FrameSource{Path: walkTree(t, files), ID: walkID, Sole: true}).Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// However the device was held, a reading must stay at its place in the world, and up must be at the top.
func TestARKitFramesAreTurnedUpright(t *testing.T) {
	for quarters := range 4 {
		toCamera := mgl64.QuatRotate(float64(quarters)*math.Pi/2, mgl64.Vec3{0, 0, 1}).Mul(mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{1, 0, 0}))
		v := toCamera.V.Normalize().Mul(2 * math.Acos(toCamera.W))
		const dir = "3dod/Training/7/7_frames/lowres_"
		frames, err := FrameSource{ID: "7", Path: walkTree(t, map[string]string{
			dir + "wide.traj":                       fmt.Sprintf("2.002 %v %v %v 1 2 3\n10.001 0 0 nan 0 0 0\n", v[0], v[1], v[2]),
			dir + "wide/7_%d.000.png":               walkPhoto(4, 3),
			dir + "depth/7_%d.000.png":              walkDepthPNG(),
			dir + "wide_intrinsics/7_%d.001.pincam": "4 3 5 6 1.25 1.1",
		})}.Read()
		if err != nil || len(frames.List) != 1 || frames.Lost != 2 || !frames.Aligned {
			t.Fatalf("got %+v, %v", frames, err)
		}
		f := frames.List[0]
		readings := lo.Must(f.DepthImage(nil))
		i := slices.Index(readings, 1.001)
		x, y := i%f.Depth.Width, i/f.Depth.Width
		got := mgl64.TransformCoordinate(f.Depth.Unproject(float64(x), float64(y), 1), f.Pose)
		want := toCamera.Inverse().Rotate(Intrinsics{4, 3, 5, 6, 1.25, 1.1}.Unproject(1, 0, 1).Sub(pointcloud.Vec{1, 2, 3}))
		red, _, _, _ := lo.Must(f.ColorImage()).At(x, y).RGBA()
		if got.Sub(want).Len() > 1e-9 || f.Pose.At(2, 1) > -0.999 || red>>8 != 200 || (f.turns > 0) != (quarters > 0) {
			t.Errorf("%d quarter turns: the reading is at %v, want %v; red %d; pose %v", quarters, got, want, red>>8, f.Pose)
		}
	}
}

func TestRealFramesAreWhereTheyWereMeasured(t *testing.T) {
	frames, err := FrameSource{Path: testenv.Data(t, "frames"), ID: "scene0448_01"}.Read()
	if err != nil || len(frames.List) != 30 || frames.Lost != 4 {
		t.Fatalf("got %+v, %v", frames, err)
	}
	f := frames.List[0]
	depth := lo.Must(f.DepthImage(nil))[240*640+320]
	if p := mgl64.TransformCoordinate(f.Depth.Unproject(320, 240, float64(depth)), f.Pose); p.Sub(pointcloud.Vec{0.527, -0.042, 0.633}).Len() > 0.002 {
		t.Errorf("the middle of the first frame is at %v", p)
	}
	frames, err = FrameSource{Path: testenv.Data(t, "datasets/arkitscenes"), ID: "40777060"}.Read()
	if err != nil || len(frames.List) != 44 {
		t.Fatalf("got %+v, %v", frames, err)
	}
	if f = frames.List[0]; f.Name != "98.764" || f.turns != 1 || f.Pose.Col(3).Vec3().Sub(pointcloud.Vec{0.062, 0.033, 0.044}).Len() > 0.002 {
		t.Errorf("the first frame of ARKitScenes is %+v", f)
	}
}
