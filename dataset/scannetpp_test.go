package dataset

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// These tests write their own files to ScanNet++'s format, since we have none of its scans.

const scanNetPPExample = `{"sceneId":"scannetpp.2022-11-25_19-24","segGroups":[
	{"id":9,"objectId":9,"label":"table","segments":[A, B, C],"obb":` + turnedOBB + `},
	{"id":2,"objectId":2,"label":"cup","segments":[C]},
	{"id":3,"objectId":3,"label":"REMOVE","segments":[A]},{"id":4,"objectId":4,"label":"split","segments":[B]}]}`

// writeScanNetPP gives its four vertices the segment ids.
func writeScanNetPP(t *testing.T, scan string, ids ...string) {
	var ply strings.Builder
	mesh := pointcloud.Mesh{
		Points: []pointcloud.Vec{{1, 0, 0}, {1, 2, 0}, {1, 1, 1.5}, {5, 5, 5}},
		Colors: [][3]uint8{{0, 0, 0}, {0, 0, 0}, {90, 60, 30}, {9, 9, 9}}, Faces: [][3]int{{0, 1, 2}},
	}
	if err := pointcloud.WritePLY(&ply, &mesh, pointcloud.LittleEndian); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(scan, "scans", scanNetPPMesh), ply.String())
	if ids != nil {
		write(t, filepath.Join(scan, "scans", scanNetPPSegments), `{"segIndices": [`+strings.Join(ids, ", ")+`]}`)
		write(t, filepath.Join(scan, "scans", scanNetPPGroups), strings.NewReplacer("[A", "["+ids[0], " B", ids[1], "[B", "["+ids[1], "C]", ids[2]+"]").Replace(scanNetPPExample))
	}
}

func TestScanNetPP(t *testing.T) {
	root := t.TempDir()
	current, early := filepath.Join(root, "data", "0a5c013435"), filepath.Join(root, "data", "7b6477cb95")
	writeScanNetPP(t, current, "0", "1", "2", "3")
	writeScanNetPP(t, early, "70", "70", "5", "12")
	writeScanNetPP(t, filepath.Join(root, "data", "ffffffffff"))
	write(t, filepath.Join(root, "splits/nvs_sem_val.txt"), "7b6477cb95\n")
	write(t, filepath.Join(root, "metadata/semantic_benchmark/map_benchmark.csv"), "class,semantic_map_to,instance_map_to\ntable,,\ncup,,mug\nwall,,None\n")
	d, warnings := mustLoad(t, Options{}, root)
	if len(d.Scenes) != 2 || !reflect.DeepEqual(d.Scenes[0].Objects, d.Scenes[1].Objects) || !strings.Contains(warnings, "no annotation: ffffffffff") {
		t.Fatalf("%+v, with the warnings %q", d.Scenes, warnings)
	}
	if !reflect.DeepEqual(d.Labels["scannetpp"], map[string]string{"table": "table", "cup": "mug"}) || !reflect.DeepEqual(d.Splits["val"], []string{"7b6477cb95"}) {
		t.Errorf("the labels %v and the splits %v", d.Labels, d.Splits)
	}
	s := d.Scene("0a5c013435")
	if cup, table := s.Object(2), s.Object(9); len(s.Objects) != 2 || table.Box != turnedBounds || *table.RGB != [3]uint8{30, 20, 10} || cup.Oriented != nil || cup.Max != (pointcloud.Vec{1, 1, 1.5}) {
		t.Errorf("a vertex should count for both its objects, in %+v", s.Objects)
	}
	for _, path := range []string{early, filepath.Join(early, "scans")} {
		if again, _ := measure.Scene(mustMesh(t, path)); again.ID != "7b6477cb95" || len(again.Objects) != 2 || *again.Object(9).Centroid != *s.Object(9).Centroid {
			t.Errorf("the mesh of %s gives %+v", path, again)
		}
	}

	write(t, filepath.Join(current, "scans", scanNetPPSegments), `{"segIndices":[0,1,2]}`)
	wantError(t, current, "has 4 vertices", "lists 3")
	if err := os.Remove(filepath.Join(current, "scans", scanNetPPMesh)); err != nil {
		t.Fatal(err)
	}
	wantError(t, current, scanNetPPGroups, "object 2 (cup)")
}
