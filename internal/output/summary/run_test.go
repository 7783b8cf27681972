package summary

import (
	"bytes"
	"testing"
	"time"

	"github.com/sceneprobe/sceneprobe/model"
)

func TestMeterLeavesOutLoading(t *testing.T) {
	var out bytes.Buffer
	m, now := NewMeter(&out, model.Shard{Index: 1, Count: 2}), time.Unix(0, 0)
	m.now = func() time.Time { return now }
	m.Update(model.Summary{Probes: 1000, Resumed: 749})
	now = now.Add(time.Hour)
	for answered := 1; answered <= 20; answered++ {
		m.Update(model.Summary{Probes: 1000, Resumed: 749, Answered: answered})
		now = now.Add(time.Second / 2)
	}
	if want := "shard 1/2: 760 of 1,000 probes, 2.0/s, 2m0s left\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
