package benchmark

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

const sqa3DTest = "benchmarks/sqa3d/v1_balanced_questions_test_scannetv2.json"

// situatedResults holds what the benchmarks' own scorers gave.
func situatedResults(t *testing.T) (known struct {
	SQA3D map[string]struct {
		N         int
		ChatScene map[string]float64 `json:"chat_scene"`
		Real3DQA  map[string]float64
	}
	MSQA map[string]float64
},
) {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, "benchmarks/known_results.json"))
	if err == nil {
		err = json.Unmarshal(data, &known)
	}
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func TestRealSQA3DRuns(t *testing.T) {
	known := situatedResults(t).SQA3D
	for run, questions := range map[string]string{
		"gpt5_test": sqa3DTest, "qwen2vl_7b_test": sqa3DTest, "llava3d_val": "sqa3d/v1_balanced_questions_val_scannetv2.json",
	} {
		t.Run(run, func(t *testing.T) {
			q, answers, want := mustRead(t, testenv.Data(t, questions)), testenv.Data(t, "benchmarks/sqa3d/"+run+"_answers.json"), known[run]
			r := scoreFiles(t, q, score.Options{Protocol: "chat-scene", Partial: run == "gpt5_test"}, answers)
			if r.Counts.Answered != want.N {
				t.Errorf("%d answers, want %d", r.Counts.Answered, want.N)
			}
			wantValues(t, r.Metrics, map[string]float64{"overall": want.ChatScene["EM1"], "em_refined": want.ChatScene["EM1_refined"]})
			for i, name := range []string{"What", "Is", "How", "Can", "Which", "Other"} {
				wantValues(t, r.By["type"][name], map[string]float64{
					"em": want.ChatScene[fmt.Sprint("EM_type", i)], "em_refined": want.ChatScene[fmt.Sprint("EM_refined_type", i)],
				})
			}
			wantValues(t, scoreFiles(t, q, score.Options{Protocol: "real-3dqa", Partial: true}, answers).Metrics, want.Real3DQA)
		})
	}
}

func TestRealMSQA(t *testing.T) {
	known, log := situatedResults(t).MSQA, testenv.Data(t, "benchmarks/msqa/msr3d_scannet_answers.json")
	r := scoreFiles(t, mustRead(t, log), score.Options{Protocol: "msqa"}, log)
	wantValues(t, r.Metrics, map[string]float64{"overall": 100 * known["EM-R_overall"], "em": 27.93})
	for _, names := range msqaTypes {
		wantValues(t, r.By["type"][names[1]], map[string]float64{"overall": 100 * known["EM-R_"+names[1]]})
	}
}

// TestRealViewpoints holds the viewpoints against situations that put a unique object on one side.
func TestRealViewpoints(t *testing.T) {
	scenes := realdata.ScanNet(t, "")
	phrase, seen, agree := regexp.MustCompile(`\b(?:a|the) (\w+) (?:is )?(?:on|to) my (left|right)\b`), map[string]bool{}, 0
	for _, p := range mustRead(t, testenv.Data(t, sqa3DTest)).Probes {
		m := phrase.FindStringSubmatch(p.Context)
		if m == nil || seen[p.SceneID+p.Context] {
			continue
		}
		named := slices.DeleteFunc(slices.Clone(scenes.Scene(p.SceneID).Objects), func(o scene.Object) bool { return o.Label != m[1] })
		if len(named) != 1 {
			continue
		}
		seen[p.SceneID+p.Context] = true
		to := named[0].Center().Sub(p.Viewpoint.Position)
		if sin, cos := math.Sincos(p.Viewpoint.Heading * math.Pi / 180); cos*to[1]-sin*to[0] > 0 == (m[2] == "left") {
			agree++
		}
	}
	if t.Logf("%d of %d", agree, len(seen)); len(seen) < 50 || 100*agree < 85*len(seen) { // a regression floor; chance is a half
		t.Error("too few objects lie on the stated side")
	}
}

func TestRealMeshPlacesAViewpoint(t *testing.T) {
	probes := []record.Probe{
		{SceneID: "scene0000_00", SourcePose: &record.Pose{Rotation: [4]float64{3: 1}}},
		{SceneID: "scene0050_00", SourcePose: &record.Pose{Rotation: [4]float64{3: 1}}},
	}
	if err := PlaceViewpoints(probes, testenv.Data(t, "scannet/scans")); err != nil {
		t.Fatal(err)
	}
	v := probes[0].Viewpoint // the scan is turned by −19°, and its middle is near the aligned origin
	if t.Log(v); v == nil || v.Estimated || math.Abs(v.Heading-161) > 0.01 || math.Hypot(v.Position[0], v.Position[1]) > 0.5 || probes[1].Viewpoint != nil {
		t.Errorf("got %+v and %+v", v, probes[1].Viewpoint)
	}
}
