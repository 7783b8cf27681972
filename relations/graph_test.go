package relations

import (
	"math"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	idFloor = iota
	idWall
	idDesk
	idLamp
	idBin
	idPicture
	idChair
	idFarChair
	idBed
	idPillow
	idBookshelf
	idBook
	idCounter
	idStool
	idPlant
	idDeskAlias = 40
)

// study is a room whose desk stands against the wall at y = 0 and faces +y.
func study() *scene.Scene {
	s := &scene.Scene{ID: "study"}
	add := func(label string, x0, x1, y0, y1, z0, z1 float64) {
		box := pointcloud.Box{Min: pointcloud.Vec{x0, y0, z0}, Max: pointcloud.Vec{x1, y1, z1}}
		s.Objects = append(s.Objects, scene.Object{ID: len(s.Objects), Label: label, Box: box})
	}
	add("floor", -5, 8, 0, 8, 0, 0)
	add("wall", -5, 8, -0.1, 0, 0, 2.5)
	add("desk", 0, 1.4, 0.05, 0.7, 0, 0.75)
	add("lamp", 0.1, 0.3, 0.2, 0.4, 0.75, 1.2)
	add("trash can", 0.8, 1.1, 0.06, 0.36, 0, 0.35)
	add("picture", 0.5, 1.2, 0, 0.09, 1.3, 1.8)
	add("chair", 0.45, 0.95, 0.9, 1.4, 0, 0.9)
	add("chairs", 0.45, 0.95, 5, 5.5, 0, 0.9)
	add("bed", -4, -2.5, 0, 2, 0, 1)
	add("pillow", -3.6, -3, 0.1, 0.5, 0.55, 0.7)
	add("bookshelf", 2.4, 3.2, 0, 0.6, 0, 1.8)
	add("book", 2.5, 2.7, 0.1, 0.3, 0.6, 0.85)
	add("counter", 5, 8, 5, 8, 0, 0.9)
	add("stool", 5.2, 5.6, 5.2, 5.6, 0, 0.6)
	add("plant", 1.7, 2.1, 0.15, 0.55, 0, 0.8)
	s.Objects[idDesk].Front, s.Objects[idDesk].Aliases = &[2]float64{0, 1}, []int{idDeskAlias}
	return s
}

func TestVerdictsInAStudy(t *testing.T) {
	g := New(study(), Options{})
	for _, c := range []struct {
		subject  int
		relation Relation
		anchors  []int
		want     Verdict
	}{
		{idLamp, On, []int{idDeskAlias}, Yes},
		{idDesk, On, []int{idFloor}, Yes},
		{idLamp, On, []int{idFloor}, No},
		{idDesk, On, []int{idLamp}, No},
		{idPillow, On, []int{idBed}, Yes},
		{idPicture, On, []int{idWall}, BarelyYes},
		{idPicture, Attached, []int{idWall}, Yes},
		{idDesk, Attached, []int{idWall}, BarelyNo},
		{idPicture, Above, []int{idDesk}, Yes},
		{idPicture, Above, []int{idBin}, BarelyYes},
		{idLamp, Above, []int{idDesk}, BarelyYes},
		{idBin, Under, []int{idDesk}, Yes},
		{idBook, Inside, []int{idBookshelf}, Yes},
		{idStool, Inside, []int{idCounter}, BarelyNo},
		{idStool, Under, []int{idCounter}, BarelyYes},
		{idChair, Near, []int{idDesk}, Yes},
		{idFarChair, Near, []int{idDesk}, No},
		{idChair, Closest, []int{idDesk}, Yes},
		{idChair, Farthest, []int{idDesk}, No},
		{idPlant, Between, []int{idDesk, idBookshelf}, Yes},
		{idDesk, Between, []int{idPlant, idBookshelf}, No},
		{idChair, Front, []int{idDesk}, Yes},
		{idPlant, Left, []int{idDesk}, Yes},
		{idPlant, Right, []int{idDesk}, No},
		{idPlant, Left, []int{idChair}, Unknown},
		{idBed, Right, []int{idChair, idDesk}, Yes},
		{idBed, Left, []int{idChair, idFarChair}, Yes},
		{idFarChair, Behind, []int{idChair, idDesk}, Yes},
		{idBin, Left, []int{idFarChair, idDesk}, BarelyYes},
		{idBed, Left, []int{idDesk, idDesk}, Unknown},
		{idDesk, Near, []int{idDeskAlias}, No},
		{idLamp, On, []int{99}, Unknown},
		{idLamp, On, []int{idDesk, idBed}, Unknown},
		{idLamp, "atop", []int{idDesk}, Unknown},
	} {
		if got := g.Test(c.subject, c.relation, c.anchors...); got != c.want {
			t.Errorf("%d %s %v: got %v, want %v", c.subject, c.relation, c.anchors, got, c.want)
		}
	}
	if got := g.Distance(idChair, idDesk); math.Abs(got-0.2) > 1e-9 {
		t.Errorf("the chair is %v m from the desk, want 0.2", got)
	}
}

