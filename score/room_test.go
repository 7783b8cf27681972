package score_test

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestVideosOfOneVisitAreOneRoom(t *testing.T) {
	var scenes scene.Dataset
	var probes []record.Probe
	var answers []record.Answer
	for _, id := range []string{"1", "2", "3"} {
		scenes.Scenes = append(scenes.Scenes, scene.Scene{ID: id, Dataset: "arkitscenes", Room: "visit7"})
		probes = append(probes, record.Probe{ID: id, Group: id, Role: record.Original, SceneID: id, Question: "What is on shelf " + id + "?", Answers: []string{"a cup"}})
		answers = append(answers, record.Answer{ID: id, Answer: "a cup"})
	}
	scenes.Scenes[2].Room = ""
	r, err := score.Score(probes, answers, score.Options{Scenes: &scenes})
	if err != nil {
		t.Fatal(err)
	}
	if em := r.Metrics["em"]; em.Rooms != 2 || probes[0].Room != "" {
		t.Errorf("got %+v, and the caller's probe has the room %q", em, probes[0].Room)
	}
}
