package answer

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func form(q Query) string {
	if q.property == "" && q.place.Gap == question.Object {
		return string(q.place.Relation) + " what"
	}
	return cmp.Or(string(q.property), string(q.place.Relation))
}

// agreement counts, by form, the questions that the graph answers and those where people agree.
func agreement(questions []record.Probe, rooms map[string]*Room, census *Census) (answered, agreed map[string]int) {
	answered, agreed = map[string]int{}, map[string]int{}
	for _, p := range questions {
		q, err := Parse(p.Question)
		if err != nil {
			continue
		}
		a, err := rooms[p.SceneID].Answer(q, Proven)
		if err != nil || !census.Credible(a) {
			continue
		}
		_, ok := a.Confirm(p.Answers)
		for _, key := range []string{form(q), "all"} {
			answered[key]++
			if ok {
				agreed[key]++
			}
		}
	}
	return answered, agreed
}

// TestAgreementWithPeople answers each question in its own scan as strictly as in another, and compares
// with what people answered. With -v it prints the figures. Its limits are regression floors, set under
// what was measured: they catch a change for the worse, and are no evidence of quality.
func TestAgreementWithPeople(t *testing.T) {
	d := realdata.ScanNet(t, "")
	rooms := map[string]*Room{}
	for i := range d.Scenes {
		rooms[d.Scenes[i].ID] = NewRoom(&d.Scenes[i], scene.DefaultLexicon())
	}
	census := NewCensus(slices.Collect(maps.Values(rooms)))
	for _, name := range []string{"ScanQA_train_first3001.json", "ScanQA_v1.0_val.json"} {
		t.Run(name, func(t *testing.T) {
			questions, err := formats.Known{&formats.Table}.ReadQuestions(formats.Columns{}, testenv.Data(t, "scanqa/"+name))
			if err != nil {
				t.Fatal(err)
			}
			answered, agreed := agreement(questions.Probes, rooms, census)
			for _, key := range slices.Sorted(maps.Keys(answered)) {
				t.Logf("%-14s %3d of %3d", key, agreed[key], answered[key])
			}
			if answered["all"] < 50 || agreed["all"]*10 < answered["all"]*7 {
				t.Errorf("agreed on %d of %d, below the regression floor of 70%% of 50 or more", agreed["all"], answered["all"])
			}
		})
	}
}
