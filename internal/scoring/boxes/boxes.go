// Package boxes holds predicted boxes against true ones, as the grounding benchmarks do. Boxes are axis-aligned.
package boxes

import (
	"math"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// An Overlap measures two boxes' intersection over their union, from 0 to 1.
type Overlap func(a, b pointcloud.Box) float64

// IoU is the volume that two boxes share, over that of their union. It is 0 where they share none.
// It is rounded to twelve places, so that a box which is on a threshold reaches it.
func IoU(a, b pointcloud.Box) float64 { return math.Round(1e12*padded(a, b, 0)) / 1e12 }

// PaddedIoU adds 1e-8 to the union, as Chat-Scene does.
func PaddedIoU(a, b pointcloud.Box) float64 { return padded(a, b, 1e-8) }

func padded(a, b pointcloud.Box, padding float64) float64 {
	shared, ofA, ofB := 1.0, 1.0, 1.0
	for k := range a.Min {
		shared *= max(0, min(a.Max[k], b.Max[k])-max(a.Min[k], b.Min[k]))
		ofA, ofB = ofA*(a.Max[k]-a.Min[k]), ofB*(b.Max[k]-b.Min[k])
	}
	if shared == 0 {
		return 0
	}
	return shared / (ofA + ofB - shared + padding)
}

// Matched pairs predicted with true boxes one to one, so that the total overlap is greatest, and returns each pair's.
func Matched(predicted, targets []pointcloud.Box, overlap Overlap) []float64 {
	rows, columns := predicted, targets
	if len(rows) > len(columns) {
		rows, columns = columns, rows
	}
	gain := make([][]float64, len(rows))
	for i, a := range rows {
		gain[i] = make([]float64, len(columns))
		for j, b := range columns {
			gain[i][j] = overlap(a, b)
		}
	}
	var pairs []float64
	for j, i := range assign(gain, len(columns)) {
		if i >= 0 {
			pairs = append(pairs, gain[i][j])
		}
	}
	return pairs
}

// F1 is 2 · hits / (predicted + true), where a hit is one of the [Matched] pairs that reaches the threshold.
// With no boxes on either side it is 1.
func F1(predicted, targets []pointcloud.Box, overlap Overlap, threshold float64) float64 {
	if len(predicted)+len(targets) == 0 {
		return 1
	}
	hits := 0
	for _, iou := range Matched(predicted, targets, overlap) {
		if iou >= threshold {
			hits++
		}
	}
	return 2 * float64(hits) / float64(len(predicted)+len(targets))
}
