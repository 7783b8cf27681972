package scene

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// randomObject is tilted, upright about any of its axes, or axis-aligned, and at times flat or a rod.
func randomObject(t *testing.T, rng *rand.Rand) *Object {
	t.Helper()
	point := func() pointcloud.Vec { return pointcloud.Vec{rng.Float64(), rng.Float64(), rng.Float64()} }
	size := point().Mul(2)
	for k := range size {
		if rng.IntN(5) == 0 {
			size[k] = 0
		}
	}
	turn := mgl64.Ident3()
	switch rng.IntN(4) {
	case 0, 1:
		turn = mgl64.Quat{W: rng.NormFloat64(), V: pointcloud.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}}.Normalize().Mat4().Mat3()
	case 2:
		turn = mgl64.Rotate3DZ(7 * rng.Float64()).Mul3(mgl64.Rotate3DX(math.Pi / 2 * float64(rng.IntN(4))))
	}
	b, bounds, err := NewOrientedBox(point().Mul(2), size, turn)
	if err != nil {
		t.Fatal(err)
	}
	if turn == mgl64.Ident3() {
		b = nil
	}
	return &Object{Box: bounds, Oriented: b}
}

// closestIn returns the point of a box that is nearest to p.
func closestIn(b OrientedBox, p pointcloud.Vec) pointcloud.Vec {
	local := mgl64.Mat3(b.Axes).Transpose().Mul3x1(p.Sub(b.Center))
	for k := range local {
		local[k] = mgl64.Clamp(local[k], -b.Size[k]/2, b.Size[k]/2)
	}
	return b.Center.Add(mgl64.Mat3(b.Axes).Mul3x1(local))
}

// Going to and fro between two convex shapes, each time to the nearest point, closes in on their gap from above.
func TestGapAndOverlapMatchBruteForce(t *testing.T) {
	rng, meeting := rand.New(rand.NewPCG(1, 2)), 0
	for range 600 {
		first, second := randomObject(t, rng), randomObject(t, rng)
		a, b, gap := first.Solid(), second.Solid(), first.Gap(second)
		p, found := a.Center, math.Inf(1)
		for step := 0; step < 1e6 && found > gap+1e-4; step++ {
			q := closestIn(b, p)
			p = closestIn(a, q)
			found = p.Sub(q).Len()
		}
		for range 200 { // a gap that is too large would have ended the search early
			q := closestIn(b, p)
			p = closestIn(a, q)
			found = p.Sub(q).Len()
		}
		if found < gap-1e-9 || found > gap+1e-4 || math.Abs(second.Gap(first)-gap) > 1e-9 {
			t.Fatalf("%+v to %+v: gap %v, back %v, by search %v", a, b, gap, second.Gap(first), found)
		}
		depth := a.Overlap(b)
		if depth < -gap-1e-9 || depth > 1e-9 && gap > 0 {
			t.Fatalf("%+v and %+v: overlap %v with gap %v", a, b, depth, gap)
		}
		if depth <= 0.01 {
			continue
		}
		meeting++
		for range 20 { // no shorter move parts them
			moved := a
			moved.Center = a.Center.Add(pointcloud.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.Normalize().Mul(0.999 * depth))
			if moved.Gap(b) > 0 {
				t.Fatalf("%+v and %+v part within their overlap of %v", a, b, depth)
			}
		}
	}
	if meeting < 50 || meeting > 550 {
		t.Errorf("%d of 600 pairs overlap, which leaves one case untested", meeting)
	}
}

func TestBoundsAndPlanMatchBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		o := randomObject(t, rng)
		corners, plan := o.Solid().Corners(), o.Plan()
		if around := pointcloud.Bounds(corners[:]); around.Min.Sub(o.Min).Len()+around.Max.Sub(o.Max).Len() > 1e-9 {
			t.Fatalf("bounds %v, want %v", o.Box, around)
		}
		along := func(angle float64) pointcloud.Vec {
			turned := corners
			for i := range turned {
				turned[i] = mgl64.Rotate3DZ(-angle).Mul3x1(turned[i])
			}
			return pointcloud.Bounds(turned[:]).Size()
		}
		if size := along(plan.Angle); math.Abs(size[0]-plan.Length)+math.Abs(size[1]-plan.Width) > 1e-9 || plan.Width > plan.Length {
			t.Fatalf("plan %+v, but the corners span %v", plan, size)
		}
		for degrees := range 90 {
			if size := along(mgl64.DegToRad(float64(degrees))); size[0]*size[1] < plan.Length*plan.Width-1e-5 {
				t.Fatalf("plan %+v, but %v will do at %d degrees", plan, size, degrees)
			}
		}
	}
}

func TestFramesCarryOrientedBoxes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for up := range uprights {
		for range 10 {
			s := Scene{Objects: []Object{*randomObject(t, rng), *randomObject(t, rng)}}
			got := Frame{Units: "cm", Up: up}.Convert(s).Objects
			if bounds := got[0].Solid().Bounds(); bounds.Min.Sub(got[0].Min).Len() > 1e-9 || math.Abs(100*got[0].Gap(&got[1])-s.Objects[0].Gap(&s.Objects[1])) > 1e-9 {
				t.Fatalf("with %s up, %+v became %+v", up, s.Objects, got)
			}
		}
	}
}

