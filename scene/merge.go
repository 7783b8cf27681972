package scene

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// MergeCopies merges the objects that the scene lists more than once, and returns how many it
// removed. Copies have the same label, box and centroid. The one with the lowest id stays, and the
// others' ids become its Aliases. It leaves the objects in order of id.
//
// Objects whose box is all zeros have no place by which to tell a copy, so they merge only if they
// also share an id. The same goes for the objects of a picture, where two things can have one box.
func MergeCopies(s *Scene) int {
	type identity struct {
		label    string
		box      pointcloud.Box
		oriented OrientedBox
		centroid pointcloud.Vec
		id       int
	}
	slices.SortStableFunc(s.Objects, func(a, b Object) int { return cmp.Compare(a.ID, b.ID) })
	position := make(map[identity]int, len(s.Objects))
	kept := s.Objects[:0]
	for _, o := range s.Objects {
		key := identity{label: o.Label, box: o.Box, oriented: valueOr(o.Oriented, OrientedBox{})}
		if o.Centroid != nil {
			key.centroid = *o.Centroid
		}
		if o.Box == (pointcloud.Box{}) || s.Picture != nil {
			key.id = o.ID
		}
		if i, seen := position[key]; seen {
			kept[i].absorb(&o)
			continue
		}
		position[key] = len(kept)
		kept = append(kept, o)
	}
	merged := len(s.Objects) - len(kept)
	s.Objects = kept
	if merged > 0 {
		s.redirectTouches()
	}
	return merged
}

// redirectTouches makes what touched a copy touch the object that stayed.
func (s *Scene) redirectTouches() {
	for i := range s.Objects {
		o := &s.Objects[i]
		ids := slices.Clone(o.Touches)
		for j, id := range ids {
			if other := s.Object(id); other != nil {
				ids[j] = other.ID
			}
		}
		slices.Sort(ids)
		o.Touches = slices.DeleteFunc(slices.Compact(ids), func(id int) bool { return id == o.ID })
	}
}

// absorb takes over the ids of a copy, and what only the copy knows.
func (o *Object) absorb(twin *Object) {
	for _, id := range append([]int{twin.ID}, twin.Aliases...) {
		if id != o.ID && !slices.Contains(o.Aliases, id) {
			o.Aliases = append(o.Aliases, id)
		}
	}
	slices.Sort(o.Aliases)
	o.RGB = cmp.Or(o.RGB, twin.RGB)
	o.Front = cmp.Or(o.Front, twin.Front)
	o.Footprint = cmp.Or(o.Footprint, twin.Footprint)
	o.Dominant = cmp.Or(o.Dominant, twin.Dominant)
	if twin.Touches != nil {
		o.Touches = append(append([]int{}, o.Touches...), twin.Touches...)
	}
}
