package scannet

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// FuzzFiles feeds the readers of a scan's .txt, aggregation, boxes and labelled mesh, label tables and split lists.
func FuzzFiles(f *testing.F) {
	var boxes strings.Builder
	must(f, npy.Write(&boxes, chairBox(0, 7)))
	testenv.FuzzFile(f, []string{
		boxes.String(), labelledText("instance", "label", "0 0 0 0 1", "1 1 1 7 5", "2 2 2 7 5"),
		"axisAlignment = 1 0 0 2 0 1 0 3 0 0 1 0 0 0 0 1\nsceneType = Office\n",
		`{"segGroups":[{"id":0,"objectId":0,"segments":[1,2.0,"3"],"label":"chair"},{"id":1,"segments":[],"label":"desk"}]}`,
		"id\traw_category\tcategory\tnyu40class\n1\tstool\tstool\tchair\n",
		"scene_id\nscene0001_00 # first\nscene0002_00\n",
	}, func(t *testing.T, path string) {
		var s Scan
		if testenv.Accepted(t, path, s.readMeta(path)) && slices.ContainsFunc(s.Alignment[:], math.IsNaN) {
			t.Errorf("alignment %v", s.Alignment)
		}
		groups, err := readAggregation(path)
		if testenv.Accepted(t, path, err) && slices.ContainsFunc(groups, func(g Group) bool { return g.ID < 0 || g.Label == "" }) {
			t.Errorf("groups %v", groups)
		}
		if b, err := readBoxFile(path); testenv.Accepted(t, path, err) {
			checkBoxes(t, b.objects)
		}
		if s, _, err := ReadLabelledPLY(path); testenv.Accepted(t, path, err) {
			checkBoxes(t, s.Objects)
		}
		if labels, err := ReadLabels(path); testenv.Accepted(t, path, err) && len(labels) == 0 {
			t.Error("an empty label table")
		}
		if ids, err := ReadSplit(path); testenv.Accepted(t, path, err) && (len(ids) == 0 || ids[0] == "") {
			t.Errorf("split %q", ids)
		}
	})
}

// checkBoxes checks that the objects can be written, and that no box is inside out.
func checkBoxes(t *testing.T, objects []scene.Object) {
	if _, err := json.Marshal(objects); err != nil {
		t.Fatal(err)
	}
	for _, o := range objects {
		if size := o.Size(); !(slices.Min(size[:]) >= 0) {
			t.Errorf("object %+v", o)
		}
	}
}

// FuzzMeasure compares the survey with a plain loop, on objects that share segments. Each point takes
// 13 bytes: three float32 and its segment. Each object takes one, a bit for each of its segments.
func FuzzMeasure(f *testing.F) {
	var points []byte
	for i := range 1200 {
		points, _ = binary.Append(points, binary.LittleEndian, [3]float32{float32(i%7) / 9, float32(i%11) / 20, float32(i%13) / 30})
		points = append(points, byte(i/5))
	}
	f.Add(points, []byte{0b111, 0b110, 0b10000100, 0, 0b111}, 0.0)
	f.Add(append(points[:13*40:13*40], strings.Repeat("\xff", 13)...), []byte{0xff, 0b11}, 0.3)
	f.Fuzz(func(t *testing.T, data, masks []byte, tilt float64) {
		s := Scan{Alignment: mgl64.HomogRotate3DZ(1).Mul4(mgl64.HomogRotate3DX(tilt)).Mul4(mgl64.Translate3D(1, 2, 3))}
		for ; len(data) >= 13; data = data[13:] {
			var p [3]float32
			_, _ = binary.Decode(data, binary.LittleEndian, &p)
			s.Mesh.Points = append(s.Mesh.Points, pointcloud.Vec{float64(p[0]), float64(p[1]), float64(p[2])})
			s.Mesh.Colors, s.Segments = append(s.Mesh.Colors, [3]uint8(data)), append(s.Segments, 1<<(data[12]%8*4))
		}
		for id, mask := range masks[:min(len(masks), 16)] {
			g := Group{ID: id, Label: "thing"}
			for bit := range 8 {
				if mask>>bit&1 == 1 {
					g.Segments = append(g.Segments, 1<<(bit*4))
				}
			}
			s.Groups = append(s.Groups, g)
		}
		got, reach := s.Scene().Objects, 1.0
		checkBoxes(t, got)
		for _, p := range s.Mesh.Points {
			if p.Len() > reach && !math.IsInf(p.Len(), 0) {
				reach = p.Len()
			}
		}
		sameObjects(t, got, slowMeasure(&s), 1e-9*reach)
	})
}
