package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestPresenceAgainstCounting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	scenes := make([]scene.Scene, 60)
	held := map[Unit]map[string][]string{PerScan: {}, PerRoom: {}}
	for i := range scenes {
		s := &scenes[i]
		s.ID = fmt.Sprintf("scene%04d_%02d", rng.IntN(25), i)
		var labels []string
		for range rng.IntN(6) {
			labels = append(labels, fmt.Sprint("class ", rng.IntN(8)))
			s.Objects = append(s.Objects, scene.Object{Label: labels[len(labels)-1]})
		}
		held[PerScan][s.ID], held[PerRoom][s.ID[:9]] = labels, append(held[PerRoom][s.ID[:9]], labels...)
	}
	for unit, units := range held {
		share := func(a, b string) float64 {
			n := 0.0
			for _, labels := range units {
				if slices.Contains(labels, a) && slices.Contains(labels, b) {
					n++
				}
			}
			return n / float64(len(units))
		}
		p := NewPresence(scenes, unit)
		pairs := p.Pairs()
		for _, a := range p.Frequencies() {
			if a.Frequency != share(a.Label, a.Label) {
				t.Errorf("by %s: %+v", unit, a)
			}
			for _, b := range p.Frequencies() {
				i := slices.IndexFunc(pairs, func(p ClassPair) bool { return p.A == a.Label && p.B == b.Label })
				conditional := share(a.Label, b.Label) / a.Frequency
				if (i >= 0) != (a != b && conditional > 0) {
					t.Errorf("by %s: %s and %s are at %d", unit, a.Label, b.Label, i)
				} else if i >= 0 && math.Abs(pairs[i].Conditional-conditional)+math.Abs(pairs[i].Lift-conditional/b.Frequency) > 1e-12 {
					t.Errorf("by %s: %+v", unit, pairs[i])
				}
			}
		}
		if len(p.Frequencies()) != 8 {
			t.Errorf("by %s: %v", unit, p.Frequencies())
		}
	}
}

func TestTopK(t *testing.T) {
	top, ratio := TopK([]string{"red", "tan", "blue", "red", "red"}, 2)
	if ratio != 0.8 || !reflect.DeepEqual(top, []ValueCount{{"red", 3}, {"blue", 1}}) {
		t.Errorf("got %v, %v", top, ratio)
	}
	if _, ratio := TopK(nil, 3); !math.IsNaN(ratio) {
		t.Errorf("no values give %v", ratio)
	}
}
