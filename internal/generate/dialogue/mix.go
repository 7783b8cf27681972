package dialogue

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

var ops = []edit.Op{edit.Remove, edit.Recolor, edit.Swap}

// A design is what is settled about a dialogue before it is drawn.
type design struct {
	op      edit.Op
	control bool
}

// A quota keeps the designs in proportion, although few scenes allow them all.
type quota struct {
	ops      map[edit.Op]float64 // the share wanted
	controls float64
	made     map[design]int
	total    int
}

// How many times its share an edit, and the controls or the others, may come to before they must wait.
const opTolerance, controlTolerance = 1.24, 1.02

// open returns the designs for which there is room, those that are furthest behind first.
func (q *quota) open(rng *rand.Rand) []design {
	n := float64(q.total + 1)
	behind := map[design]float64{}
	var all []design
	for _, control := range []bool{false, true} {
		side, sideMade := 1-q.controls, 0
		if control {
			side = q.controls
		}
		for _, op := range ops {
			sideMade += q.made[design{op, control}]
		}
		for _, op := range ops {
			d, share := design{op, control}, q.ops[op]*side
			if float64(q.made[d]) < opTolerance*share*n && float64(sideMade) < controlTolerance*side*(n+1) {
				all, behind[d] = append(all, d), share*n-float64(q.made[d])
			}
		}
	}
	all = seeded.Shuffled(rng, all)
	slices.SortStableFunc(all, func(a, b design) int { return cmp.Compare(behind[b], behind[a]) })
	return all
}

func (q *quota) enter(d design) {
	q.made[d]++
	q.total++
}
