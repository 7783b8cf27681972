package facts

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// rows makes a scene for each length, of that many things in a row. Each is near the next, and too flat
// to be plainly between two others.
func rows(lengths ...int) *scene.Dataset {
	d := &scene.Dataset{}
	for i, n := range lengths {
		s := scene.Scene{ID: fmt.Sprint("row", i)}
		for id := range n {
			low := pointcloud.Vec{2 * float64(id), 0, 0}
			s.Objects = append(s.Objects, scene.Object{ID: id, Label: "gizmo", Box: pointcloud.Box{Min: low, Max: low.Add(pointcloud.Vec{1.9, 1, 0})}})
		}
		d.Scenes = append(d.Scenes, s)
	}
	return d
}

func TestStreamedFactsAreThoseKept(t *testing.T) {
	d, streamed, kept := rows(3, 0, 700, 2), Counts{}, Counts{} // the long row spans several batches
	var got, want bytes.Buffer
	if err := stream(&got, d, relations.Options{}, streamed); err != nil {
		t.Fatal(err)
	}
	records, err := collect(d, relations.Options{}, kept, true, fileio.MaxRecords)
	if err != nil {
		t.Fatal(err)
	}
	if err := fileio.EncodeLines(&want, records); err != nil {
		t.Fatal(err)
	}
	if near := 2 * (2 + 699 + 1); kept["near"] != near || !maps.Equal(kept, streamed) || got.String() != want.String() {
		t.Errorf("kept %v and streamed %v; want the same lines, %d of them near", kept, streamed, near)
	}
}

func TestOnlyKeptFactsOfOneSceneAreLimited(t *testing.T) {
	const most = 10 // a row of six has as many
	if _, err := collect(rows(6, 6), relations.Options{}, Counts{}, true, most); err != nil {
		t.Errorf("two scenes at the limit: %v", err)
	}
	if _, err := collect(rows(6, 7), relations.Options{}, Counts{}, false, most); err != nil {
		t.Errorf("only counting: %v", err)
	}
	if _, err := collect(rows(6, 7), relations.Options{}, Counts{}, true, most); err == nil || !strings.Contains(err.Error(), "row1") {
		t.Errorf("got %v, want an error that names row1", err)
	}
}
