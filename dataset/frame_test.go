package dataset

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func loadIn(t *testing.T, f scene.Frame, paths ...string) (scenes []scene.Scene, doubts string) {
	t.Helper()
	d, err := Load(paths, Options{Frame: f, Warn: func(warning string) {
		if strings.Contains(warning, "Frame.") || strings.Contains(warning, "metres") {
			doubts += warning
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return d.Scenes, doubts
}

func TestTablesInOtherFrames(t *testing.T) {
	const dir = "../testdata/cases/units/"
	want, doubts := loadIn(t, scene.Frame{}, dir+"m.jsonl")
	if doubts != "" {
		t.Error(doubts)
	}
	for name, c := range map[string]struct {
		frame scene.Frame
		cure  string
	}{"mm.jsonl": {scene.Frame{Units: "mm"}, "give Frame.Units mm"}, "yup.jsonl": {scene.Frame{Up: "y"}, "give Frame.Up y"}} {
		if _, doubts := loadIn(t, scene.Frame{}, dir+name); !strings.HasSuffix(doubts, c.cure) || strings.Count(doubts, "give") != 1 {
			t.Errorf("%s: the warning is %q", name, doubts)
		}
		if got, doubts := loadIn(t, c.frame, dir+name); doubts != "" || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: converted to %+v, %s", name, got, doubts)
		}
		if _, doubts := loadIn(t, c.frame, dir+"m.jsonl"); !strings.Contains(doubts, "check it") {
			t.Errorf("%+v, given in error: the warning is %q", c.frame, doubts)
		}
	}
	if _, err := Load([]string{dir + "m.jsonl"}, Options{Frame: scene.Frame{Up: "w"}}); err == nil {
		t.Error("an unknown axis was taken")
	}
}

func TestEveryAxisIsTurnedAndNotMirrored(t *testing.T) {
	for name, up := range map[string]pointcloud.Vec{"x": {1, 0, 0}, "y": {0, 1, 0}, "z": {0, 0, 1}, "-x": {-1, 0, 0}, "-y": {0, -1, 0}, "-z": {0, 0, -1}} {
		m := scene.Frame{Up: name}.After(mgl64.Ident4()).Mat3()
		if m.Det() != 1 || m.Mul3x1(up) != (pointcloud.Vec{0, 0, 1}) {
			t.Errorf("%s: the matrix is %v", name, m)
		}
	}
	s := scene.Frame{Up: "y"}.Convert(scene.Scene{Objects: []scene.Object{{Front: &[2]float64{0.6, 0.8}}}})
	if front := *s.Objects[0].Front; front != [2]float64{0.6, -0.8} {
		t.Errorf("the front is %v", front)
	}
}

func cloudFile(t *testing.T, properties string, rows ...string) string {
	header := fmt.Sprintf("ply\nformat ascii 1.0\nelement vertex %d\n", len(rows))
	for name := range strings.FieldsSeq("x y z " + properties) {
		header += "property double " + name + "\n"
	}
	return testenv.File(t, "room.ply", header+"end_header\n"+strings.Join(rows, "\n")+"\n")
}

func TestPointsAreConvertedBeforeTheyAreMeasured(t *testing.T) {
	var ours, theirs []string
	for i := range 400 { // a floor, and a table top above it
		x, y, z, id := float64(i%20)/8, float64(i/20%10)/4, float64(i/200)*0.75, 1+i/200
		ours = append(ours, fmt.Sprint(x, y, z, id, 5*id-3))
		theirs = append(theirs, fmt.Sprint(1000*x, 1000*z, -1000*y, id, 5*id-3))
	}
	path := cloudFile(t, "instance nyu40", theirs...)
	want, _ := loadIn(t, scene.Frame{}, cloudFile(t, "instance nyu40", ours...))
	got, doubts := loadIn(t, scene.Frame{Units: "mm", Up: "y"}, path)
	a, b := got[0].Objects[1], want[0].Objects[1]
	if doubts != "" || a.Max.Sub(b.Max).Len() > 1e-9 || math.Abs(a.Footprint.Width-b.Footprint.Width) > 1e-3 {
		t.Errorf("got %+v, want %+v; %s", a, b, doubts)
	}
	scan, _ := Open(path)
	if _, warnings, _ := scan.Points(); len(warnings) != 2 {
		t.Errorf("the unit and the axis must each have a warning: %q", warnings)
	}
	cloud, warnings, err := scan.In(scene.Frame{Units: "mm", Up: "y"}).Points()
	if err != nil || len(warnings) > 0 || cloud.Points[399].Sub(b.Max).Len() > 1e-9 {
		t.Errorf("converted points: %q, %v", warnings, err)
	}
}

func TestPointsThatAreNotFinite(t *testing.T) {
	scan, _ := Open(cloudFile(t, "", "nan 0 0", "1 2 3", "0 inf 0"))
	if cloud, warnings, err := scan.Points(); err != nil || len(cloud.Points) != 1 || !strings.Contains(fmt.Sprint(warnings), "left out 2 of 3 points") {
		t.Errorf("%v, %q, %v", cloud, warnings, err)
	}
	scan, _ = Open(cloudFile(t, "instance nyu40", "nan nan nan 1 5"))
	_, _, ofPoints := scan.Points()
	_, ofScene := Load([]string{scan.Path}, Options{})
	for _, err := range []error{ofPoints, ofScene} {
		if err == nil || !strings.Contains(err.Error(), "NaN") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestSplatsHaveColours(t *testing.T) {
	scenes, _ := loadIn(t, scene.Frame{}, cloudFile(t, "f_dc_0 f_dc_1 f_dc_2 instance nyu40", "0 0 0 9 0 -9 1 5"))
	if rgb := scenes[0].Objects[0].RGB; rgb == nil || *rgb != [3]uint8{255, 128, 0} {
		t.Errorf("the colour is %v", rgb)
	}
}

func TestGeneratedRoomsRaiseNoDoubt(t *testing.T) {
	for _, room := range rooms.Generate(1, 100) {
		if likely := likelyFrame(new(room.Scene())); likely != (scene.Frame{}) {
			t.Errorf("%s: %+v", room.ID, likely)
		}
	}
}

func TestFramesOfRealScenes(t *testing.T) {
	scenes, doubts := loadIn(t, scene.Frame{}, testenv.Data(t, "scannet/objects.jsonl"))
	_, ofPictures := loadIn(t, scene.Frame{}, testenv.Data(t, "gqa/sceneGraphs_100.json"))
	if doubts+ofPictures != "" {
		t.Errorf("false alarms: %s%s", doubts, ofPictures)
	}
	for _, c := range []struct {
		frame   scene.Frame
		noFloor bool
		least   float64
	}{
		{scene.Frame{}, true, 1}, {scene.Frame{Units: "mm"}, false, 0.99}, {scene.Frame{Units: "cm"}, false, 0.9}, {scene.Frame{Units: "ft"}, false, 0.4},
		{scene.Frame{Up: "y"}, false, 0.95}, {scene.Frame{Up: "-y"}, false, 0.9}, {scene.Frame{Up: "y"}, true, 0.4},
	} {
		back, named := c.frame.After(mgl64.Ident4()).Inv(), 0
		for _, s := range scenes {
			s.Objects = slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool { return c.noFloor && o.Label == "floor" })
			for i, o := range s.Objects {
				s.Objects[i].Box = pointcloud.Bounds([]pointcloud.Vec{mgl64.TransformCoordinate(o.Min, back), mgl64.TransformCoordinate(o.Max, back)})
			}
			if likelyFrame(&s) == c.frame {
				named++
			}
		}
		if t.Logf("%+v: named in %d of %d", c, named, len(scenes)); float64(named) < c.least*float64(len(scenes)) {
			t.Fail()
		}
	}
}
