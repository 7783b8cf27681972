package absence_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A class is skipped if ScanQA's writers name it where no scan of the room has anything like it: in two
// rooms, or in a fifth of the rooms where they name it.
func TestSkippedClassesAreThoseMeasured(t *testing.T) {
	d := realdata.ScanNet(t, "")
	train, err := benchmark.ReadQuestions(testenv.Data(t, "scanqa/ScanQA_train_first3001.json"))
	if err != nil {
		t.Fatal(err)
	}
	l := scene.DefaultLexicon()
	index, said, rooms := absence.New(d.Scenes, l), map[string][]string{}, map[string]*scene.Scene{}
	for _, p := range train.Probes {
		said[p.RoomID()] = lists.AddNew(said[p.RoomID()], absence.Named(&p, l)...)
	}
	var classes, measured []string
	for i, s := range d.Scenes {
		rooms[s.RoomID()] = &d.Scenes[i]
		for _, o := range s.Objects {
			classes = append(classes, l.Class(o.Label))
		}
	}
	classes = lists.Filter(lists.Distinct(classes), func(class string) bool { return index.Reliable(&d.Scenes[0], class) })
	for _, class := range classes {
		named, missed := 0, 0
		for room, names := range said {
			if slices.ContainsFunc(names, func(name string) bool { return l.IsA(name, class) }) {
				named++
				if _, o := index.Doubt(rooms[room], class); o == nil {
					missed++
				}
			}
		}
		if missed >= 2 || missed > 0 && 5*missed >= named {
			measured = append(measured, class)
		}
	}
	for _, class := range classes {
		if want := slices.ContainsFunc(measured, func(parent string) bool { return l.IsA(class, parent) }); l.Skipped(class) != want {
			t.Errorf("%s: marked as skipped is %t, but the measured classes are %q", class, !want, measured)
		}
	}
}
