package dataset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func TestSceneVersesRescansAreOneRoom(t *testing.T) {
	const first, rescan = "aaaaaaaa-0000-0000-0000-000000000001", "aaaaaaaa-0000-0000-0000-000000000002"
	root := t.TempDir()
	points := &pth.Array{TypedArray: pointcloud.TypedArray{Shape: []int{2, 3}, Type: "f4", Values: []float64{0, 0, 0, 1, 1, 1}}}
	instances := &pth.Array{TypedArray: pointcloud.TypedArray{Shape: []int{2}, Type: "i8", Values: []float64{3, 3}}}
	for folder, value := range map[string]any{torchPoints: pth.Tuple{points, points, instances}, verseNames: &pth.Dict{Keys: []any{3}, Values: []any{"bed"}}} {
		dir := filepath.Join(root, "scan_data", folder)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
		for _, id := range []string{first, rescan} {
			if err := pth.Save(filepath.Join(dir, id+".pth"), value); err != nil {
				t.Fatal(err)
			}
		}
	}
	if d, warnings := mustLoad(t, Options{}, root); d.Rooms() != 2 || !strings.Contains(warnings, "3RScan.json") {
		t.Errorf("without the list: %d rooms, and the warnings %q", d.Rooms(), warnings)
	}
	write(t, filepath.Join(root, "3RScan.json"), `[{"reference":"`+first+`","type":"train","scans":[{"reference":"`+rescan+`"}]}]`)
	if d, _ := mustLoad(t, Options{}, root); len(d.Scenes) != 2 || d.Rooms() != 1 {
		t.Errorf("%d scans of %d rooms", len(d.Scenes), d.Rooms())
	}
}
