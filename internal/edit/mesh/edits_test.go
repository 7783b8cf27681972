package mesh

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The objects of den.
const (
	denFloor = iota
	denWall
	denCrate // against the wall
	denTable
	denCup // on the table
	denPicture
	denPebble
)

// den is a 4 by 4 m room with one wall. As in a scan, what furniture hides is missing, and the
// floor is dark around the crate.
func den() *scene.Mesh {
	s := &scene.Mesh{ID: "scene9999_00"}
	solids := []pointcloud.Box{
		denCrate: {Min: vec{0.5, 0, 0}, Max: vec{1.1, 0.5, 0.6}}, denTable: {Min: vec{2, 2, 0}, Max: vec{3, 2.8, 0.7}},
		denCup: {Min: vec{2.4, 2.3, 0.7}, Max: vec{2.6, 2.5, 0.9}}, denPicture: {Min: vec{2, 0, 1.2}, Max: vec{2.6, 0.04, 1.7}},
		denPebble: {Min: vec{0.7, 3, 0}, Max: vec{0.85, 3.15, 0.12}},
	}
	sheet := func(id int, origin, u, w vec) {
		nu, nw, first := int(math.Ceil(u.Len()/0.05)), int(math.Ceil(w.Len()/0.05)), len(s.Segments)
		at := func(i, j float64) vec { return origin.Add(u.Mul(i / float64(nu))).Add(w.Mul(j / float64(nw))) }
		index := map[[2]int]int{}
		vertex := func(i, j int) int {
			if _, made := index[[2]int{i, j}]; !made {
				p, color := at(float64(i), float64(j)), [3]uint8{200, uint8(200 - 30*id), 160}
				if id == denFloor && grow(solids[denCrate], 0.06).Contains(p) {
					color = [3]uint8{40, 40, 40}
				}
				index[[2]int{i, j}] = first + len(index)
				s.Mesh.Points, s.Mesh.Colors, s.Segments = append(s.Mesh.Points, p), append(s.Mesh.Colors, color), append(s.Segments, id)
			}
			return index[[2]int{i, j}]
		}
		for k := range nu * nw {
			i, j := k%nu, k/nu
			front := at(float64(i)+0.5, float64(j)+0.5).Add(u.Cross(w).Normalize().Mul(0.01))
			if front[1] > 0 && !slices.ContainsFunc(solids, func(b pointcloud.Box) bool { return b.Contains(front) }) {
				a, b, c, d := vertex(i, j), vertex(i+1, j), vertex(i+1, j+1), vertex(i, j+1)
				s.Mesh.Faces = append(s.Mesh.Faces, [3]int{a, b, c}, [3]int{a, c, d})
			}
		}
	}
	sheet(denFloor, vec{}, vec{4, 0, 0}, vec{0, 4, 0})
	sheet(denWall, vec{}, vec{0, 0, 2.4}, vec{4, 0, 0})
	for id, label := range []string{"floor", "wall", "crate", "table", "cup", "picture", "pebble"} {
		s.Groups = append(s.Groups, scene.Group{ID: id, Label: label, Segments: []int{id}, NYU40: 10 + id})
		if id > denWall {
			o, size := solids[id].Min, solids[id].Size()
			x, y, z := vec{size[0], 0, 0}, vec{0, size[1], 0}, vec{0, 0, size[2]}
			for _, side := range [][3]vec{{o.Add(z), x, y}, {o, x, z}, {o.Add(y), z, x}, {o, z, y}, {o.Add(x), y, z}} {
				sheet(id, side[0], side[1], side[2])
			}
		}
	}
	return s
}

// pointsByObject returns each object's aligned points.
func pointsByObject(s *scene.Mesh) map[int][]vec {
	owners, points := map[int][]int{}, map[int][]vec{}
	for _, g := range s.Groups {
		for _, segment := range g.Segments {
			owners[segment] = append(owners[segment], g.ID)
		}
	}
	for v, p := range s.Aligned().Points {
		for _, id := range owners[s.Segments[v]] {
			points[id] = append(points[id], p)
		}
	}
	return points
}

