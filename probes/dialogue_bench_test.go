package probes_test

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/probes"
)

// BenchmarkDialogues draws the default set from ScanNet's boxes, and writes the edited scenes.
func BenchmarkDialogues(b *testing.B) {
	d := realdata.ScanNet(b, "")
	for b.Loop() {
		set, err := probes.Dialogue(d, probes.DialogueOptions{Controls: 0.5, Dir: b.TempDir()})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(set.Probes)/5), "dialogues")
	}
}
