// Package realdata loads the real scenes that tests in many packages use. It stands apart from testenv so
// that the packages which dataset imports can still use that.
package realdata

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ScanNet returns the objects of one split of ScanNet, or of all its scans for "". It skips without SCENEPROBE_DATA.
func ScanNet(tb testing.TB, split string) *scene.Dataset {
	tb.Helper()
	d, err := dataset.Load([]string{testenv.Data(tb, "scannet/objects.jsonl")}, dataset.Options{Split: split})
	if err != nil {
		tb.Fatal(err)
	}
	return d
}
