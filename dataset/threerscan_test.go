package dataset

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// turnedOBB is 2 long along y, 3 high and 1 wide along x, with its vertical axis in the middle as in 3RScan.
const turnedOBB = `{"centroid":[1,1,0],"axesLengths":[2,3,1],"normalizedAxes":[0,1,0, 0,0,1, 1,0,0]}`

var turnedBounds = pointcloud.Box{Min: pointcloud.Vec{0.5, 0, -1.5}, Max: pointcloud.Vec{1.5, 2, 1.5}}

func mustLoad(t *testing.T, o Options, paths ...string) (*scene.Dataset, string) {
	t.Helper()
	d, warnings, err := load(o, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return d, warnings
}

func mustMesh(t *testing.T, path string) *scene.Mesh {
	t.Helper()
	scan, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	m, err := scan.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantMillimetres compares with figures that are rounded to three decimals.
func wantMillimetres(t *testing.T, what string, got pointcloud.Vec, x, y, z float64) {
	t.Helper()
	if off := got.Sub(pointcloud.Vec{x, y, z}); !(max(math.Abs(off[0]), math.Abs(off[1]), math.Abs(off[2])) <= 0.00051) {
		t.Errorf("%s is %.4f, want %v %v %v", what, got, x, y, z)
	}
}

func wantError(t *testing.T, path string, parts ...string) {
	t.Helper()
	_, _, err := load(Options{}, path)
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func write3RScan(t *testing.T, dir string) {
	write(t, filepath.Join(dir, "semseg.v2.json"), `{"segGroups":[{"objectId":7,"label":"commode","segments":[99],"obb":`+turnedOBB+`}]}`)
	write(t, filepath.Join(dir, threeRScanMeshes[0]), "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"+
		"property uchar red\nproperty uchar green\nproperty uchar blue\nproperty ushort objectId\nend_header\n1 0 0 255 0 0 7\n1 2 1 255 0 0 7\n9 9 9 0 0 0 0\n")
}

func Test3RScan(t *testing.T) {
	root := t.TempDir()
	write3RScan(t, filepath.Join(root, "a"))
	write3RScan(t, filepath.Join(root, "b"))
	if d, warnings := mustLoad(t, Options{}, root); d.Rooms() != 2 || !strings.Contains(warnings, "no 3RScan.json nearby lists 2 scans") {
		t.Errorf("%d rooms, and the warnings %q", d.Rooms(), warnings)
	}
	write(t, filepath.Join(root, "3RScan.json"), `[{"reference":"a","type":"validation","scans":[{"reference":"b","rigid":[4]}]}]`)
	d, warnings := mustLoad(t, Options{Split: "val"}, root)
	o := d.Scene("b").Object(7)
	if d.Rooms() != 1 || warnings != "" || o.Box != turnedBounds || o.RGB != nil || *o.Centroid != (pointcloud.Vec{1, 1, 0.5}) || scene.DefaultLexicon().Class(o.Label) != "dresser" {
		t.Errorf("%d rooms, the warnings %q, and %+v", d.Rooms(), warnings, o)
	}

	m, copied := mustMesh(t, filepath.Join(root, "b")), filepath.Join(t.TempDir(), "b_50")
	if m.ID = "b_50"; m.Mesh.Colors != nil || SaveMesh(copied, m) != nil {
		t.Fatalf("the mesh has the colours %v, or was not saved", m.Mesh.Colors)
	}
	if d, _ := mustLoad(t, Options{}, copied); d.Scenes[0].RoomID() != "a" || d.Scenes[0].Dataset != "3rscan" {
		t.Errorf("a copy lost its room or dataset: %+v", d.Scenes[0])
	}

	write(t, filepath.Join(root, "b", "semseg.v2.json"), `{"segGroups":[{"objectId":8,"label":"bed","segments":[]}]}`)
	wantError(t, root, "semseg.v2.json", "same scan")
	write(t, filepath.Join(root, "3RScan.json"), "[\n{\"reference\":")
	wantError(t, root, "3RScan.json:2")
}

func TestReal3RScan(t *testing.T) {
	root := testenv.Data(t, "datasets/3rscan")
	d, warnings := mustLoad(t, Options{}, root)
	if d.Rooms() != 2 || warnings != "" || d.Labels["nyu40"]["chest of drawers"] != "cabinet" {
		t.Errorf("%d rooms, the warnings %q, and the vocabularies %v", d.Rooms(), warnings, d.Labels.Vocabularies())
	}
	for i, want := range []struct {
		objects, vertices, inNone, id int
		box                           [6]float64
	}{
		{25, 0, 0, 2, [6]float64{1.304, -0.998, -1.041, 2.599, 0.781, 2.418}},
		{18, 23753, 328, 13, [6]float64{0.434, 1.052, -0.128, 0.557, 2.655, 0.430}},
		{17, 20686, 727, 13, [6]float64{0.526, 0.928, -0.176, 0.558, 2.692, 0.436}},
		{17, 20736, 28, 13, [6]float64{0.145, 1.510, -1.207, 0.563, 0.489, 0.577}},
	} {
		s := &d.Scenes[i]
		box := s.Object(want.id).Oriented
		wantMillimetres(t, s.ID, box.Center, want.box[0], want.box[1], want.box[2])
		wantMillimetres(t, s.ID, box.Size, want.box[3], want.box[4], want.box[5])
		if len(s.Objects) != want.objects || slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.RGB != nil || o.Dominant != nil || o.Oriented.Axis(1)[2] < 0.999 }) {
			t.Errorf("%s has %d objects, or one has a colour or lies on its side", s.ID, len(s.Objects))
		}
		if want.vertices == 0 {
			continue
		}
		m, inNone := mustMesh(t, filepath.Join(root, s.ID)), 0
		for v, id := range m.Segments {
			if o := s.Object(id); o == nil {
				inNone++
			} else if o.Oriented.Distance(m.Mesh.Points[v]) > 0.012 {
				t.Fatalf("%s: vertex %d is outside the box of %s", s.ID, v, o.Label)
			}
		}
		if len(m.Segments) != want.vertices || inNone != want.inNone {
			t.Errorf("%s has %d vertices, %d of them in no object", s.ID, len(m.Segments), inNone)
		}
	}
	checkRealMoves(t, root, d)
	check3DSSGIDs(t, root, d)
}

// check3DSSGIDs holds our objects' ids against those in 3DSSG's relations, which cut a scan into several entries.
func check3DSSGIDs(t *testing.T, root string, d *scene.Dataset) {
	text, err := fileio.ReadText(filepath.Join(root, "3dssg_relationships.json"))
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]int{}
	for _, entry := range gjson.GetBytes(text, "scans").Array() {
		s := d.Scene(entry.Get("scan").Str)
		for _, r := range entry.Get("relationships").Array() {
			if s.Object(int(r.Get("0").Int())) != nil && s.Object(int(r.Get("1").Int())) != nil {
				known[s.ID[:8]]++
			}
		}
	}
	if fmt.Sprint(known) != "map[0ad2d38f:51 0ad2d3a3:19 0ad2d3a5:33 0ad2d3a7:23]" {
		t.Errorf("the relations between objects that we read are %v", known)
	}
}

