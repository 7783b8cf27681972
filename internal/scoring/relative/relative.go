// Package relative holds mean relative accuracy (MRA), by which an estimate is marked, as we compute it and
// as VSI-Bench's scorers do.
package relative

import "math"

// limits is how many limits an error is held against: 5%, 10% and so on up to 50%.
const limits = 10

// Accuracy is the share of the ten limits that |estimate − truth| / |truth| does not exceed. An error that is
// on a limit in decimal arithmetic is within it, so 6 against 5 earns 0.7. Only 0 earns anything against 0.
func Accuracy(estimate, truth float64) float64 {
	const slack = 1 + 1e-12 // above the rounding of doubles, and below any difference in written digits
	within := 0
	for k := 1; k <= limits; k++ {
		if 2*limits*math.Abs(estimate-truth) <= float64(k)*math.Abs(truth)*slack {
			within++
		}
	}
	return float64(within) / limits
}
