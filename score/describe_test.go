package score

import (
	"math"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestDescriptionMetrics(t *testing.T) {
	room := func(id string, labels ...string) scene.Scene {
		s := scene.Scene{ID: id, Incomplete: id == "d"}
		for i, label := range labels {
			s.Objects = append(s.Objects, scene.Object{ID: i, Label: label, RGB: &[3]uint8{42, 88, 186}})
		}
		return s
	}
	d := &scene.Dataset{Scenes: []scene.Scene{
		room("a", "sofa", "office chair", "door", "sink"), room("b", "bed", "door"), room("c", "toilet"), room("d", "door"),
	}}
	var probes []record.Probe
	var answers []record.Answer
	for i, reply := range []string{
		"There is a blue couch, a red chair and a bed. The bed is white. There is no toilet.", "There is a bed.", "It is nice.", "There is a bed.",
	} {
		id := d.Scenes[i].ID
		probes = append(probes, record.Probe{ID: id, Group: id, Kind: record.Describe, Role: record.Original, SceneID: id, Question: "Describe the room."})
		answers = append(answers, record.Answer{ID: id, Answer: reply})
	}
	result, err := Score(probes, answers, Options{Scenes: d})
	if err != nil {
		t.Fatal(err)
	}
	result.Metrics["bed"], result.Metrics["door"] = result.By["class"]["bed"]["hallucination_rate"], result.By["class"]["door"]["hallucination_rate"]
	for key, want := range map[string]float64{
		"precision": (2./3 + 1) / 2, "recall": (0.5 + 0.5 + 0) / 3, "f1": (4./7 + 2./3 + 0) / 3,
		"chair_s": 1. / 3, "chair_i": 2. / 5, "attribute_precision": 0.5, "bed": 0.5, "door": 0,
	} {
		if got := result.Metrics[key]; got.N == 0 || !(math.Abs(got.Value-100*want) < 1e-9) {
			t.Errorf("%s is %+v, want %v", key, got, 100*want)
		}
	}
	if _, err := Score(probes, answers, Options{}); err == nil || !strings.Contains(err.Error(), "Options.Scenes") {
		t.Errorf("without scenes: %v", err)
	}
	if _, err := Score(probes, answers, Options{Scenes: &scene.Dataset{Scenes: d.Scenes[1:]}}); err == nil || !strings.Contains(err.Error(), `"a"`) {
		t.Errorf("without one scene: %v", err)
	}
}
