package audit

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestGeometryVerdicts(t *testing.T) {
	// Every box is 2 m by 1 m, and lies along the diagonal on which "at" is measured. "aside" is to its left.
	room, c := scene.Scene{ID: "turned", Classes: []string{"bed", "chair", "cup", "sofa", "table", "tv"}}, math.Sqrt(0.5)
	for i, o := range []struct {
		label     string
		at, aside float64
	}{{"sofa", 0, 0}, {"table", 3, 0}, {"tv", -4, 2}, {"chair", 0, -5}, {"chair", 0, 1.5}} {
		b, bounds, err := scene.NewOrientedBox(pointcloud.Vec{c * (o.at - o.aside), c * (o.at + o.aside), -1}, pointcloud.Vec{2, 0.5, 1}, [9]float64{c, c, 0, 0, 0, 1, c, -c, 0})
		if err != nil {
			t.Fatal(err)
		}
		room.Objects = append(room.Objects, scene.Object{ID: i, Label: o.label, Box: bounds, Oriented: b})
	}
	aligned := scene.Scene{ID: "aligned", Objects: []scene.Object{{Label: "sofa", Box: room.Objects[0].Box}}}
	d := &scene.Dataset{Scenes: []scene.Scene{aligned, room}}
	const (
		size     = "What is the length of the longest dimension (length, width, or height) of the %s, measured in centimeters?"
		distance = "Measuring from the closest point of each object, what is the distance between the sofa and the %s (in meters)?"
		nearest  = "Measuring from the closest point of each object, which of these objects (table, tv, %s) is the closest to the sofa?"
		facing   = "If I am standing by the sofa and facing the table, is the tv to %s?\nA note follows."
		count    = "How many %s(s) are in this room?"
	)
	for _, q := range []struct {
		scene, form, filler, options, label string
		want                                check.Verdict
	}{
		{"turned", size, "sofa", "", "200", check.Supported}, {"turned", size, "sofa", "", "212", check.Contradicted},
		{"turned", size, "chair", "", "200", doubtful}, {"turned", size, "chair", "", "50", check.Contradicted},
		{"turned", size, "piano", "", "200", check.NotCheckable}, {"aligned", size, "sofa", "", "200", check.NotCheckable},
		{"turned", distance, "table", "", "1.1", check.Supported}, {"turned", distance, "table", "", "1.2", check.Contradicted},
		{"turned", distance, "chair", "", "0.5", doubtful}, {"turned", distance, "sofa", "", "1", check.NotCheckable},
		{"turned", nearest, "chair", "table tv chair", "chair", check.Supported},
		{"turned", nearest, "chair", "table tv chair", "table", check.Contradicted},
		{"turned", nearest, "piano", "table tv piano", "piano", check.NotCheckable},
		{"turned", facing, "the left or the right of the table", "left right", "left", check.Supported},
		{"turned", facing, "my left, right, or back", "left right back", "back", check.Supported},
		{"turned", facing, "my left, right, or back", "left right back", "left", check.Contradicted},
		{"turned", facing, "my front-left, front-right, back-left, or back-right", "front-left front-right back-left back-right", "back-left", check.Supported},
		{"turned", count, "chair", "", "2", check.Supported}, {"turned", count, "chair", "", "3", check.Contradicted},
		{"turned", count, "cup", "", "1", check.Contradicted}, {"turned", count, "piano", "", "1", check.NotCheckable},
	} {
		p := record.Probe{ID: "q", SceneID: q.scene, Question: fmt.Sprintf(q.form, q.filler), Choices: strings.Fields(q.options), Answers: []string{q.label}}
		r := mustRun(t, []record.Probe{p}, d)
		if got := r.Items[0]; got.Verdict != q.want || (len(r.Ambiguous) == 1) != (q.want == doubtful) {
			t.Errorf("%s %s: got %+v, want %s", p.Question, q.label, got.Finding, q.want)
		}
	}
}
