package film

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

func small(n int, frames ...string) Options {
	return Options{Frames: frames, MaxFrames: n, Size: image.Pt(160, 120), Warn: func(string) {}}
}

// generatedRoom writes a room, and returns its folder, its scene, and the id of its largest piece of furniture.
func generatedRoom(t *testing.T) (dir string, s scene.Scene, largest int) {
	t.Helper()
	room := rooms.Generate(0, 1)[0]
	dir, s = filepath.Join(t.TempDir(), room.ID), room.Scene()
	if err := scannet.WriteScan(dir, room.Scan()); err != nil {
		t.Fatal(err)
	}
	most := 0.0
	for _, o := range s.Objects {
		if size := o.Size(); scene.DefaultLexicon().Nameable(o.Label) && size[0]*size[1]*size[2] > most {
			most, largest = size[0]*size[1]*size[2], o.ID
		}
	}
	return dir, s, largest
}

func readClip(dir, name string) []dataset.Frame {
	return lo.Must(dataset.FrameSource{Path: dir, ID: name}.Read()).List
}

func TestAWalkStaysOnFreeFloorAndSeesTheRoom(t *testing.T) {
	dir, s, _ := generatedRoom(t)
	out := t.TempDir()
	lo.Must(Scan(dir, out, small(24)))
	seen, room := map[int]bool{}, lo.Must(readStage(dir, scene.Frame{}))
	for _, f := range readClip(out, s.ID) {
		eye := f.Pose.Col(3).Vec3()
		for _, o := range s.Objects {
			if o.Size()[2] > 0.3 && o.Contains(vec{eye[0], eye[1], o.Center()[2]}) || math.Abs(eye[2]-1.55) > 0.1 {
				t.Errorf("frame %s is taken from %v, over the %s or at no person's height", f.Name, eye, o.Label)
			}
		}
		// What is read back, as a model's loader would, must lie in the boxes.
		drawn := room.view(f.Pose, f.Depth)
		for i, depth := range lo.Must(f.DepthImage(nil)) {
			if owner := drawn.Owner(i); owner >= 0 && i%7 == 0 {
				p := mgl64.TransformCoordinate(f.Depth.Unproject(float64(i%f.Depth.Width), float64(i/f.Depth.Width), float64(depth)), f.Pose)
				o, margin := &room.scene.Objects[owner], vec{0.1, 0.1, 0.1}
				if seen[o.ID] = true; !(pointcloud.Box{Min: o.Min.Sub(margin), Max: o.Max.Add(margin)}).Contains(p) {
					t.Fatalf("pixel %d of frame %s comes back at %v, away from its %s", i, f.Name, p, o.Label)
				}
			}
		}
	}
	if len(seen) < len(s.Objects)*9/10 {
		t.Errorf("the walk shows %d of %d objects", len(seen), len(s.Objects))
	}
	if _, err := Scan(dir, out, small(3)); err == nil || !strings.Contains(err.Error(), "other frames") {
		t.Errorf("a shorter walk was mixed with the first: %v", err)
	}
	far := readClip(out, s.ID)[:1]
	far[0].Pose = mgl64.Translate3D(100, 0, 0).Mul4(far[0].Pose)
	elsewhere := lo.Must(Copy(filepath.Join(t.TempDir(), s.ID), far, room.scan.Alignment))
	if _, err := Scan(dir, t.TempDir(), small(1, elsewhere.Dir)); err == nil || !strings.Contains(err.Error(), "fills only") {
		t.Errorf("poses that see nothing of the scan were taken: %v", err)
	}
}

// changed returns the share of the pixels that plainly differ between two frames.
func changed(a, b *dataset.Frame) (share float64) {
	x, y := lo.Must(a.ColorImage()), lo.Must(b.ColorImage())
	for i := range a.Color.Width * a.Color.Height {
		at := func(picture image.Image) vec {
			c := color.RGBAModel.Convert(picture.At(i%a.Color.Width, i/a.Color.Width)).(color.RGBA)
			return vec{float64(c.R), float64(c.G), float64(c.B)}
		}
		if at(x).Sub(at(y)).Len() > 40 {
			share++
		}
	}
	return share / float64(a.Color.Width*a.Color.Height)
}

