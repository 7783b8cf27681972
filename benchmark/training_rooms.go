package benchmark

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// refuseSuiteRooms keeps the suites' rooms out of training data, in any scan or edit of them.
func refuseSuiteRooms(training []record.Probe) error {
	rooms, err := probes.SuiteRooms()
	if err != nil {
		return err
	}
	tested := lists.Filter(training, func(p record.Probe) bool {
		return slices.Contains(rooms, p.RoomID()) || slices.Contains(rooms, scene.RoomOf(p.SceneID))
	})
	if len(tested) == 0 {
		return nil
	}
	return fmt.Errorf("the suites use the rooms of %s of %s, first %q in %s, and training on any scan of such a room would void a suite's result; "+
		"make the probes from ScanNet's training rooms, with Options.Split train",
		table.Count(len(tested)), table.Plural(len(training), "probe"), tested[0].ID, tested[0].SceneID)
}
