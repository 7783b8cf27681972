package edit

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

type vec = pointcloud.Vec

// The ids of the study's objects.
const floor, wall, desk, lamp, chair, picture, couch, cup = 0, 1, 3, 4, 6, 7, 8, 9

func study(id string) scene.Scene {
	object := func(id int, label string, low, high vec) scene.Object {
		return scene.Object{ID: id, Label: label, Box: pointcloud.Box{Min: low, Max: high}, RGB: &[3]uint8{20, 20, 20}}
	}
	s := scene.Scene{ID: id, Objects: []scene.Object{
		object(floor, "floor", vec{0, 0, -0.02}, vec{6, 4, 0.02}),
		object(wall, "wall", vec{5, 0, 0}, vec{5.1, 4, 2.5}),
		object(desk, "desk", vec{0, 0, 0}, vec{1.5, 0.7, 0.75}),
		object(lamp, "lamp", vec{0.1, 0.1, 0.75}, vec{0.3, 0.3, 1.2}),
		object(chair, "chair", vec{0.5, 0.8, 0}, vec{1, 1.3, 0.9}),
		object(picture, "picture", vec{4.97, 1, 1.2}, vec{5, 2, 1.8}),
		object(couch, "couch", vec{2, 2, 0}, vec{4, 3, 0.8}),
		object(cup, "cup", vec{1.2, 0.2, 0.75}, vec{1.3, 0.3, 0.85}),
	}}
	s.Object(chair).Aliases = []int{20}
	s.Object(desk).Touches, s.Object(lamp).Touches = []int{floor, lamp, cup}, []int{desk}
	return s
}

func TestRefusals(t *testing.T) {
	s := study("study")
	st := NewStudio(&scene.Dataset{}, Options{})
	for _, c := range []struct {
		edit Edit
		want error
	}{
		{Edit{Op: "melt", Object: chair}, errUnknownOp},
		{Edit{Op: Remove, Object: 2}, errNoObject},
		{Edit{Op: Remove, Object: wall}, errStructure},
		{Edit{Op: Remove, Object: desk}, errCarries},
		{Edit{Op: Remove, Object: picture}, nil},
		{Edit{Op: Recolor, Object: floor, Color: "red"}, errStructure},
		{Edit{Op: Recolor, Object: desk, Color: "black"}, errSameColor},
		{Edit{Op: Recolor, Object: desk, Color: "mauve"}, errNoColor},
		{Edit{Op: Move, Object: chair}, errNoOffset},
		{Edit{Op: Move, Object: chair, Offset: vec{0, 1, 0}}, nil},
		{Edit{Op: Move, Object: chair, Offset: vec{0, 1, 0.5}}, errFloats},
		{Edit{Op: Move, Object: chair, Offset: vec{0, 5, 0}}, errFloats},
		{Edit{Op: Move, Object: chair, Offset: vec{2, 1.5, 0}}, errCollides},
		{Edit{Op: Move, Object: chair, Offset: vec{4.8, 0, 0}}, errCollides}, // behind the wall
		{Edit{Op: Move, Object: lamp, Offset: vec{0, 1.5, 0}}, errFloats},
		{Edit{Op: Move, Object: lamp, Offset: vec{0, 1.5, -0.7}}, nil},
		{Edit{Op: Move, Object: picture, Offset: vec{0, 1, 0}}, errNoSupport},
		{Edit{Op: Swap, Object: chair}, errNoDonor},
		{Edit{Op: Swap, Object: chair, Donor: &s, DonorObject: picture}, errBadDonor},
		{Edit{Op: Swap, Object: cup, Donor: &s, DonorObject: chair}, errBadDonor},
		{Edit{Op: Swap, Object: cup, Donor: &s, DonorObject: lamp}, nil},
		{Edit{Op: Swap, Object: couch, Donor: &s, DonorObject: chair}, nil},
	} {
		if _, err := st.Try(&s, c.edit); !errors.Is(err, c.want) {
			t.Errorf("%s %d by %v: %v, want %v", c.edit.Op, c.edit.Object, c.edit.Offset, err, c.want)
		}
	}
	if !reflect.DeepEqual(s, study("study")) {
		t.Error("the source changed")
	}
}

