package spatial

import (
	"runtime"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// MinimalOptions say which pairs [MinimalPairs] makes.
type MinimalOptions struct {
	Studio  *edit.Studio // keeps the edited scenes
	Lexicon *scene.Lexicon
	Types   []string // empty means all but usage
	Limit   int      // the most pairs
	Seed    uint64
}

// A trial is an edit that was made on boxes.
type trial struct {
	edit  edit.Edit
	draft *edit.Draft
	uses  int
}

// A change is a question whose answer a trial changes.
type change struct {
	Pair
	*trial
}

// MinimalPairs returns pairs of one question before and after one edit, and how many more were chosen on
// boxes but did not hold on the mesh. There is a sheet for each of d's scenes.
//
// Pairs come in twos: where an edit turns the answer from x to y, one in another room turns the answer to
// the same question from y to x. So it is no help to know the usual answer, nor which scene was edited.
// For a viewer's left and right, the other question is of the same form and may name other things.
func MinimalPairs(d *scene.Dataset, sheets []*Sheet, o MinimalOptions) (pairs []Pair, lost int, err error) {
	graphs := make([]*relations.Graph, len(d.Scenes))
	for i := range graphs {
		graphs[i] = o.graph(&d.Scenes[i])
	}
	p, boxes := newProposer(graphs, o.Studio, o.Lexicon), edit.NewStudio(d, edit.Options{Lexicon: o.Lexicon})
	changes := make([][]change, len(graphs))
	parallel.For(len(graphs), func(i int) {
		if sheets[i].Len() > 0 {
			changes[i] = o.study(graphs[i], sheets[i], p, boxes)
		}
	})
	// A draft of a mesh is large, so only a few are held at a time.
	for batch := range slices.Chunk(mirrored(slices.Concat(changes...), o.Limit, o.Seed), runtime.GOMAXPROCS(0)) {
		holds := make([]bool, len(batch))
		parallel.For(len(batch), func(i int) { holds[i] = o.confirm(&batch[i][0]) && o.confirm(&batch[i][1]) })
		for i, two := range batch {
			if batch[i] = [2]change{}; !holds[i] {
				lost += len(two)
				continue
			}
			for _, c := range two {
				if err := o.keep(c); err != nil {
					return nil, 0, err
				}
				pairs = append(pairs, c.Pair)
			}
		}
	}
	return pairs, lost, nil
}

func (o *MinimalOptions) graph(s *scene.Scene) *relations.Graph {
	return relations.New(s, relations.Options{Lexicon: o.Lexicon})
}

// study tries edits of a scene's boxes, and returns the answers that they change.
func (o *MinimalOptions) study(g *relations.Graph, sheet *Sheet, p *proposer, boxes *edit.Studio) (changes []change) {
	const draws = 40 // for each edit that is wanted; most are refused
	a, s, m := newAsker(g), g.Scene(), matcher{lexicon: o.Lexicon}
	before := make(map[Key]*Question, sheet.Len())
	for _, q := range sheet.questions() {
		before[q.Key] = q
	}
	for _, plan := range editPlans {
		types := slices.DeleteFunc(slices.Clone(plan.types), func(t string) bool { return !wanted(t, o.Types) })
		if len(types) == 0 || len(a.classes) == 0 {
			continue
		}
		rng, made := seeded.Rand(o.Seed, record.EditPair, s.ID, string(plan.op)), map[edit.Edit]bool{}
		for i := 0; i < draws*plan.tries && len(made) < plan.tries; i++ {
			e, ok := p.propose(a, plan.op, rng)
			if !ok || made[e] {
				continue
			}
			draft, err := boxes.Try(s, e)
			if err != nil {
				continue
			}
			made[e] = true
			t := &trial{edit: e, draft: draft}
			for _, after := range Ask(o.graph(draft.Scene), types...).questions() {
				if q := before[after.Key]; q != nil && m.differ(q, after) {
					changes = append(changes, change{Pair{Original: q, Variant: after, Edit: e.Op}, t})
				}
			}
		}
	}
	return changes
}

// confirm makes the edit again on the scene's mesh, if it has one, and reports whether the answers stand.
func (o *MinimalOptions) confirm(c *change) bool {
	if !o.Studio.HasMesh(c.Original.Scene) {
		return true
	}
	draft, err := o.Studio.Try(c.Original.Scene, c.edit)
	if err != nil {
		return false // the studio's Close reports a scan that cannot be read
	}
	for _, q := range Ask(o.graph(draft.Scene), c.Original.Type()).questions() {
		if q.Key == c.Original.Key && slices.Equal(q.Answers, c.Variant.Answers) && (matcher{lexicon: o.Lexicon}).differ(c.Original, q) {
			c.Variant, c.trial = q, &trial{edit: c.edit, draft: draft}
			return true
		}
	}
	return false
}

// keep names the edited scene, in the facts too.
func (o *MinimalOptions) keep(c change) error {
	id, err := o.Studio.Keep(c.draft)
	c.Variant.Facts = slices.Clone(c.Variant.Facts)
	for i := range c.Variant.Facts {
		c.Variant.Facts[i].SceneID = id
	}
	return err
}
