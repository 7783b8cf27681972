package dialogue

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The least and the most, in metres, that a straight wall is thick.
const leastWall, thinWall = 0.05, 0.35

var (
	// backed lists the classes that stand free, with a front and a back on which people agree. What is behind a
	// bed or a cabinet is in the next room, and people sit both behind a desk and in front of it.
	backed = []string{"chair", "couch", "monitor", "tv"}
	// fronted lists the other classes with an agreed front. A scan may also give one to a bin or a table.
	fronted = []string{"bed", "desk", "toilet", "sink", "cabinet", "dresser", "nightstand", "wardrobe", "bookshelf",
		"refrigerator", "stove", "oven", "microwave", "dishwasher", "washing machine", "printer", "copier", "piano"}
)

// faces reports whether people would agree on where a side of the anchor is.
func (l *layout) faces(anchor *thing, side *relation) bool {
	is := func(class string) bool { return l.graph.Lexicon().IsA(anchor.Label, class) }
	return anchor.Front != nil && anchor.Certain && (slices.ContainsFunc(backed, is) || side != behind && slices.ContainsFunc(fronted, is))
}

// doubtful reports whether a relation that plainly holds of two boxes may fail of the things in them.
func (l *layout) doubtful(t *thing, r *relation, anchor *thing) bool {
	switch {
	case r == inside: // the box of a shower also covers what stands before it
		return !slices.Contains(t.Touches, anchor.ID)
	case r == farFrom || !r.loose:
		return false
	}
	return l.graph.Distance(t.ID, anchor.ID) >= leastWall && slices.ContainsFunc(l.walls(), func(wall *scene.Object) bool {
		return wall.ID != t.ID && wall.ID != anchor.ID && separates(wall, t.Center(), anchor.Center())
	})
}

// walls returns the room's walls and doors.
func (l *layout) walls() []*scene.Object {
	if l.partitions == nil {
		l.partitions = []*scene.Object{}
		s, lexicon := l.graph.Scene(), l.graph.Lexicon()
		for i := range s.Objects {
			if o := &s.Objects[i]; lexicon.IsA(o.Label, "wall") || lexicon.IsA(o.Label, "door") {
				l.partitions = append(l.partitions, o)
			}
		}
	}
	return l.partitions
}

// separates reports whether a wall may lie between two points. A wall that turns a corner is taken to run along
// the sides of its box, but for a side that its centroid is far from, which is open.
func separates(wall *scene.Object, a, b pointcloud.Vec) bool {
	const open = 0.6 // as a share of the box
	if !edit.Crosses(wall.Box, a, b) {
		return false
	}
	parts := func(box pointcloud.Box) bool {
		within := func(p pointcloud.Vec) bool { // as a window is
			return box.Min[0] <= p[0] && p[0] <= box.Max[0] && box.Min[1] <= p[1] && p[1] <= box.Max[1]
		}
		return !within(a) && !within(b) && edit.Crosses(box, a, b)
	}
	size, centroid := wall.Size(), cmp.Or(wall.Centroid, new(wall.Center()))
	if min(size[0], size[1]) <= thinWall {
		return parts(wall.Box)
	}
	for axis := range 2 {
		low, high := wall.Box, wall.Box
		low.Max[axis], high.Min[axis] = low.Min[axis]+leastWall, high.Max[axis]-leastWall
		if at := (centroid[axis] - wall.Min[axis]) / size[axis]; at < open && parts(low) || 1-at < open && parts(high) {
			return true
		}
	}
	return false
}
