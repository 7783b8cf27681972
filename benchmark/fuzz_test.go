package benchmark

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

var fuzzSeeds = []string{
	`{"v":1,"id":"q1","kind":"exist","scene_id":"s","question":"Is there a bed?","answers":["yes"],"tags":{"a":"b"}}`,
	`[{"question_id":"q1","scene_id":"s","question":"What is red?","answers":["bed"],"object_ids":[1],"object_names":["bed"]}]`,
	`{"question_id":1,"image":"a.jpg","text":"Is there a cup in the image?","label":"no"}`,
	`{"1":{"question":"Which is hot?","choices":["ice","tea"],"answer":1,"split":"test","hint":"","image":null}}`,
	`{"questions":[{"question_id":1,"scene_id":"s","situation":"I sit.","question":"What is red?"}]}`,
	`[{"id":"q1","scene_id":"s","conversations":[{"from":"human","value":"Is there a bed?"},{"from":"gpt","value":"yes"}],"ground_truth_answer":"yes"}]`,
	"id,question,A,B,answer\nq1,Which is hot?,ice,tea,B\n",
	`{"id":"q1","answer":"yes"}` + "\n" + `{"id":"q2","error":"timeout"}`,
	`[{"scene_id":"s","qid":0,"gt_id":0,"prompt":"What is red?","pred":"bed","ref_captions":["bed"]}]`,
	`[{"source":"scannet","scene_id":"s","instruction":"USER: What is red? ASSISTANT:","response_gt":["bed"],"response_pred":"bed"}]`,
	`{"sample_id":"q1","pred_response":"bed"}`,
	`[{"question_id":"q1","answer_top10":["bed","cup"]}]`,
	`{"question_id":0,"prompt":"What is red?","text":"bed"}`,
	`{"q1-What is red?":["bed"]}`,
	`{"results":{"q1":1},"outputs":{"q1":"B"}}`,
	"scene_id,description\ns,A bed by a desk.\n",
	`{"id":"q1","text":"Which thing is red?"}`,
}

// FuzzFormats reads each input as questions, as rewordings, and as answers that it joins to questions.
func FuzzFormats(f *testing.F) {
	asked := []record.Probe{
		{ID: "q1", Group: "q1", Kind: record.QA, Role: record.Original, SceneID: "s", Question: "What is red?"},
		{ID: "q2", Group: "q1", Kind: record.QA, Role: record.Repeat, SceneID: "s", Question: "What is red?"},
		{ID: "3", Group: "3", Kind: "describe", Role: record.Original, SceneID: "s", Question: "Describe the room."},
	}
	testenv.FuzzFile(f, fuzzSeeds, func(t *testing.T, path string) {
		sets := [][]record.Probe{asked}
		if q, err := ReadQuestions(path); testenv.Accepted(t, path, err) {
			seen := map[string]bool{"": true}
			for _, p := range q.Probes {
				if seen[p.ID] {
					t.Errorf("the id %q is empty or repeated", p.ID)
				}
				seen[p.ID] = true
			}
			sets = append(sets, q.Probes)
		}
		for _, probes := range sets {
			if answers, err := readers().ReadAnswers(&formats.Questions{Probes: probes}, path); testenv.Accepted(t, path, err) {
				answers.Spread(probes)
			}
		}
		_, err := formats.ReadRewordings(path, asked)
		testenv.Accepted(t, path, err)
	})
}
