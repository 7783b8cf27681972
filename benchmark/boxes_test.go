package benchmark

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

func mustReadBoxes(t *testing.T, path string) *scene.Dataset {
	t.Helper()
	d, err := ReadBoxes(path)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestScanReferKnownResults(t *testing.T) {
	dir := testenv.Data(t, "benchmarks/scanrefer")
	scenes := realdata.ScanNet(t, "")
	o := score.Options{Protocol: "chat-scene", Scenes: scenes, Boxes: mustReadBoxes(t, filepath.Join(dir, "detected_boxes_val.json"))}
	r := scoredWith(t, mustRead(t, filepath.Join(dir, "scanrefer_val.json")), o, filepath.Join(dir, "rule_answers.jsonl"))
	wantFigures(t, r.Metrics, map[string]float64{"acc_25": 36.5235, "acc_50": 27.1952, "overall": 27.1952})
	wantFigures(t, r.By[record.TypeTag][unique], map[string]float64{"acc_25": 70.9328, "acc_50": 51.7896})
	wantFigures(t, r.By[record.TypeTag][multiple], map[string]float64{"acc_25": 28.2336, "acc_50": 21.2699})
	wantWarned(t, r, "stands for proposal 0")
}

func wantWarned(t *testing.T, r *score.Result, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(r.Warnings, "\n"), part) {
			t.Errorf("no warning says %q: %q", part, r.Warnings)
		}
	}
}

// threeCubes is a scan with the objects 0, 1 and 2. Proposal 0 is object 1, proposal 1 is object 0,
// and proposal 2 has an IoU of 0.4 with object 2.
func threeCubes(t *testing.T) score.Options {
	t.Helper()
	return score.Options{
		Scenes: mustReadBoxes(t, testenv.File(t, "true.json", `{"scene0001_00": [[0,0,0,1,1,1], [2,0,0,1,1,1], [4,0,0,1,1,1]]}`)),
		Boxes:  mustReadBoxes(t, testenv.File(t, "found.json", `{"scene0001_00": {"obj_1": [0,0,0,1,1,1], "obj_0": [2,0,0,1,1,1], "obj_2": [4,0,0,0.4,1,1]}}`)),
	}
}

// inScan writes a file with a record about the scan for each list of fields.
func inScan(t *testing.T, fields ...string) string {
	t.Helper()
	return testenv.File(t, "rows.jsonl", `{"scene_id": "scene0001_00", `+strings.Join(fields, "}\n"+`{"scene_id": "scene0001_00", `)+"}\n")
}

func threeDescriptions(t *testing.T) *Questions {
	t.Helper()
	return mustRead(t, inScan(t,
		`"object_id": "0", "ann_id": "0", "description": "a red chair by the door."`,
		`"object_id": "1", "ann_id": "0", "description": "the round table under a lamp."`,
		`"object_id": "2", "ann_id": "0", "description": "one tall shelf full of books."`))
}

func TestScanReferReadsEachShapeOfAnswer(t *testing.T) {
	for name, rows := range map[string][]string{
		"tags":    {`"gt_id": 2, "pred": "<OBJ002>."`, `"gt_id": 0, "pred": "<OBJ001>."`, `"gt_id": 1, "pred": "<OBJ000> or <OBJ001>"`},
		"fields":  {`"object_id": 0, "ann_id": 0, "pred_id": 1`, `"object_id": 1, "ann_id": 0, "pred_id": 7`, `"object_id": 2, "ann_id": 0, "pred_id": 2`},
		"lists":   {`"id": "scene0001_00_0_0", "answer": [0,0,0,1,1,1.0]`, `"id": "scene0001_00_1_0", "answer": []`, `"id": "scene0001_00_2_0", "answer": [4,0,0,0.4,1,1]`},
		"replies": {`"id": "scene0001_00_0_0", "answer": "<think>object 2?</think>Answer: 1"`, `"id": "scene0001_00_1_0", "answer": "No."`, `"id": "scene0001_00_2_0", "answer": "{\"label\": \"shelf\", \"bbox\": [4,0,0,0.4,1,1]}"`},
	} {
		t.Run(name, func(t *testing.T) {
			r := scoredWith(t, threeDescriptions(t), threeCubes(t), inScan(t, rows...))
			wantFigures(t, r.Metrics, map[string]float64{"acc_25": 66.67, "acc_50": 33.33, "overall": 33.33})
		})
	}
}

func TestBoxesEnterTheSignatureAndAreAskedFor(t *testing.T) {
	q, o := threeDescriptions(t), threeCubes(t)
	answers := inScan(t, `"gt_id": 0, "pred": "<OBJ000>"`, `"gt_id": 1, "pred": "<OBJ001>"`, `"gt_id": 2, "pred": "<OBJ002>"`)
	annotated := scoredWith(t, q, score.Options{Scenes: o.Scenes, Boxes: o.Scenes}, answers)
	wantFigures(t, annotated.Metrics, map[string]float64{"acc_50": 100})
	if annotated.Signature == scoredWith(t, q, o, answers).Signature {
		t.Errorf("other proposals give the same signature, %s", annotated.Signature)
	}
	for cure, lacking := range map[string]score.Options{"Options.Boxes": {Scenes: o.Scenes}, "Options.Scenes": {Boxes: o.Boxes}} {
		if _, err := q.Score(lacking, answers); err == nil || !strings.Contains(err.Error(), cure) {
			t.Errorf("without %s: %v", cure, err)
		}
	}
	for _, broken := range []string{`{"s": [[0,0,0,-1,1,1]]}`, `{"s": {"chair": [0,0,0,1,1,1]}}`, `{"s": 3}`, `{"s": [], "s": []}`, `{"s": [`, ``} {
		if _, err := ReadBoxes(testenv.File(t, "broken.json", broken)); err == nil || !strings.Contains(err.Error(), "broken.json") {
			t.Errorf("%s: %v", broken, err)
		}
	}
}

