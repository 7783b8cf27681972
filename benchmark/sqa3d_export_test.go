package benchmark

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

func TestExportToSQA3DKeepsThePose(t *testing.T) {
	matrices := testenv.File(t, matricesFile, `{"scene0001_00": [0,-1,0,3, 1,0,0,-2, 0,0,1,0, 0,0,0,1]}`) // a quarter turn
	path := filepath.Join(filepath.Dir(matrices), "v1_balanced_questions_test_scannetv2.json")
	asked := []record.Probe{{
		ID: "123", SceneID: "scene0001_00", Context: "I am by the bed.", Question: "Where is the door?", Answers: []string{"left"},
		Viewpoint: &record.Viewpoint{Position: [3]float64{1, 2, 0}, Heading: 270},
	}}
	if _, err := Export(path, asked, ExportOptions{Format: "sqa3d"}); err == nil || !strings.Contains(err.Error(), matricesFile) {
		t.Fatalf("without an alignment: %v", err)
	}
	if _, err := Export(path, asked, ExportOptions{Format: "sqa3d", Alignments: []string{matrices}}); err != nil {
		t.Fatal(err)
	}
	got := mustRead(t, path).Probes[0]
	if *got.SourcePose != (record.Pose{Position: [3]float64{2, -1}, Rotation: [4]float64{3: 1}}) { // −x, turned by 90°, is 270°
		t.Errorf("the pose is %+v", got.SourcePose)
	}
	if got.Prompt() != asked[0].Prompt() || got.Answers[0] != "left" || got.Viewpoint.Position != asked[0].Viewpoint.Position || got.Viewpoint.Heading != 270 {
		t.Errorf("read back %+v from %+v", got, got.Viewpoint)
	}
	if data, _ := os.ReadFile(AnnotationsPath(path)); !strings.Contains(string(data), `"question_id": 123,`) {
		t.Errorf("the id is no number in %s", data)
	}
}

func TestRealMeshGivesAnExactPose(t *testing.T) {
	scans, want := testenv.Data(t, "scannet/scans"), record.Viewpoint{Position: [3]float64{1.5, -2}, Heading: 40}
	probes := []record.Probe{{SceneID: "scene0000_00", Viewpoint: &want}}
	if err := givePoses(probes, []string{scans}); err != nil {
		t.Fatal(err)
	}
	probes[0].Viewpoint = nil
	if err := PlaceViewpoints(probes, scans); err != nil {
		t.Fatal(err)
	}
	if v := probes[0].Viewpoint; math.Hypot(v.Position[0]-1.5, v.Position[1]+2) > 0.001 || math.Abs(v.Heading-40) > 0.001 {
		t.Errorf("got %+v, want %+v", v, want)
	}
}