func TestRemovalRenumbers(t *testing.T) {
	d, err := NewStudio(&scene.Dataset{}, Options{}).Try(new(study("study")), Edit{Op: Remove, Object: lamp})
	if err != nil {
		t.Fatal(err)
	}
	if want := map[int]int{floor: 0, wall: 1, desk: 2, chair: 3, 20: 3, picture: 4, couch: 5, cup: 6}; !reflect.DeepEqual(d.IDs, want) {
		t.Errorf("ids %v, want %v", d.IDs, want)
	}
	if got := d.Scene.Object(2).Touches; !slices.Equal(got, []int{0, 6}) {
		t.Errorf("the desk touches %v", got)
	}
}

func randomEdit(rng *rand.Rand, d *scene.Dataset, s *scene.Scene) Edit {
	donor, colors := &d.Scenes[rng.IntN(len(d.Scenes))], relations.ColorNames()
	return Edit{
		Op: []Op{Remove, Recolor, Swap, Move}[rng.IntN(4)], Object: s.Objects[rng.IntN(len(s.Objects))].ID,
		Color: colors[rng.IntN(len(colors))], Offset: vec{rng.NormFloat64(), rng.NormFloat64()},
		Donor: donor, DonorObject: donor.Objects[rng.IntN(len(donor.Objects))].ID,
	}
}

// The scene graph has rules of its own for what rests on what.
func TestTheGraphAgreesOnRealRooms(t *testing.T) {
	d, rng, made := realdata.ScanNet(t, "val"), rand.New(rand.NewPCG(1, 1)), map[Op]int{}
	st := NewStudio(d, Options{})
	for i := range 10000 {
		s := &d.Scenes[i%len(d.Scenes)]
		e := randomEdit(rng, d, s)
		draft, err := st.Try(s, e)
		if err != nil {
			continue
		}
		made[e.Op]++
		before, after, id := relations.New(s, relations.Options{}), relations.New(draft.Scene, relations.Options{}), draft.IDs[e.Object]
		if e.Op == Recolor {
			if c := after.Attributes(id).Color; !c.Sure || c.Value != e.Color {
				t.Errorf("%s: %d painted %s is %v", s.ID, e.Object, e.Color, c)
			}
			continue
		}
		for _, o := range s.Objects {
			if before.Test(o.ID, relations.On, e.Object) == relations.Yes {
				t.Errorf("%s: %s %d leaves the %s floating", s.ID, e.Op, e.Object, o.Label)
			}
		}
		hasFloor := slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.Label == "floor" })
		if e.Op != Remove && hasFloor && !slices.ContainsFunc(draft.Scene.Objects, func(o scene.Object) bool { return after.Test(id, relations.On, o.ID) > relations.No }) {
			t.Errorf("%s: after %s %d, it stands on nothing", s.ID, e.Op, e.Object)
		}
	}
	if t.Log(made); min(made[Remove], made[Recolor], made[Swap], made[Move]) < 20 { // a regression floor
		t.Errorf("too few edits: %v", made)
	}
}

func BenchmarkKeep5000(b *testing.B) {
	d := realdata.ScanNet(b, "val")
	for b.Loop() {
		st, rng := NewStudio(d, Options{Dir: b.TempDir()}), rand.New(rand.NewPCG(1, 1))
		for len(st.folder.added) < 5000 {
			s := &d.Scenes[rng.IntN(len(d.Scenes))]
			if draft, err := st.Try(s, randomEdit(rng, d, s)); err == nil {
				keep(b, st, draft)
			}
		}
		if err := st.Close(); err != nil {
			b.Fatal(err)
		}
	}
}

func TestFittedThingsAreOnlyRecolored(t *testing.T) {
	s := &scene.Scene{Objects: []scene.Object{{Label: "kitchen cabinets", Box: pointcloud.Box{Max: pointcloud.Vec{2, 1, 1}}, RGB: &[3]uint8{250, 250, 250}}}}
	for op, want := range map[Op]error{Remove: errStructure, Move: errStructure, Swap: errStructure, Recolor: nil} {
		if _, err := check(s, Edit{Op: op, Color: "red"}, scene.DefaultLexicon()); !errors.Is(err, want) {
			t.Errorf("%v: %v", op, err)
		}
	}
}
