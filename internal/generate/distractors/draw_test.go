package distractors

import (
	"slices"
	"strconv"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Each class has a usual count, which is its answer half of the time, while over all classes the counts are even.
func TestDrawHidesWhatAQuestionSuggests(t *testing.T) {
	classes, values := []string{"chairs", "beds", "lamps", "doors", "sinks", "desks"}, []string{"1", "2", "3", "4", "5", "6"}
	var questions []Question
	var source []record.Probe
	for i := range 1200 {
		right := values[(i+max(0, i/6%10-4))%6]
		p := record.Probe{ID: strconv.Itoa(i), SceneID: strconv.Itoa(i / 7), Question: "How many " + classes[i%6] + " are there?", Answers: []string{right}}
		source, questions = append(source, p), append(questions, Question{
			id: p.ID, kind: countKind, room: roomOf(&p), text: p.Question, Right: right,
			wrong: slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == right }),
			alike: func(a, b string) bool { return a == b },
		})
	}
	prior := NewPrior(source, scene.DefaultLexicon())
	var kept, guessed float64
	var at [4]float64
	for i, d := range Draw(questions, prior, 4, 1) {
		if d.Err != nil {
			continue
		}
		kept++
		at[slices.Index(d.Options, questions[i].Right)]++
		guess := d.Options[0]
		if slices.Contains(d.Options, values[i%6]) {
			guess = values[i%6]
		}
		if guess == questions[i].Right {
			guessed++
		}
	}
	if kept < 550 || guessed/kept > 0.3 || slices.Max(at[:])/kept > 0.3 { // regression floors; chance is 0.25
		t.Errorf("%v kept, %v guessed by the prior, positions %v", kept, guessed, at)
	}
	if d := Draw(questions[:1], prior, 4, 1); d[0].Err != nil {
		t.Errorf("a question on its own: %v", d[0].Err)
	}
}
