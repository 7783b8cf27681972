package spatial

import (
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// editPlans gives, for each kind of edit, how many to study in a scene and the types whose answers it may change.
var editPlans = []struct {
	op    edit.Op
	tries int
	types []string
}{
	{edit.Recolor, 16, []string{color}},
	{edit.Remove, 12, []string{containment, contact, distance, quantity, usage}},
	{edit.Swap, 20, []string{contact, distance, quantity}},
	{edit.Move, 14, []string{direction, contact, distance, usage}},
}

// A specimen is an object of the dataset.
type specimen struct {
	scene  *scene.Scene
	object *scene.Object
}

// A proposer draws edits whose results could be found in the dataset: a class gets only colours that it
// has somewhere, and what is swapped in is a real object of about the size.
type proposer struct {
	lexicon *scene.Lexicon
	studio  *edit.Studio
	donors  map[string][]specimen // by class name
	colors  map[string][]string   // the sure colour of each object, by class name
}

func newProposer(graphs []*relations.Graph, studio *edit.Studio, lexicon *scene.Lexicon) *proposer {
	p := &proposer{lexicon, studio, map[string][]specimen{}, map[string][]string{}}
	colors := make([][]relations.Attribute, len(graphs))
	parallel.For(len(graphs), func(i int) {
		for _, o := range graphs[i].Scene().Objects {
			colors[i] = append(colors[i], graphs[i].Attributes(o.ID).Color)
		}
	})
	for i, g := range graphs {
		for j, c := range colors[i] {
			o := &g.Scene().Objects[j]
			name := lexicon.Name(o.Label)
			p.donors[name] = append(p.donors[name], specimen{g.Scene(), o})
			if c.Sure {
				p.colors[name] = append(p.colors[name], c.Value)
			}
		}
	}
	return p
}

// propose draws an edit of a thing that questions can name. It reports false for a draw that is of no use.
func (p *proposer) propose(a *asker, op edit.Op, rng *rand.Rand) (edit.Edit, bool) {
	members := seeded.Pick(rng, a.classes...)
	t := seeded.Pick(rng, members...)
	e := edit.Edit{Op: op, Object: t.ID}
	switch op {
	case edit.Recolor:
		now := a.graph.Attributes(t.ID).Color
		if !now.Sure {
			return e, false
		}
		e.Color = seeded.Pick(rng, p.colors[t.Name]...)
		return e, !vocab.Strict.Near(e.Color, now.Value)
	case edit.Swap:
		// One more of a class that the room has is what a removal elsewhere can be set against.
		t = seeded.Pick(rng, a.things...)
		donor := seeded.Pick(rng, p.donors[members[0].Name]...)
		e.Object, e.Donor, e.DonorObject = t.ID, donor.scene, donor.object.ID
		ratio := donor.object.Diagonal() / t.Diagonal()
		return e, ratio > 0.5 && ratio < 1.5 && donor.scene.RoomID() != a.graph.Scene().RoomID() &&
			!p.lexicon.Related(t.Name, members[0].Name) && (p.studio.HasMesh(donor.scene) || !p.studio.HasMesh(a.graph.Scene()))
	case edit.Move:
		e.Offset = destination(t, seeded.Pick(rng, a.things...), a.floor, rng)
		return e, slices.Contains(a.unique, t) && e.Offset.Len() >= clearGap
	}
	return e, true
}

// destination returns an offset that takes t to somewhere around another thing, or onto it if t is not on the floor.
func destination(t, other *thing, floor float64, rng *rand.Rand) (offset pointcloud.Vec) {
	const raised, around = 0.3, 0.5 // metres
	reach := other.Size().Add(t.Size()).Mul(0.5).Add(pointcloud.Vec{around, around})
	if t.Min[2]-floor > raised {
		reach, offset[2] = other.Size().Sub(t.Size()).Mul(0.5), other.Max[2]-t.Min[2]
	}
	for axis := range 2 {
		offset[axis] = other.Center()[axis] + (2*rng.Float64()-1)*reach[axis] - t.Center()[axis]
	}
	return offset
}