func TestBothSidesOfAnEditHaveTheSamePosesAndDifferInView(t *testing.T) {
	dir, s, object := generatedRoom(t)
	edited, photographs := t.TempDir(), t.TempDir()
	d := lo.Must(dataset.Load([]string{dir}, dataset.Options{}))
	studio := edit.NewStudio(d, edit.Options{Dir: edited, Locate: lo.Must(dataset.ScanFolders([]string{dir}))})
	id := lo.Must(studio.Keep(lo.Must(studio.Try(&d.Scenes[0], edit.Edit{Op: edit.Recolor, Object: object, Color: "purple"}))))
	if err := studio.Close(); err != nil {
		t.Fatal(err)
	}
	lo.Must(Scan(dir, photographs, small(12)))
	all := make([]int, len(s.Objects))
	for i, o := range s.Objects {
		all[i] = o.ID
	}
	probes := []record.Probe{
		{Group: "pair", SceneID: s.ID}, {Group: "pair", SceneID: id},
		{Group: "too much", SceneID: s.ID, Objects: all}, {Group: "too much", SceneID: id},
		{Group: "unedited", SceneID: s.ID},
	}
	painted := small(1, photographs)
	painted.Paint = true
	for look, o := range map[string]Options{"drawn": small(1), "painted": painted} {
		kept, skipped, err := Probes(probes, edited, []string{dir}, o)
		if err != nil || len(kept) != 3 || len(skipped) != 1 || (kept[2].Clip != "") != (len(o.Frames) == 0) || kept[0].Tags[record.LookTag] != look {
			t.Fatalf("%s: kept %+v, skipped %v, %v", look, kept, skipped, err)
		}
		before, after := readClip(edited, kept[0].Clip), readClip(edited, kept[1].Clip)
		if len(before) != 1 || before[0].Pose != after[0].Pose || !slices.Equal(kept[0].Frames, []string{before[0].Name}) || kept[0].Clip == s.ID {
			t.Fatalf("%s: the sides are %+v and %+v", look, before, after)
		}
		if share := changed(&before[0], &after[0]); share < plainEdit.share || share > 0.6 {
			t.Errorf("%s: %.3f of the picture differs", look, share)
		}
		if !slices.Equal(lo.Must(before[0].DepthImage(nil)), lo.Must(after[0].DepthImage(nil))) {
			t.Errorf("%s: a recolouring changed the depth", look)
		}
	}
	if loaded := lo.Must(dataset.Load([]string{edited}, dataset.Options{})); len(loaded.Scenes) != 1 {
		t.Errorf("with its clips, the folder reads as %v", loaded.IDs())
	}
}

func TestAMaskMovesToTheEdgeInThePhotograph(t *testing.T) {
	const width, height, off = 480, 200, 6
	photo, drawn, object := image.NewRGBA(image.Rect(0, 0, width, height)), make([]float32, width*height), image.Rect(150, 50, 300, 150)
	for i := range drawn {
		at, grey := image.Pt(i%width, i/width), uint8(220)
		if at.In(object) {
			grey = uint8(60 + 40*(at.Y/100)) // its upper half is in shadow
		}
		if photo.Set(at.X, at.Y, color.Gray{grey}); at.In(object.Add(image.Pt(off, 0))) {
			drawn[i] = 1
		}
	}
	paint(photo, fitMask(photo, drawn), [3]uint8{200, 30, 30})
	missed, spilt, shadow, lit := photo.RGBAAt(153, 80), photo.RGBAAt(303, 80), photo.RGBAAt(220, 70), photo.RGBAAt(220, 130)
	if missed.R < 3*missed.G || spilt.G != 220 || shadow.R >= lit.R {
		t.Errorf("inside the edge %v, outside it %v, in shadow %v, in light %v", missed, spilt, shadow, lit)
	}
}

func TestPinholesCloseAndWideGapsStay(t *testing.T) {
	depths := []float32{2, 0, 5, 2, 2, 0, 0, 0, 0, 2, 1, 0}
	closePinholes(image.NewRGBA(image.Rect(0, 0, len(depths), 1)), depths, 50) // 10 cm is 2.5 pixels
	if want := []float32{2, 2, 2, 2, 2, 0, 0, 0, 0, 2, 1, 0}; !slices.Equal(depths, want) {
		t.Errorf("got %v, want %v", depths, want)
	}
}

func TestOnlyRecoloringsArePainted(t *testing.T) {
	var script mesh.Script
	if err := script.Recolor("3=red"); err != nil || !script.OnlyRecolors() {
		t.Fatal(err)
	}
	if err := script.Remove("4"); err != nil || script.OnlyRecolors() || !slices.Equal(script.Touched(), []int{3, 4}) {
		t.Errorf("%v, touched %v", err, script.Touched())
	}
}

func BenchmarkScan(b *testing.B) {
	scan, o := testenv.Data(b, "scannet/scans/scene0000_00"), Options{Frames: []string{testenv.Data(b, "frames/poses_only")}, Warn: func(string) {}}
	frames := 0
	for b.Loop() {
		frames += len(lo.Must(Scan(scan, b.TempDir(), o)).Names)
	}
	b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
}
