package visible

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

// plain is the size from which an object is compared, in pixels of 640x480.
const plain = 3000

// against counts the real scan's frames, and returns the ratio of our count to ray casting's for each object that is plain
// there. It also returns how many objects are plain to us, and how many of those have under a tenth of that there.
func against(t *testing.T, r *Room, folder string) (ratios []float64, claimed, phantoms int) {
	t.Helper()
	reference := lo.KeyBy(lo.Must(record.ReadFrames(testenv.Data(t, "frames/scene0000_00.pixels.jsonl"))), func(f record.Frame) string { return f.Name })
	source := dataset.FrameSource{Path: testenv.Data(t, folder), Near: []string{testenv.Data(t, "scannet")}}
	_, err := r.Each(source, image.Point{}, func(f *dataset.Frame, pixels map[int]int) error {
		for id, n := range reference[f.Name].Pixels {
			if n >= plain {
				ratios = append(ratios, float64(pixels[id])/float64(n))
			}
		}
		for id, n := range pixels {
			if n >= plain {
				claimed++
				phantoms += lo.Ternary(reference[f.Name].Pixels[id] < plain/10, 1, 0)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return ratios, claimed, phantoms
}

func share(ratios []float64, fits func(float64) bool) float64 {
	return float64(lo.CountBy(ratios, fits)) / float64(len(ratios))
}

func realRoom(t *testing.T) *Room {
	t.Helper()
	room, _, err := Open(lo.Must(dataset.Open(testenv.Data(t, "scannet/scans/scene0000_00"))))
	if err != nil {
		t.Fatal(err)
	}
	return room
}

func TestRealMeshAgreesWithRayCasting(t *testing.T) {
	ratios, claimed, phantoms := against(t, realRoom(t), "frames/poses_only")
	within := share(ratios, func(r float64) bool { return math.Abs(r-1) <= 0.1 })
	t.Logf("%.2f%% of %d within 10%%; from %.3f to %.3f; %d phantoms of %d", 100*within, len(ratios), slices.Min(ratios), slices.Max(ratios), phantoms, claimed)
	if len(ratios) != 2432 || within < 0.97 || phantoms > 0 {
		t.Error("want 97% of 2,432, and no phantom")
	}
}

func TestRealSensorAndBoxesFindWhatTheMeshShows(t *testing.T) {
	room := New(realRoom(t).Scene, nil)
	ratios, claimed, phantoms := against(t, room, "frames/posed_images")
	found := share(ratios, func(r float64) bool { return r >= 0.5 })
	t.Logf("of %d: %.1f%% get half or more, %.1f%% within 10%%, %.1f%% under a tenth; %d phantoms of %d", len(ratios), 100*found,
		100*share(ratios, func(r float64) bool { return math.Abs(r-1) <= 0.1 }), 100*share(ratios, func(r float64) bool { return r < 0.1 }), phantoms, claimed)
	if found < 0.8 || phantoms > claimed/20 { // regression floors
		t.Error("want 80% found, and 5% phantoms at most")
	}
	_, err := room.Each(dataset.FrameSource{Path: testenv.Data(t, "frames/poses_only")}, image.Point{}, nil) // which visits nothing
	if err == nil || !strings.Contains(err.Error(), "axisAlignment") {
		t.Errorf("poses without an alignment give %v", err)
	}
}

func TestRealCountsScaleWithTheSize(t *testing.T) {
	drawn := realRoom(t)
	frames := lo.Must(dataset.FrameSource{Path: testenv.Data(t, "frames"), ID: drawn.Scene.ID, Mesh: drawn.Mesh}.Read()).List[:1]
	for _, room := range []*Room{drawn, New(drawn.Scene, nil)} {
		whole, quarter := lo.Must(room.Pixels(frames, image.Point{}))[0], lo.Must(room.Pixels(frames, image.Pt(320, 240)))[0]
		maps.DeleteFunc(whole, func(_, n int) bool { return n < plain })
		if len(whole) < 5 {
			t.Fatalf("the frame shows only %v", whole)
		}
		for id, n := range whole {
			if math.Abs(4*float64(quarter[id])/float64(n)-1) > 0.05 {
				t.Errorf("object %d has %d pixels, and %d at half the size", id, n, quarter[id])
			}
		}
	}
}
