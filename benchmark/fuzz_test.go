package benchmark

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/scoring/judge"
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

// benchmarkSeeds holds, for each benchmark, a question file and an answer file. An empty one is the other again.
var benchmarkSeeds = map[string][2]string{
	"vsi-bench": {
		`{"id":0,"dataset":"scannet","scene_name":"s","question_type":"object_rel_distance","question":"Which?","ground_truth":"B","options":["A. bed","B. tv"],"pruned":false}`,
		`{"doc_id":0,"target":"B","filtered_resps":["B"],"input":"Which?","score":{"id":0,"scene_name":"s"}}`,
	},
	"revsi": {
		`{"logs":[{"doc_id":0,"doc":{"id":4,"scene_id":"s","num_frames":16,"question_type":"object_abs_distance","question":"How far?","ground_truth":"1.5"},"target":"1.5","filtered_resps":["2"]}]}`,
	},
	"msqa":      {`{"scannet":[{"scan_id":"s","instruction":"I sit. USER: Is it red? ASSISTANT:","response_gt":["no"],"response_pred":"no","index":2,"type":"existence"}]}`},
	"scanrefer": {`[{"scene_id":"s","object_id":"2","object_name":"door","ann_id":"3","description":"a door"}]`, `{"scene_id":"s","gt_id":2,"pred":"<OBJ008>."}`},
	"multi3drefer": {
		`[{"scene_id":"s","object_ids":[1,2],"ann_id":0,"eval_type":"mt","description":"doors"}]`, `[{"scene_id":"s","ann_id":0,"boxes":[[0,0,0,1,1,1]]}]`,
	},
	"scan2cap": {`{"s|5":["sos a red door eos"]}`, `[{"scene_id":"s","gt_id":5,"pred_id":1,"pred":"a door"}]`},
	"beacon3d": {
		`[{"question_id":"s_7_0_class_0","scene_id":"s","question":"What is it?","object_ids":[7],"answers":["box"]}]`,
		`[{"obj_id":"s-7","question":"what is it?","answer_gt":"box","answer_pred":"bin","score":2}]`,
	},
	"beacon3d-grounding": {
		`[{"item_id":"s_7_chain_1_0_class","scan_id":"s","target_id":[7],"utterance":"Box"}]`, `[{"item_id":"s_7_chain_1_0_class","pred_id":7,"correct":true}]`,
	},
}

// FuzzBenchmarks changes a benchmark's questions and its answers together.
func FuzzBenchmarks(f *testing.F) {
	known := map[[2]string]string{}
	for name, files := range benchmarkSeeds {
		files[1] = cmp.Or(files[1], files[0])
		known[files] = name
		f.Add(files[0], files[1])
	}
	dir := f.TempDir()
	questionFile, answerFile := filepath.Join(dir, "questions"), filepath.Join(dir, "answers")
	fillQuestions, fillAnswers := testenv.Refilled(f, questionFile), testenv.Refilled(f, answerFile)
	f.Fuzz(func(t *testing.T, questions, answers string) {
		fillQuestions(t, questions)
		fillAnswers(t, answers)
		seed := known[[2]string{questions, answers}]
		q, err := ReadQuestions(questionFile)
		var joined *formats.Answers
		if testenv.Accepted(t, dir, err) {
			joined, err = readers().ReadAnswers(q.file, answerFile)
		}
		if seed != "" && (err != nil || q.Format != seed || len(joined.Answers) != 1) {
			t.Fatalf("the seed of %s gave %+v and %+v: %v", seed, q, joined, err)
		}
		if !testenv.Accepted(t, dir, err) {
			return
		}
		for _, a := range joined.Answers {
			if a.Mark < 0 || a.Mark > judge.Best {
				t.Errorf("%s has the mark %d", a.ID, a.Mark)
			}
		}
		if ids := lo.Uniq(lo.Map(q.Probes, func(p record.Probe, _ int) string { return p.ID })); len(ids) != len(q.Probes) || slices.Contains(ids, "") {
			t.Errorf("an id is empty or repeated: %q", ids)
		}
	})
}

func FuzzProposals(f *testing.F) {
	for _, seed := range []string{`[[0,0,0,1,1,1]]`, `{"obj_3":{"centroid":[0,1,2],"extent":[1,1,1],"score":0.9}}`, `{"locs":[{"min":[0,0,0],"max":[1,2,1e3]}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !gjson.Valid(text) {
			return
		}
		objects, err := proposalsIn(gjson.Parse(text))
		for i, o := range objects {
			if size := o.Size(); err == nil && (o.ID < 0 || i > 0 && o.ID <= objects[i-1].ID || !(min(size[0], size[1], size[2]) >= 0)) {
				t.Errorf("proposal %d is %+v", i, o)
			}
		}
	})
}
