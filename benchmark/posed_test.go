package benchmark_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// checkPosedExport follows each question to its frames through both indexes, and prints how many it has.
const checkPosedExport = `
import json, os, pickle
def numbers(path): return [float(v) for v in open(path).read().split()]
llava = json.load(open("playground/data/annotations/embodiedscan_infos_full.json"))
splits = [pickle.load(open(f"data/embodiedscan/embodiedscan_infos_{s}.pkl", "rb"))["data_list"] for s in ("train", "val", "test")]
video3d = {scan["sample_idx"]: scan for split in splits for scan in split}
boxes = {**json.load(open("data/metadata/scannet_train_gt_box.json")), **json.load(open("data/metadata/scannet_val_pred_box.json"))}
for a, b in zip(json.load(open("llava3d.json")), json.load(open("video-3d-llm.json"))):
    assert a["video"] == b["video"] and a["video"] in boxes and a["text"] in b["conversations"][0]["value"]
    one, other = llava[a["video"]], video3d[b["video"]]
    frames = [key for key in one if key.startswith("scannet")]
    assert frames == [image["img_path"] for image in other["images"]]
    assert one["axis_align_matrix"] == other["axis_align_matrix"] and one["depth_intrinsic"] == other["depth_cam2img"]
    assert one["depth_intrinsic"][0][2] == 15.5 and one["axis_align_matrix"][3] == [0, 0, 0, 1]
    for frame in frames:
        assert os.path.exists("data/" + frame) and os.path.exists("data/" + one[frame]["depth"])
        assert all(abs(x - y) < 1e-5 for x, y in zip(sum(one[frame]["pose"], []), numbers("data/" + frame[:-3] + "txt")))
    print(len(frames), end=" ")
`

func TestPosedExportsLeadEachQuestionToItsOwnFrames(t *testing.T) {
	room, frames, out := rooms.Generate(0, 1)[0], t.TempDir(), t.TempDir()
	scan := filepath.Join(t.TempDir(), room.ID)
	if err := scannet.WriteScan(scan, room.Scan()); err != nil {
		t.Fatal(err)
	}
	if _, err := film.Scan(scan, frames, film.Options{MaxFrames: 5, Size: image.Pt(32, 24)}); err != nil {
		t.Fatal(err)
	}
	probes := []record.Probe{
		{ID: "any", SceneID: room.ID, Question: "Is there a bed?"},
		{ID: "two", SceneID: room.ID, Question: "Is there a bed?", Frames: []string{"00003", "00001"}},
	}
	for _, format := range []string{"llava3d", "video-3d-llm"} {
		path := filepath.Join(out, format+".json")
		if _, err := benchmark.Export(path, probes, benchmark.ExportOptions{Format: format}); err == nil || !strings.Contains(err.Error(), "ExportOptions.Frames") {
			t.Errorf("%s without the frames that a probe shows: %v", format, err)
		}
		files, err := benchmark.Export(path, probes, benchmark.ExportOptions{Format: format, Frames: []string{frames}, MaxFrames: 4})
		if err != nil || files[0].Videos != 2 || files[0].Rows != 2 {
			t.Fatalf("%s: %+v, %v", format, files, err)
		}
	}
	if err := os.Remove(filepath.Join(frames, room.ID, room.ID+".txt")); err != nil {
		t.Fatal(err)
	}
	_, err := benchmark.Export(filepath.Join(t.TempDir(), "q.json"), probes, benchmark.ExportOptions{Format: "llava3d", Frames: []string{frames}})
	if err == nil || !strings.Contains(err.Error(), "axisAlignment") {
		t.Errorf("frames without an alignment: %v", err)
	}
	python := exec.CommandContext(t.Context(), testenv.Python(t), "-c", checkPosedExport)
	python.Dir = out
	if text, err := python.CombinedOutput(); err != nil || string(text) != "4 2 " {
		t.Errorf("%v: %s", err, text)
	}
}
