package formats

import (
	"cmp"
	"errors"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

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
