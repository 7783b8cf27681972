package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func graph(file string, objects ...Named) scene.Scene {
	s := scene.Scene{ID: file, Picture: &scene.Picture{File: file, Width: 400, Height: 300}}
	for id, n := range objects {
		box := pointcloud.Box{Min: pointcloud.Vec{float64(n.Box[0]), float64(n.Box[1])}, Max: pointcloud.Vec{float64(n.Box[2]), float64(n.Box[3])}}
		s.Objects = append(s.Objects, scene.Object{ID: id, Label: n.Name, Box: box})
	}
	return s
}

func TestJobsNameWhatToKeepAndOfferDonors(t *testing.T) {
	mug, desk := Box{10, 10, 50, 70}, Box{0, 60, 300, 200}
	sources := []scene.Scene{
		graph("a", Named{Name: "mug", Box: mug}, Named{Name: "desk", Box: desk}, Named{Name: "vase", Box: Box{310, 10, 350, 70}}),
		graph("wide", Named{Name: "vase", Box: Box{10, 10, 90, 50}}),
		graph("alike", Named{Name: "Vase", Box: Box{10, 10, 90, 130}}),
		graph("cut", Named{Name: "vase", Box: Box{0, 10, 40, 70}}),
		graph("held", Named{Name: "vase", Box: mug}, Named{Name: "man", Box: Box{5, 5, 80, 150}}),
	}
	dialogues := []record.Probe{
		{Group: "1", Image: "swap", Objects: []int{0}},
		{Group: "1", Image: "a", Objects: []int{0, 1}, Facts: []scene.Fact{{Subject: 1, Relation: "color"}}},
		{Group: "2", Image: "paint", Objects: []int{0}},
	}
	jobs := Jobs([]Plan{
		{Image: "a", Output: "swap", Box: mug, Op: Swap, New: "vase"},
		{Image: "a", Output: "paint", Box: mug, Op: Recolor, Old: "silver", New: "red"},
	}, dialogues, sources, nil)
	if j := jobs[0]; !slices.Equal(j.Keep, []Named{{"desk", desk, true}}) || len(j.Donors) != 2 || j.Donors[0].Image != "alike" || j.Donors[1].Image != "wide" {
		t.Errorf("the swap is %+v", j)
	}
	gray, _ := relations.Swatch("gray")
	if j := jobs[1]; len(j.Keep) != 0 || *j.OldRGB != gray || relations.NameColor(*j.NewRGB) != "red" || j.Size != [2]int{400, 300} {
		t.Errorf("the recolouring is %+v", j)
	}
	kept, counts := Without(dialogues, map[string]string{"swap": "no"})
	if len(kept) != 1 || kept[0].Group != "2" || !maps.Equal(counts, map[string]int{"the edit was refused: no": 1}) {
		t.Errorf("kept %v, and counted %v", kept, counts)
	}
}

func TestARefusalIsNoFailureAndIsRemembered(t *testing.T) {
	t.Setenv("BE_EDITOR", "1")
	source := testenv.File(t, "1.png", string(filled(0)))
	o := Options{Dir: t.TempDir(), Images: []string{filepath.Dir(source)}, Editor: `"` + os.Args[0] + `"`}
	var jobs []Job
	for _, value := range []string{"white", "green", "fussy"} {
		jobs = append(jobs, Job{Plan: Plan{Image: "1", Output: value + ".png", Box: Box{1, 1, 4, 4}, Op: Recolor, New: value}, Keep: []Named{}})
	}
	expect := func(when string, o Options, want ...string) {
		t.Helper()
		refused, err := Carry(t.Context(), jobs, o)
		if got := slices.Sorted(maps.Keys(refused)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: refused %v, with %v; want %v", when, refused, err, want)
		}
	}
	expect("at first", o, "fussy.png", "green.png")
	expect("with no editor", Options{Dir: o.Dir, Images: o.Images}, "fussy.png", "green.png")
	sheet, err := imagefile.Decode(o.sheetPath(0))
	if err != nil {
		t.Fatal(err)
	}
	before, _, _, _ := sheet.At(panelSide/2, panelSide/2).RGBA()
	if before != 0 || sheet.Bounds().Dx() != 2*panelSide+panelGap || o.exists(&jobs[1]) {
		t.Errorf("the sheet is %v with a source of %d, or a refused picture was kept", sheet.Bounds(), before)
	}

	jobs[0].Keep = []Named{{Name: "spoon"}}
	expect("with more to keep", o, "fussy.png", "green.png", "white.png")
	jobs[0].Keep = nil
	expect("for the first dialogues again", o, "fussy.png", "green.png")

	path := filepath.Join(o.Dir, PlanFile)
	plan, _ := os.ReadFile(path)
	if err := os.WriteFile(path, bytes.Replace(plan, []byte(`"new":"white"`), []byte(`"new":"white","refused":"ugly"`), 1), 0o666); err != nil {
		t.Fatal(err)
	}
	expect("after a veto", o, "fussy.png", "green.png", "white.png")
}

func TestCheckColor(t *testing.T) {
	painted := func(name string, rows int) string {
		picture := image.NewRGBA(image.Rect(0, 0, 6, 6))
		draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
		rgb, _ := relations.Swatch(name)
		draw.Draw(picture, image.Rect(0, 0, 6, rows), image.NewUniform(color.RGBA{rgb[0], rgb[1], rgb[2], 255}), image.Point{}, draw.Src)
		var b bytes.Buffer
		_ = png.Encode(&b, picture) // a buffer takes anything
		return testenv.File(t, "picture.png", b.String())
	}
	blue, red, all := painted("blue", 6), painted("red", 6), painted("white", 6)
	for _, c := range []struct{ before, after, mask, want string }{
		{blue, red, all, ""},
		{blue, painted("red", 2), painted("white", 2), ""},
		{blue, painted("red", 4), all, "too little"},
		{blue, painted("orange", 6), all, "does not measure as named"},
		{red, red, all, "already"},
	} {
		if got, err := checkColor(c.before, c.after, c.mask, "red"); err != nil || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
	if _, err := checkColor(blue, red, painted("white", 0), "red"); err == nil {
		t.Error("an empty mask passed")
	}
}