// checkRealMoves applies the moves that 3RScan.json gives for two rescans to the centroids of their reference.
func checkRealMoves(t *testing.T, root string, d *scene.Dataset) {
	text, err := fileio.ReadText(filepath.Join(root, "3RScan.json"))
	if err != nil {
		t.Fatal(err)
	}
	reference := &d.Scenes[1]
	rescans := gjson.GetBytes(text, `#(reference=="`+reference.ID+`").scans`)
	matrix := func(r gjson.Result) mgl64.Mat4 {
		return mgl64.Mat4(lists.Map(r.Get("transform").Array(), gjson.Result.Float))
	}
	for i, want := range []string{"0.17 0.15 0.06 ", "0.15 0.19 0.06 "} {
		s, got := &d.Scenes[2+i], ""
		rescan := rescans.Get(`#(reference=="` + s.ID + `")`)
		for _, id := range []int{8, 14, 16} {
			move, from := matrix(rescan).Mul4(matrix(rescan.Get(fmt.Sprintf("rigid.#(instance_reference==%d)", id)))), *reference.Object(id).Centroid
			got += fmt.Sprintf("%.2f ", mgl64.TransformCoordinate(from, move).Sub(from).Len())
		}
		if got != want || s.RoomID() != reference.ID {
			t.Errorf("in %s, of the room %s, the stool, the bucket and the trash can moved by %s", s.ID, s.RoomID(), got)
		}
	}
	c, err := catalogs{}.find(threeRScanCatalog[0], root)
	if err != nil {
		t.Fatal(err)
	}
	references := map[string]int{}
	for split, ids := range c.splits {
		references[split] = len(slices.DeleteFunc(ids, func(id string) bool { return c.rooms[id] != id }))
	}
	if fmt.Sprint(references) != "map[test:46 train:385 val:47]" || len(c.rooms) != 478+1004 {
		t.Errorf("%d scans, of the rooms %v", len(c.rooms), references)
	}
}