// orientedSample is the content of the files in ../testdata/v2.
func orientedSample() *Dataset {
	return &Dataset{Scenes: []Scene{
		{ID: "flat", Dataset: "arkitscenes", Classes: []string{"sofa", "table"}, Objects: []Object{
			{
				ID: 1, Label: "sofa", Box: pointcloud.Box{Min: pointcloud.Vec{0, 0.9, -1.5}, Max: pointcloud.Vec{2, 3.1, -0.7}},
				Oriented: &OrientedBox{pointcloud.Vec{1, 2, -1.1}, pointcloud.Vec{2, 0.8, 1}, [9]float64{0.6, 0.8, 0, 0, 0, 1, 0.8, -0.6, 0}},
			},
			{ID: 2, Label: "table", Box: pointcloud.Box{Max: pointcloud.Vec{1, 1, 1}}},
		}},
		{ID: "hall", Dataset: "arkitscenes", Classes: []string{"sofa", "table"}},
		{ID: "scene0001_00", Objects: []Object{{ID: 0, Label: "bed", Box: pointcloud.Box{Max: pointcloud.Vec{2, 1, 1}}}}},
	}}
}

func TestSizesOfATurnedBox(t *testing.T) {
	o := &orientedSample().Scenes[0].Objects[0]
	if got := o.Dimensions(); !got.ApproxEqual(pointcloud.Vec{2, 1, 0.8}) || o.LongestSide() != 2 {
		t.Errorf("dimensions %v, longest side %v", got, o.LongestSide())
	}
}

func TestGround(t *testing.T) {
	for want, bottoms := range map[float64][]float64{0: {-1, 0.02, 0.03, 0.1, 0.8}, -1.5: {-1.5, -1.48, -0.7, 0.1}, 3: {3, 3.1, 4}} {
		var s Scene
		for _, z := range bottoms {
			s.Objects = append(s.Objects, Object{Box: pointcloud.Box{Min: pointcloud.Vec{0, 0, z}, Max: pointcloud.Vec{1, 1, z + 1}}})
		}
		if got := s.Ground(); got != want {
			t.Errorf("%v: got %v, want %v", bottoms, got, want)
		}
		if s.Objects[1].Label = "floor"; want != 0 && s.Ground() != s.Objects[1].Center()[2] {
			t.Errorf("%v: got %v, want the floor's height", bottoms, s.Ground())
		}
	}
}

// The fixtures were written by the first program of version 2. Never write them again.
func TestVersion2OpensInEveryForm(t *testing.T) {
	want := orientedSample()
	var csv, lines bytes.Buffer
	if err := WriteCSV(&csv, want); err != nil {
		t.Fatal(err)
	}
	for _, s := range want.Scenes {
		if err := json.NewEncoder(&lines).Encode(s); err != nil {
			t.Fatal(err)
		}
	}
	if text := lines.String(); strings.Count(text, `{"v":2,`) != 2 || strings.Count(text, `{"v":1,`) != 1 {
		t.Errorf("each scene should take the oldest version that holds it:\n%s", text)
	}
	for name, form := range map[string]struct {
		fresh []byte
		read  func([]byte) (*Dataset, error)
	}{
		"scenes.parquet": {indexBytes(t, want), readBytes},
		"scenes.csv":     {csv.Bytes(), func(data []byte) (*Dataset, error) { return ParseCSV("a.csv", data) }},
		"objects.jsonl": {lines.Bytes(), func(data []byte) (*Dataset, error) {
			d := new(Dataset)
			return d, json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(string(data)), "\n", ",")+"]"), &d.Scenes)
		}},
	} {
		fixture, err := os.ReadFile("../testdata/v2/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, data := range [][]byte{form.fresh, fixture} {
			if got, err := form.read(data); err != nil || !reflect.DeepEqual(got.Scenes, want.Scenes) {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
	}
}

func TestReadingBoxes(t *testing.T) {
	const box, corners = `"box":{"center":[0,0,0],"size":[1,2,3],"axes":[0,1,0,1,0,0,0,0,1]}`, `"min":[5,5,5],"max":[6,6,6]`
	read := func(keys, object string) (s Scene, err error) {
		err = json.Unmarshal([]byte(`{"scene_id":"a",`+keys+`"objects":[{"id":1,"label":"bed",`+object+`}]}`), &s)
		return s, err
	}
	if s, err := read("", box); err != nil || s.Objects[0].Max != (pointcloud.Vec{1, 0.5, 1.5}) {
		t.Errorf("a box alone: %+v, %v", s, err)
	}
	if s, err := read(`"dataset":7,"classes":[1,2],`, corners+`,"box":[1,2,3]`); err != nil || s.version() != Version {
		t.Errorf("a user's own keys in version 1: %+v, %v", s, err)
	}
	for want, parts := range map[string][2]string{
		"lies outside":       {"", box + "," + corners},
		"at right angles":    {"", strings.Replace(box, "0,1,0,1", "1,1,0,1", 1)},
		"lengths of 0":       {"", strings.Replace(box, "1,2,3", "1,-2,3", 1)},
		`"box.size" has 2`:   {"", strings.Replace(box, "1,2,3", "1,2", 1)},
		"flat lists":         {`"v":2,`, corners + `,"box":[1,2,3]`},
		"not a list of labe": {`"v":2,"classes":"bed",`, box},
	} {
		if _, err := read(parts[0], parts[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
