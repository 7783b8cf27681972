package benchmark

import (
	"errors"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// multi3DRefer reads Multi3DRefer, whose descriptions fit no object, one or several.
var multi3DRefer = benchmark{
	reader: formats.QuestionFormat{
		Name:   "multi3drefer",
		Fits:   func(r *fileio.Record) bool { return describesTarget(r) && r.Has("object_ids") },
		Read:   readMulti3DRefer,
		Finish: nameByAnnotation(func(p *record.Probe) string { return p.SceneID }),
	},
	metrics: []score.Custom{overallAs("f1_50")},
}

// targetsOfType says how many targets each published type has. The types of zero and single are with or without distractors.
var targetsOfType = map[string]string{"zt_w_d": "zero", "zt_wo_d": "zero", "st_w_d": "single", "st_wo_d": "single", "mt": multiple}

func readMulti3DRefer(r *fileio.Record) (record.Probe, error) {
	p, err := readGrounding(r, "object_ids")
	kind, targets := r.ID("eval_type"), []string{"zero", "single", multiple}[min(len(p.Objects), 2)]
	switch stated := targetsOfType[kind]; {
	case err != nil:
	case !r.Has("object_ids"):
		err = errors.New(`the description has no "object_ids"; list them, or write [] where nothing fits`)
	case stated != "" && (stated == "zero") != (targets == "zero"):
		err = fmt.Errorf(`"eval_type" is %q, but "object_ids" lists %d; mend one of them`, kind, len(p.Objects))
	}
	formats.SetTag(&p.Tags, record.TypeTag, kind)
	formats.SetTag(&p.Tags, record.TargetsTag, targets)
	return p, err
}