func boxOf(s *scene.Mesh, id int) pointcloud.Box { return pointcloud.Bounds(pointsByObject(s)[id]) }

func wantBox(t *testing.T, got, want pointcloud.Box) {
	t.Helper()
	if got.Min.Sub(want.Min).Len() > 0.005 || got.Max.Sub(want.Max).Len() > 0.005 {
		t.Errorf("box %v, want %v", got, want)
	}
}

// checkOthersKept checks the ids, and that all objects but the edited keep their points and boxes.
func checkOthersKept(t *testing.T, source *scene.Mesh, r *Result, edited ...int) {
	t.Helper()
	before, after := pointsByObject(source), pointsByObject(r.Scan)
	for i, g := range r.Scan.Groups {
		if g.ID != i || len(after[i]) == 0 {
			t.Errorf("%v: group %d has id %d and %d points", r.Edits, i, g.ID, len(after[i]))
		}
	}
	for id, old := range before {
		if slices.Contains(edited, id) {
			continue
		}
		now := after[r.IDs[id]]
		if len(now) < len(old) || !slices.Equal(old, now[:len(old)]) || pointcloud.Bounds(old).Size().Sub(pointcloud.Bounds(now).Size()).Len() > 1e-9 {
			t.Errorf("%v changed object %d", r.Edits, id)
		}
	}
}

