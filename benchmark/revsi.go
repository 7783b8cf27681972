package benchmark

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/scoring/relative"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// reVSI reads ReVSI, which annotates VSI-Bench's videos anew, with a truth for each number of frames.
var reVSI = benchmark{
	reader: formats.QuestionFormat{
		Name: "revsi",
		Fits: func(r *fileio.Record) bool {
			_, known := reVSITasks.find(r.ID("question_type"))
			return known && r.Has("scene_id") && r.Has("num_frames") && r.Has("question") && r.Has("ground_truth")
		},
		Read: func(r *fileio.Record) (record.Probe, error) {
			p := record.Probe{
				ID: r.ID("id", "question_id"), SceneID: r.ID("scene_id"), Question: r.Text("question"),
				Answers: formats.Truths(r, "ground_truth"), Tags: formats.TagsOf(r, "dataset", "num_frames"),
			}
			err := reVSITasks.complete(&p, r, r.ID("question_type"))
			return p, err
		},
	},
	metrics: []score.Custom{reVSITasks.overall(ourCredit)},
	protocols: map[string][]score.Custom{"lmms-eval": vsiScorer{
		letter:     func(reply string) string { return relative.FirstWord(strings.TrimSpace(reply)) },
		number:     func(reply string) (float64, bool) { return relative.FirstWordNumber(strings.TrimSpace(reply)) },
		numberSays: firstWordSays, accuracy: relative.InDoubles,
	}.metrics(reVSITasks)},
}

var reVSITasks = tasks{
	{"object_counting", "", []string{"object_counting_single", "object_counting_multiple"}},
	{"object_abs_distance", "m", []string{"object_abs_distance"}},
	{"object_size_estimation", "cm", []string{"object_size_estimation"}},
	{"room_size_estimation", "m2", []string{"room_size_estimation_single", "room_size_estimation_multiple"}},
	{"object_rel_distance", "", []string{"object_rel_distance_closest", "object_rel_distance_farthest"}},
	{"object_rel_direction", "", []string{
		"object_rel_direction_forward_easy", "object_rel_direction_backward_easy",
		"object_rel_direction_forward_hard", "object_rel_direction_backward_hard",
	}},
	{"route_planning", "", []string{"route_planning"}},
}
