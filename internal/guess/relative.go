package guess

import (
	"math"
	"strconv"

	"github.com/sceneprobe/sceneprobe/record"
)

// numbersOf returns those of a probe's answers that are numbers.
func numbersOf(p *record.Probe) (values []float64) {
	for _, answer := range p.Answers {
		if value, err := strconv.ParseFloat(answer, 64); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// relativeAccuracy is the share of the limits 5%, 10%, … 50% that a guess's relative error is within.
func relativeAccuracy(guess, truth float64) float64 {
	if guess == truth {
		return 1
	}
	const slack = 1e-9 // keeps an error that is on a limit within it
	return max(0, min(10, 11-math.Ceil(20*math.Abs((guess-truth)/truth)-slack))) / 10
}
