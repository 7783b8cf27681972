package benchmark

import (
	"cmp"
	"errors"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

// pope3D reads 3D-POPE, whose question is the first turn of a conversation.
var pope3D = benchmark{
	reader: formats.QuestionFormat{
		Name: "3d-pope",
		Fits: func(r *fileio.Record) bool { return r.Has("conversations") && r.Has("ground_truth_answer") },
		Read: func(r *fileio.Record) (record.Probe, error) {
			p := record.Probe{
				ID: r.ID("id", "question_id"), SceneID: r.ID("scene_id"),
				Question: withoutImageToken(r.Nested("conversations").Get("0.value").String()),
				Answers:  formats.Truths(r, "ground_truth_answer"), Tags: formats.TagsOf(r, "template"),
			}
			formats.SetTag(&p.Tags, record.SamplerTag, r.ID("question_type"))
			return p, nil
		},
	},
	export: loopExport{row: pope3DRow, check: checkPOPE3D}.export,
	holds:  func(p *record.Probe) bool { return checkPOPE3D(p) == nil },
}

func checkPOPE3D(p *record.Probe) error {
	switch {
	case p.SceneID == "" || p.Turn > 0:
		return errors.New("it is not a single question about a scan; ask it with sceneprobe run")
	case len(p.Choices) > 0 || len(p.Answers) == 0 || !strings.EqualFold(p.Answers[0], "yes") && !strings.EqualFold(p.Answers[0], "no"):
		return errors.New("its answer is not yes or no; use ExportOptions.Format scanqa, or build the probes with probe exist")
	}
	return nil
}

func pope3DRow(p *record.Probe) any {
	type turn struct {
		From  string `json:"from"`
		Value string `json:"value"`
	}
	return struct {
		ID            string `json:"id"`
		SceneID       string `json:"scene_id"`
		Conversations []turn `json:"conversations"`
		Truth         string `json:"ground_truth_answer"`
		Sampler       string `json:"question_type"`
		Template      string `json:"template"`
	}{
		p.ID, p.SceneID, []turn{{"human", p.Question + "\n<image>"}},
		strings.ToLower(p.Answers[0]), p.Tags[record.SamplerTag], cmp.Or(p.Tags[record.TemplateTag], "template_1"),
	}
}
