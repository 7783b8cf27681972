package dataset

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// DefaultShown is how many frames a model is shown, unless another number is asked for.
const DefaultShown = 32

// Shown returns the n frames that a model is shown where a probe names none: evenly spaced among those that
// have a photograph, or among all if none has. If n is not positive, there is no limit.
func (f *Frames) Shown(n int) []Frame {
	photographed := slices.DeleteFunc(slices.Clone(f.List), func(frame Frame) bool { return !frame.HasColor() })
	if len(photographed) == 0 {
		return lists.Spaced(f.List, n)
	}
	return lists.Spaced(photographed, n)
}
