package bias

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

func TestScanNet(t *testing.T) {
	d := realdata.ScanNet(t, "")
	r, err := Measure(d, "", stats.PerScan)
	if err != nil {
		t.Fatal(err)
	}
	if r.Scenes != 1513 || r.Rooms != 707 {
		t.Errorf("%d scans of %d rooms", r.Scenes, r.Rooms)
	}
	for label, want := range map[string]int{"floor": 1506, "wall": 1473, "door": 1015, "toilet": 240} {
		if !slices.Contains(r.Classes, stats.ClassFrequency{Label: label, Count: want, Frequency: float64(want) / 1513}) {
			t.Errorf("%s is not in %d scans", label, want)
		}
	}
	if !slices.ContainsFunc(r.Pairs, func(p stats.ClassPair) bool {
		return p.A == "toilet" && p.B == "sink" && p.Both == 220 && p.Conditional == 220.0/240
	}) {
		t.Error("P(sink | toilet) is not 220/240")
	}
}

func TestPicturesAreNotCalledScans(t *testing.T) {
	d := &scene.Dataset{}
	for _, id := range []string{"1", "2"} {
		d.Scenes = append(d.Scenes, scene.Scene{ID: id, Picture: &scene.Picture{}, Objects: []scene.Object{{Label: "dog"}, {ID: 1, Label: "ball"}}})
	}
	r, err := Measure(d, "", stats.PerScan)
	if err != nil {
		t.Fatal(err)
	}
	if text := fmt.Sprint(r.Tables(0)); strings.Contains(text, "scan") || !strings.Contains(text, "at least 2 pictures") {
		t.Errorf("got %s", text)
	}
}