func succeeds(t *testing.T) func(*Result, error) *Result {
	return func(r *Result, err error) *Result {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
}

// openShare returns the share of a lattice of short rays, from origin + iu + jw, that meet no face.
func openShare(s *scene.Mesh, origin, u, w vec) float64 {
	open, p, ray := 0, s.Aligned().Points, u.Cross(w).Normalize().Mul(0.02)
	for k := range 100 {
		q := origin.Add(u.Mul((float64(k%10) + 0.513) / 10)).Add(w.Mul((float64(k/10) + 0.471) / 10))
		if !slices.ContainsFunc(s.Mesh.Faces, func(f [3]int) bool { return pierces(q.Add(ray), q.Sub(ray), p[f[0]], p[f[1]], p[f[2]]) }) {
			open++
		}
	}
	return float64(open) / 100
}

func TestRemoveClosesFloorAndWall(t *testing.T) {
	s := den()
	r := succeeds(t)(Remove(s, denCrate))
	checkOthersKept(t, s, r, denCrate)
	for name, w := range map[string]vec{"floor": {0, 0.5, 0}, "wall": {0, 0, 0.6}} {
		if before, after := openShare(s, vec{0.5, 0, 0}, vec{0.6, 0, 0}, w), openShare(r.Scan, vec{0.5, 0, 0}, vec{0.6, 0, 0}, w); before < 0.9 || after > 0 {
			t.Errorf("%s: open share %g before and %g after", name, before, after)
		}
	}
	if added := len(pointsByObject(r.Scan)[denFloor]) - len(pointsByObject(s)[denFloor]); added < 80 || added > 140 {
		t.Errorf("the floor gained %d points, where 110 are missing", added)
	}
	for v, c := range r.Scan.Mesh.Colors {
		if c[0] < 180 {
			t.Fatalf("a shadow of colour %v is left at %v", c, r.Scan.Mesh.Points[v])
		}
	}
	if _, kept := r.IDs[denCrate]; kept || r.IDs[denCup] != denCup-1 || !reflect.DeepEqual(s, den()) {
		t.Errorf("ids %v are wrong, or the source changed", r.IDs)
	}
}

func TestMoveSettlesAndCarries(t *testing.T) {
	s := den()
	for _, c := range []struct {
		ids         []int
		asked, want vec
	}{
		{[]int{denTable, denCup}, vec{-0.3, -0.8, 0.1}, vec{-0.3, -0.8, 0}},
		{[]int{denCup}, vec{0.8, 0, -0.6}, vec{0.8, 0, -0.7}},
		{[]int{denPicture}, vec{0.5, 0.1, -0.3}, vec{0.5, 0, -0.3}},
	} {
		r := succeeds(t)(Move(s, c.ids[0], c.asked))
		checkOthersKept(t, s, r, c.ids...)
		for _, id := range c.ids {
			old := boxOf(s, id)
			wantBox(t, boxOf(r.Scan, id), pointcloud.Box{Min: old.Min.Add(c.want), Max: old.Max.Add(c.want)})
		}
	}
}

func TestSwapStandsTheNewcomerOnTheSupport(t *testing.T) {
	s := den()
	r := succeeds(t)(Swap(s, denCup, s, denPebble))
	checkOthersKept(t, s, r, denCup)
	wantBox(t, boxOf(r.Scan, denCup), pointcloud.Box{Min: vec{2.425, 2.325, 0.7}, Max: vec{2.575, 2.475, 0.82}})
	if g := r.Scan.Groups[r.IDs[denCup]]; g.Label != "pebble" || g.NYU40 != 10+denPebble {
		t.Errorf("the newcomer is %+v", g)
	}
}

func TestRefusals(t *testing.T) {
	s := den()
	reason := func(_ *Result, err error) string {
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			return refusal.Reason
		}
		return "no refusal"
	}
	for _, c := range [][2]string{
		{reason(Remove(s, denWall)), "part of the building"},
		{reason(Remove(s, denTable)), "holds up cup 4"},
		{reason(Move(s, denCrate, vec{1.2, 2.01, 0})), "run through table 3"},
		{reason(Move(s, denCrate, vec{0, 2.8, 0})), "run through pebble 6"},
		{reason(Move(s, denCrate, vec{9, 0, 0})), "outside the room"},
		{reason(Move(s, denCup, vec{1, 0, 0})), "nothing for it to stand on"},
		{reason(Move(s, denPicture, vec{0, 1, 0})), "no wall"},
		{reason(Swap(s, denPicture, s, denCrate)), "hangs"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestChainKeepsTheSourcesIDs(t *testing.T) {
	remove := func(id int) Step { return func(s *scene.Mesh) (*Result, error) { return Remove(s, id) } }
	r := succeeds(t)(Chain(den(), remove(denCrate), remove(denCup), remove(denTable)))
	if want := map[int]int{denFloor: 0, denWall: 1, denPicture: 2, denPebble: 3}; !reflect.DeepEqual(r.IDs, want) {
		t.Errorf("ids %v, want %v", r.IDs, want)
	}
}

func TestCopiesOfAnObjectGoWithIt(t *testing.T) {
	s := den()
	s.Groups = append(s.Groups, scene.Group{ID: 20, Label: "crate", Segments: []int{denCrate}})
	r := succeeds(t)(Remove(s, 20))
	checkOthersKept(t, s, r, 20, denCrate)
}

func TestEditsOfGeneratedRoomsKeepTheRest(t *testing.T) {
	made := map[string]int{}
	for i, room := range rooms.Generate(1, 3) {
		s := room.Scan().Labelled()
		for k := range 6 {
			id := s.Groups[len(s.Groups)-1-k].ID
			r, err := Remove(s, id)
			if err != nil {
				continue
			}
			moved, _ := Move(s, id, vec{noise(i, k), noise(k, i+9), 0})
			swapped, _ := Swap(s, id, s, s.Groups[len(s.Groups)-2-k].ID)
			for kind, r := range map[string]*Result{"remove": r, "move": moved, "swap": swapped} {
				if r != nil {
					made[kind]++
					checkOthersKept(t, s, r, id)
				}
			}
		}
	}
	if min(made["remove"], made["move"], made["swap"]) < 3 {
		t.Errorf("too few edits were made: %v", made)
	}
}