func TestChatScenesProposals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scannet_mask3d_val_attributes.pt")
	save := func(shape ...int) {
		locs := &pth.Array{Tensor: true, TypedArray: pointcloud.TypedArray{Shape: shape, Type: "f4", Values: []float64{2, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1}}}
		if err := pth.Save(path, &pth.Dict{Keys: []any{"scene0001_00"}, Values: []any{&pth.Dict{Keys: []any{"objects", "locs"}, Values: []any{pth.Tuple{"table", "chair"}, locs}}}}); err != nil {
			t.Fatal(err)
		}
	}
	save(2, 6)
	o := score.Options{Scenes: threeCubes(t).Scenes, Boxes: mustReadBoxes(t, path)}
	r := scoredWith(t, threeDescriptions(t), o, inScan(t, `"gt_id": 0, "pred": "<OBJ001>"`, `"gt_id": 1, "pred": "<OBJ000>"`, `"gt_id": 2, "pred": "<OBJ000>"`))
	wantFigures(t, r.Metrics, map[string]float64{"acc_50": 66.67})
	save(3, 4)
	if _, err := ReadBoxes(path); err == nil || !strings.Contains(err.Error(), "scene0001_00") {
		t.Errorf("rows of four numbers: %v", err)
	}
}

func TestMulti3DRefer(t *testing.T) {
	var questions, answers []string
	for i, c := range [][3]string{
		{"zt_w_d", "[]", "No."}, {"zt_wo_d", "[]", "Yes. <OBJ001>."}, {"zt_wo_d", "[]", "I cannot tell."},
		{"st_w_d", "[0]", "<OBJ001>, <OBJ001>"}, {"mt", "[1, 2]", "<OBJ000>, <OBJ002> and <OBJ099>"},
	} {
		questions = append(questions, fmt.Sprintf(`"ann_id": %d, "description": "thing %d.", "eval_type": %q, "object_ids": %s`, i, i, c[0], c[1]))
		answers = append([]string{fmt.Sprintf(`"gt_id": 0, "pred_id": 0, "qid": 0, "prompt": "Is \"thing %d\" here?", "pred": %q`, i, c[2])}, answers...)
	}
	q, o, path := mustRead(t, inScan(t, questions...)), threeCubes(t), inScan(t, answers...)
	ours := scoredWith(t, q, o, path)
	wantFigures(t, ours.Metrics, map[string]float64{"f1_25": 56, "f1_50": 48, "overall": 48, "false_box_rate": 33.33, "no_box_rate": 0})
	wantFigures(t, ours.By[record.TypeTag]["mt"], map[string]float64{"f1_25": 80, "f1_50": 40})
	o.Protocol = "chat-scene"
	theirs := scoredWith(t, q, o, path)
	wantFigures(t, theirs.Metrics, map[string]float64{"f1_25": 73.33, "f1_50": 63.33})
	wantWarned(t, theirs, "a repeated id counts twice", "is passed over", "says that nothing fits")
}

func TestScan2Cap(t *testing.T) {
	corpus := mustRead(t, testenv.File(t, "corpus.json", `{"scene0001_00|0": ["sos A red chair by the door. eos"],
		"scene0001_00|1": ["sos The round table under a lamp. eos"], "scene0001_00|2": ["sos One tall shelf full of books. eos"]}`))
	answers := inScan(t, `"gt_id": 0, "pred_id": 1, "pred": "A red chair by the door."`, `"gt_id": 2, "pred_id": 2, "pred": "One tall shelf full of books."`)
	inNumbers := inScan(t, `"object_id": 0, "box": [0,0,0,1,1,1.0], "caption": "a red chair by the door"`)
	for _, q := range []*Questions{corpus, threeDescriptions(t)} {
		o := threeCubes(t)
		ours := scoredWith(t, q, o, answers)
		wantFigures(t, ours.Metrics, map[string]float64{"cider_25": 666.67, "cider_50": 333.33, "overall": 333.33, "rouge_l_25": 66.67, "rouge_l_50": 33.33})
		wantWarned(t, ours, "1 of 3 objects without a caption")
		models := []Model{{Name: "a", Runs: [][]string{{answers}}}, {Name: "b", Runs: [][]string{{inNumbers}}}}
		c, err := q.Compare(o, models...)
		if err != nil {
			t.Fatal(err)
		}
		wantFigures(t, c.Models[1].Metrics, map[string]float64{"cider_25": 333.33, "cider_50": 333.33})
		page, err := NewReport(ReportOptions{Options: o}, Set{Name: "captions", Questions: q, Models: models})
		if err != nil || page.WriteHTML(io.Discard) != nil {
			t.Fatal(err)
		}
		o.Protocol = "chat-scene"
		theirs := scoredWith(t, q, o, answers)
		wantFigures(t, theirs.Metrics, map[string]float64{"rouge_l_50": 57.40}) // the stand-in earns 0.361 against eight words
		wantWarned(t, theirs, `becomes "sos eos"`)
	}
}
