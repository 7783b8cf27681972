package explorer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The bytes that one scene's points may take in the page. With fewer than leastShare, furniture
// can no longer be told apart.
const leastShare, mostShare = 24 << 10, 200 << 10

// An atlas holds each scene that a failure shows, once.
type atlas struct {
	rooms map[string]*room
	note  string // tells the reader what is shown and what is not
}

type room struct {
	// Objects has a row for each: id, label, 1 for a part of the building or else 0, its colour or "", then the box's
	// least and greatest x, y and z in centimetres. An oriented box adds its centre and then its three
	// edges as vectors, also in centimetres.
	Objects [][]any `json:"objects"`
	Cloud   *cloud  `json:"cloud,omitempty"`
	Change  *change `json:"change,omitempty"`
	Why     string  `json:"why,omitempty"` // why a scene that has points is shown without them
}

// Why a scene that has points is shown without them.
const (
	overBudget = "to keep this file small"
	unreadable = "because they could not be read"
	misplaced  = "because they are not in the frame of the objects' boxes"
)

// newAtlas gives every scene its boxes. Points fill what is left of the budget, in bytes, and go to
// the scenes that the most failures show.
func newAtlas(c *catalog, o Options, budget int) *atlas {
	a := &atlas{rooms: map[string]*room{}}
	if o.NoGeometry {
		a.note = "This report was made without geometry, so it holds no points, boxes or floor plans."
		return a
	}
	var scanned, paths []string
	unknown := 0
	for _, id := range c.scenesByUse() {
		path, located := "", false
		if o.Locate != nil {
			path, located = o.Locate(id)
		}
		s := o.room(id)
		if located {
			scanned, paths = append(scanned, id), append(paths, path)
		}
		if located || s != nil {
			a.rooms[id] = newRoom(s, o.Lexicon)
			a.rooms[id].Change = o.changeOf(id)
		} else if o.Scenes == nil || o.Scenes.Scene(id) == nil {
			unknown++
		}
	}
	plans, _ := json.Marshal(a.rooms) // holds only integers and strings
	budget -= len(plans)
	drawn := min(len(scanned), max(budget, 0)/leastShare)
	parallel.For(len(scanned), func(i int) {
		r := a.rooms[scanned[i]]
		if i >= drawn {
			r.Why = overBudget
			return
		}
		r.Cloud, r.Why = readCloud(paths[i], o.room(scanned[i]), min(budget/drawn, mostShare))
	})
	a.note = a.summary(unknown)
	return a
}

// scenesByUse returns the ids of the scenes that failures show, the most shown first.
func (c *catalog) scenesByUse() []string {
	uses := map[string]int{}
	for _, f := range c.Failures {
		for _, r := range f.Replies {
			uses[c.Questions[r.Question].Scene]++
		}
	}
	delete(uses, "")
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b))
	})
}

// newRoom lists the objects of a scene, which may be nil.
func newRoom(s *scene.Scene, lexicon *scene.Lexicon) *room {
	r := &room{Objects: [][]any{}}
	if s == nil {
		return r
	}
	for i := range s.Objects {
		if row := rowOf(&s.Objects[i], lexicon); row != nil {
			r.Objects = append(r.Objects, row)
		}
	}
	return r
}

// rowOf returns an object's row of a room, or nil where it has no box.
func rowOf(object *scene.Object, lexicon *scene.Lexicon) []any {
	if object.Box == (pointcloud.Box{}) {
		return nil
	}
	color := ""
	if object.Dominant != nil {
		color = fmt.Sprintf("#%x", object.Dominant.RGB)
	} else if object.RGB != nil {
		color = fmt.Sprintf("#%x", *object.RGB)
	}
	row := []any{object.ID, object.Label, lo.Ternary(lexicon.Structural(object.Label), 1, 0), color}
	lengths := slices.Concat(object.Min[:], object.Max[:])
	if b := object.Oriented; b != nil {
		lengths = append(lengths, b.Center[:]...)
		for i, length := range b.Size {
			edge := b.Axis(i).Mul(length)
			lengths = append(lengths, edge[:]...)
		}
	}
	for _, metres := range lengths {
		row = append(row, centimetres(metres))
	}
	return row
}

func centimetres(metres float64) int { return int(math.Round(100 * metres)) }

// readCloud packs a scene's points into at most size bytes, or says why it does not.
func readCloud(path string, s *scene.Scene, size int) (c *cloud, why string) {
	scan, err := dataset.Open(path)
	if err != nil {
		return nil, unreadable
	}
	mesh, _, err := scan.Points() // it warns only of the frame, which is checked below
	if err != nil {
		return nil, unreadable
	}
	if s != nil && !covers(pointcloud.Bounds(mesh.Points), s) {
		return nil, misplaced
	}
	if c = pack(mesh, size); c == nil {
		return nil, unreadable
	}
	return c, ""
}

// covers reports whether nine in ten of the scene's objects have their centre within the bounds.
func covers(bounds pointcloud.Box, s *scene.Scene) bool {
	slack := pointcloud.Vec{0.1, 0.1, 0.1}
	bounds = pointcloud.Box{Min: bounds.Min.Sub(slack), Max: bounds.Max.Add(slack)}
	outside := lo.CountBy(s.Objects, func(o scene.Object) bool { return o.Box != (pointcloud.Box{}) && !bounds.Contains(o.Center()) })
	return 10*outside <= len(s.Objects)
}

// summary counts the scenes by how they are shown. Unknown is the number that were not given.
func (a *atlas) summary(unknown int) string {
	clouds, plans, without := 0, 0, map[string]int{}
	for _, r := range a.rooms {
		if r.Cloud != nil {
			clouds++
		} else if len(r.Objects) > 0 {
			plans++
		}
		without[r.Why]++
	}
	var sentences []string
	say := func(n int, format string) {
		if n > 0 {
			sentences = append(sentences, fmt.Sprintf(format, table.Plural(n, "scene")))
		}
	}
	say(clouds, "Shown in 3D, from thinned points with the ceiling cut away: %s.")
	say(plans, "Shown as floor plans, from the objects' boxes: %s.")
	for _, why := range []string{overBudget, unreadable, misplaced} {
		say(without[why], "The points of %s were left out "+why+".")
	}
	say(unknown, "Not given with --scenes, and so not shown: %s.")
	return strings.Join(sentences, " ")
}
