package benchmark

import (
	"cmp"
	"path"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// vsiBench reads VSI-Bench with its own fields, and in the shape of reinforcement-learning code bases.
var vsiBench = benchmark{
	reader: formats.QuestionFormat{
		Name: "vsi-bench",
		Fits: func(r *fileio.Record) bool {
			_, known := vsiTasks.find(vsiType(r))
			return known && (r.Has("scene_name") && r.Has("question") && r.Has("ground_truth") || r.Has("problem") && r.Has("path"))
		},
		Read: readVSI,
	},
	subsets:   true,
	metrics:   []score.Custom{vsiTasks.overall(ourCredit)},
	protocols: map[string][]score.Custom{"vsi-bench": vsiOriginal(), "lmms-eval": vsiLMMsEval()},
}

var vsiTasks = tasks{
	{"object_counting", "", []string{"object_counting"}},
	{"object_abs_distance", "m", []string{"object_abs_distance"}},
	{"object_size_estimation", "cm", []string{"object_size_estimation"}},
	{"room_size_estimation", "m2", []string{"room_size_estimation"}},
	{"object_rel_distance", "", []string{"object_rel_distance"}},
	{"object_rel_direction", "", []string{"object_rel_direction_easy", "object_rel_direction_medium", "object_rel_direction_hard"}},
	{"route_planning", "", []string{"route_planning"}},
	{"obj_appearance_order", "", []string{"obj_appearance_order"}},
}

func vsiType(r *fileio.Record) string { return r.ID("original_question_type", "question_type") }

var answerTags = strings.NewReplacer("<answer>", "", "</answer>", "")

func readVSI(r *fileio.Record) (record.Probe, error) {
	folder, video := path.Split(r.ID("path"))
	p := record.Probe{
		ID: r.ID("id", "problem_id"), SceneID: cmp.Or(r.ID("scene_name"), strings.TrimSuffix(video, path.Ext(video))),
		Question: r.Text("question", "problem"), Answers: formats.Truths(r, "ground_truth", "solution"),
	}
	for i, truth := range p.Answers {
		p.Answers[i] = strings.TrimSpace(answerTags.Replace(truth))
	}
	formats.SetTag(&p.Tags, "dataset", cmp.Or(r.ID("dataset"), strings.Trim(path.Base(folder), "./")))
	formats.SetTag(&p.Tags, formats.SplitTag, map[string]string{"false": "debiased", "true": "pruned"}[strings.ToLower(r.ID("pruned"))])
	err := vsiTasks.complete(&p, r, vsiType(r))
	return p, err
}
