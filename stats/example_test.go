package stats_test

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

func ExampleSample() {
	var s stats.Sample
	for i := range 240 {
		right := 0.0
		if room := i % 12; i/12 < 5+room {
			right = 1
		}
		s.Add(fmt.Sprint("room", i%12), right, 1)
	}
	e := s.Estimate(stats.Mean, stats.Proportion)
	fmt.Printf("%.2f [%.2f, %.2f] from %d rooms\n", e.Value, e.Low, e.High, e.Rooms)
	// Output: 0.53 [0.41, 0.64] from 12 rooms
}

func ExamplePresence() {
	scenes := []scene.Scene{
		{ID: "a", Objects: []scene.Object{{Label: "toilet"}, {Label: "sink"}}},
		{ID: "b", Objects: []scene.Object{{Label: "sink"}}},
		{ID: "c", Objects: []scene.Object{{Label: "bed"}}},
	}
	for _, p := range stats.NewPresence(scenes, stats.PerScan).Pairs() {
		fmt.Printf("P(%s|%s) = %.1f, lift %.1f\n", p.B, p.A, p.Conditional, p.Lift)
	}
	// Output:
	// P(toilet|sink) = 0.5, lift 1.5
	// P(sink|toilet) = 1.0, lift 1.5
}