func TestASliverIsBarelyAbove(t *testing.T) {
	desk, bin := [4]float64{0, 1.4, 0.05, 0.7}, [4]float64{0, 0.3, 0.05, 0.35}
	for _, c := range []struct {
		name, label string
		over, under [4]float64 // from x to x, and from y to y
		want        Verdict
	}{
		{"over the back edge", "picture", [4]float64{0.3, 1, 0, 0.08}, desk, Yes},
		{"flat, and well in", "picture", [4]float64{0.3, 1, 0.1, 0.1}, desk, Yes},
		{"deep", "cabinet", [4]float64{0.3, 1, 0, 0.35}, desk, Yes},
		{"over one centimetre", "picture", [4]float64{0.3, 1, 0, 0.06}, desk, BarelyYes},
		{"flat, and just behind", "picture", [4]float64{0.3, 1, 0, 0}, desk, BarelyYes},
		{"edge to edge", "window", [4]float64{0.3, 1, -0.1, 0.05}, desk, BarelyYes},
		{"over its whole width", "whiteboard", [4]float64{-1, 1, 0, 0.1}, bin, Yes},
		{"over a corner", "whiteboard", [4]float64{0.24, 2, 0, 0.2}, bin, BarelyYes},
		{"well aside", "picture", [4]float64{1, 2, 0, 0.08}, bin, No},
	} {
		box := func(at [4]float64, bottom, top float64) pointcloud.Box {
			return pointcloud.Box{Min: pointcloud.Vec{at[0], at[2], bottom}, Max: pointcloud.Vec{at[1], at[3], top}}
		}
		s := &scene.Scene{Objects: []scene.Object{
			{ID: 0, Label: c.label, Box: box(c.over, 1.3, 1.8), Front: &[2]float64{0, 1}},
			{ID: 1, Label: "box", Box: box(c.under, 0, 0.75), Front: &[2]float64{0, 1}},
		}}
		for _, turned := range []*scene.Scene{s, moved(s, math.Pi/2, false), moved(s, 0.6, true)} {
			if g := New(turned, Options{}); g.Test(0, Above, 1) != c.want || g.Test(1, Under, 0) != c.want {
				t.Errorf("%s: above is %v and under %v, want %v", c.name, g.Test(0, Above, 1), g.Test(1, Under, 0), c.want)
			}
		}
	}
}

func TestIncompleteSceneHasNoClosest(t *testing.T) {
	s := study()
	s.Incomplete = true
	if got := New(s, Options{}).Test(idChair, Closest, idDesk); got != Unknown {
		t.Errorf("got %v, want unknown", got)
	}
}

func TestListedFactsArePlain(t *testing.T) {
	g := New(study(), Options{})
	listed := map[Relation]bool{}
	for _, f := range g.Facts() {
		if listed[Relation(f.Relation)] = true; g.Judge(f) != Yes {
			t.Errorf("%+v is listed, but is %v", f, g.Judge(f))
		}
	}
	for _, r := range Spatial() {
		if !listed[r] && r != Right && r != Behind {
			t.Errorf("no %s fact is listed", r)
		}
	}
}

func TestNamesAreJudged(t *testing.T) {
	for _, name := range Names()[len(Spatial()):] {
		if !isAttribute(name) {
			t.Errorf("%q is listed, but not judged", name)
		}
	}
}

func TestTestDoesNotAllocate(t *testing.T) {
	g, all := New(study(), Options{}), Spatial()
	allocations := testing.AllocsPerRun(2, func() {
		for _, r := range all {
			for s := range idPlant + 1 {
				g.Test(s, r, idDesk)
				g.Test(s, r, idDesk, idBookshelf)
			}
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkFacts(b *testing.B) {
	s := rooms.Generate(1, 1)[0].Scene()
	for b.Loop() {
		New(&s, Options{}).Facts()
	}
}
