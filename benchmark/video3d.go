package benchmark

import (
	"cmp"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/record"
)

// video3DExport writes what Video-3D-LLM's preparation makes of ScanQA. The model finds a frame's pose by replacing
// every "jpg" in its path.
var video3DExport = posedExport{row: video3DRow, index: writeVideo3DIndex, frames: 32, misread: []string{"jpg"}}

func video3DRow(p *record.Probe, video string) any {
	question := "<image> " + p.Question
	if p.TakesInstruction() {
		question += " Answer the question simply."
	}
	type object = map[string]any
	return object{
		"id": p.ID, "video": video,
		"conversations": []object{{"from": "human", "value": question}, {"from": "gpt", "value": p.Answers[0]}},
		"metadata":      object{"dataset": "sceneprobe", "question_type": cmp.Or(p.Tags[record.TypeTag], "other"), "answers": p.Answers},
	}
}

// writeVideo3DIndex writes the five files that the model always opens, with every video in the split val. A video must
// have a list of boxes. Only grounding uses them, so the lists are empty and tell nothing of an edit.
func writeVideo3DIndex(root string, videos []video) error {
	dict := func(key string, value any) *pth.Dict { return &pth.Dict{Keys: []any{key}, Values: []any{value}} }
	matrix := func(m mgl64.Mat4) any {
		return &pth.List{Items: lists.Map(rowsOf(m), func(row mgl64.Vec4) any { return &pth.List{Items: lo.ToAnySlice(row[:])} })}
	}
	scans, boxes := &pth.List{}, map[string][][6]float64{}
	for _, v := range videos {
		images := lo.Times(len(v.Names), func(i int) any { return dict("img_path", v.file(i, ".jpg")) })
		scans.Items = append(scans.Items, &pth.Dict{
			Keys:   []any{"sample_idx", "axis_align_matrix", "cam2img", "depth_cam2img", "images"},
			Values: []any{v.key, matrix(v.Alignment), matrix(film.Matrix(v.Color)), matrix(film.Matrix(v.Depth)), &pth.List{Items: images}},
		})
		boxes[v.key] = [][6]float64{}
	}
	infos := filepath.Join(root, videoFolder, "embodiedscan", "embodiedscan_infos_")
	metadata := filepath.Join(root, videoFolder, "metadata", "scannet_")
	return cmp.Or(
		pth.SavePickle(infos+"train.pkl", dict("data_list", &pth.List{})),
		pth.SavePickle(infos+"val.pkl", dict("data_list", scans)),
		pth.SavePickle(infos+"test.pkl", dict("data_list", &pth.List{})),
		fileio.WriteRecords(metadata+"train_gt_box.json", []struct{}{{}}),
		fileio.WriteRecords(metadata+"val_pred_box.json", []any{boxes}),
	)
}
