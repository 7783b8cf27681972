package score

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/boxes"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// boxForm reads a reply as boxes, or as the ids of proposals: none, one or many. It earns its F1 at an IoU of 0.5.
// Where one box is asked for, a reply with several is a hedge, and has no answer.
var boxForm = &form{
	read: func(it *item) (string, string) {
		found, rule := reply.Boxes(it.final, it.run.Boxes != nil)
		if rule != "" && isJSON(it.reply.Answer) { // the box lies beside the label that was taken for the answer
			found, rule = reply.Boxes(it.reply.Answer, it.run.Boxes != nil)
		}
		if rule == "" && found.Len() > 1 && !it.run.anyTargets {
			rule = reply.Ambiguous
		}
		if rule != "" {
			return "", rule
		}
		it.place = &place{said: found}
		return found.String(), ""
	},
	credit: func(it *item, _ *record.Probe) float64 { return boxRules{overlap: boxes.IoU}.f1(it, 0.5) },
	fault: func(it *item) string {
		if it.answer != "" && len(it.place.targets) == 0 {
			return "box where none exists"
		}
		return "wrong answer"
	},
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "```")
}

// mayHaveAnyTargets reports whether the probes ask for all that fits, and not for one box.
func mayHaveAnyTargets(probes []record.Probe) bool {
	return slices.ContainsFunc(probes, func(p record.Probe) bool {
		if p.Form != record.BoxForm {
			return false
		}
		ids, boxes, known := p.Targets()
		return p.Tags[record.TargetsTag] != "" || known && len(ids)+len(boxes) != 1
	})
}
