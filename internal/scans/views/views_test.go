package views

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	small    = image.Pt(160, 120)
	wardrobe = pointcloud.Box{Min: vec{2, 1.5, 0}, Max: vec{3, 2.5, 1.9}}
)

// closedRoom has a green floor, a blue ceiling, grey walls, a red wardrobe and a ball shut inside that.
func closedRoom() *Scan {
	m := &pointcloud.Mesh{}
	quad := func(a, u, v vec, rgb [3]uint8) {
		n := len(m.Points)
		m.Points = append(m.Points, a, a.Add(u), a.Add(u).Add(v), a.Add(v))
		m.Colors = append(m.Colors, rgb, rgb, rgb, rgb)
		m.Faces = append(m.Faces, [3]int{n, n + 1, n + 2}, [3]int{n, n + 2, n + 3})
	}
	s := &Scan{mesh: m}
	box := func(b pointcloud.Box, label string, bottom, sides, top [3]uint8) {
		x, y, z := vec{b.Size()[0], 0, 0}, vec{0, b.Size()[1], 0}, vec{0, 0, b.Size()[2]}
		quad(b.Min, x, y, bottom)
		quad(b.Min.Add(z), y, x, top)
		quad(b.Min, z, x, sides)
		quad(b.Min, y, z, sides)
		quad(b.Min.Add(y), x, z, sides)
		quad(b.Min.Add(x), z, y, sides)
		s.Scene.Objects = append(s.Scene.Objects, scene.Object{ID: len(s.Scene.Objects), Label: label, Box: b})
	}
	red := [3]uint8{150, 0, 0}
	box(pointcloud.Box{Max: vec{6, 4, 2.6}}, "wall", [3]uint8{0, 150, 0}, [3]uint8{99, 99, 99}, [3]uint8{0, 0, 150})
	box(wardrobe, "wardrobe", red, red, red)
	box(pointcloud.Box{Min: vec{2.3, 1.8, 0.5}, Max: vec{2.7, 2.2, 0.9}}, "ball", red, red, red)
	s.space = newSpace(m)
	return s
}

// pure counts the pixels that have only one channel lit.
func pure(t *testing.T, s *Scan, v View) (counts [3]int) {
	t.Helper()
	picture, err := s.Draw(v.Camera, Style{Size: small})
	if err != nil {
		t.Fatal(err)
	}
	for p := range slices.Chunk(picture.Pix, 4) {
		for k := range counts {
			if p[k] > 0 && p[(k+1)%3] == 0 && p[(k+2)%3] == 0 {
				counts[k]++
			}
		}
	}
	return counts
}

func TestViewsOfAClosedRoom(t *testing.T) {
	s := closedRoom()
	for _, v := range s.Views(small) {
		counts, eye := pure(t, s, v), v.Camera.Eye
		if !strings.HasPrefix(v.Name, "inside") {
			if counts[0] == 0 || counts[1] < 2000 || counts[2] > 0 {
				t.Errorf("%s: wardrobe, floor and ceiling have %v pixels", v.Name, counts)
			}
		} else if wardrobe.Contains(eye) || !s.Scene.Objects[0].Contains(eye) || math.Abs(eye[2]-eyeHeight) > 0.05 {
			t.Errorf("%s stands at %v", v.Name, eye)
		}
	}
}

func TestFocusShowsTheObjectAndMarksOnlyWhatIsInSight(t *testing.T) {
	s := closedRoom()
	v, err := s.Focus(1, small)
	if err != nil {
		t.Fatal(err)
	}
	if red := pure(t, s, v)[0]; red < small.X*small.Y/10 {
		t.Errorf("the wardrobe has only %d pixels", red)
	}
	p, err := pointcloud.Render(s.mesh, pointcloud.RenderOptions{Camera: v.Camera, Width: small.X, Height: small.Y})
	if err != nil {
		t.Fatal(err)
	}
	if marks, _ := s.marks(p, nil); len(marks) != 1 || marks[0].object.Label != "wardrobe" {
		t.Errorf("marks = %v, want the wardrobe alone", marks)
	}
}

func TestDevelopKeepsHue(t *testing.T) {
	p := &pointcloud.Picture{Image: image.NewRGBA(image.Rect(0, 0, 1, 1)), Depth: []float32{1}, Point: []int32{0}}
	p.Image.Set(0, 0, color.RGBA{120, 60, 30, 255})
	develop(p)
	if c := p.Image.RGBAAt(0, 0); c.R <= 120 || math.Abs(float64(c.R)/2-float64(c.G)) > 1 || math.Abs(float64(c.R)/4-float64(c.B)) > 1 {
		t.Errorf("got %v, want a brighter 4:2:1", c)
	}
}

func TestLabelsNeverOverlap(t *testing.T) {
	l := newLabeller(image.NewRGBA(image.Rect(0, 0, 400, 300)))
	for range 30 {
		l.place("chair", &mark{object: &scene.Object{}, anchor: image.Pt(390, 150)})
	}
	if len(l.taken) < 5 {
		t.Fatalf("placed %d labels", len(l.taken))
	}
	for i, area := range l.taken {
		if !area.In(l.picture.Rect) || slices.ContainsFunc(l.taken[:i], area.Overlaps) {
			t.Errorf("label %d at %v is cut off or covers another", i, area)
		}
	}
}

func TestWriteAlignsOnce(t *testing.T) {
	dir, out := filepath.Join(t.TempDir(), "scene9000_00"), t.TempDir()
	raw := &scannet.Scan{ID: "scene9000_00", Mesh: *closedRoom().mesh}
	raw.Alignment = [16]float64{0: 1, 5: 1, 10: 1, 12: 10, 15: 1} // 10 m along x
	if err := scannet.WriteScan(dir, raw); err != nil {
		t.Fatal(err)
	}
	if s, err := load(dir); err != nil || s.mesh.Points[0] != (vec{10, 0, 0}) {
		t.Fatalf("the origin did not move by 10 m; error: %v", err)
	}
	source, _ := dataset.Open(dir)
	paths, err := Write(source, out)
	if err != nil || len(paths) != 5 || paths[0] != filepath.Join(out, "scene9000_00_top.png") {
		t.Errorf("Write = %v, %v", paths, err)
	}
}

func TestFileNameNamesNoFolder(t *testing.T) {
	s := Scan{Scene: scene.Scene{ID: `../a\b:c`}}
	if got := s.FileName(View{Name: "top"}); got != "___a_b_c_top.png" {
		t.Error(got)
	}
}
