package scene

import (
	"errors"
	"fmt"
	"math"
)

// validate reports the first thing in a scene read from a file that later stages could not use.
// An id may recur only on a copy of the same object.
func (s *Scene) validate() error {
	owners := make(map[int]*Object, len(s.Objects))
	for i := range s.Objects {
		o := &s.Objects[i]
		if err := o.validate(); err != nil {
			return fmt.Errorf("%s: object %d: %w", s.ID, o.ID, err)
		}
		for _, id := range append([]int{o.ID}, o.Aliases...) {
			if other := owners[id]; other != nil && !sameObject(o, other) {
				return fmt.Errorf("%s: two different objects (%q and %q) have the id %d; give each its own", s.ID, other.Label, o.Label, id)
			}
			owners[id] = o
		}
	}
	return s.validateFacts(owners)
}

func sameObject(a, b *Object) bool {
	if a.Label != b.Label || a.Box != b.Box || a.Solid() != b.Solid() || (a.Centroid == nil) != (b.Centroid == nil) {
		return false
	}
	return a.Centroid == nil || *a.Centroid == *b.Centroid
}

func (o *Object) validate() error {
	if o.Label == "" {
		return errors.New(`no "label"; name its class`)
	}
	for axis := range 3 {
		switch size := o.Max[axis] - o.Min[axis]; {
		case math.IsNaN(size) || math.IsInf(size, 0):
			return errors.New("its box is missing or not finite; give both corners in metres")
		case size < 0:
			return fmt.Errorf(`"min" is above "max" along %c; give the box's corners, not its centre and size`, "xyz"[axis])
		}
	}
	if o.Front != nil && !(math.Hypot(o.Front[0], o.Front[1]) > 0) {
		return errors.New(`"front" points nowhere; give a unit vector, or leave it out`)
	}
	return o.validateSummaries()
}
