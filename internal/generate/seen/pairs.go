// Package seen makes pairs of views of one room: one shows a class plainly, and the other not at all.
//
// Pairs come two at a time, from the same two views. One view shows the first class and not the second, and the other
// the reverse. So every frame, and every view, is on a "yes" side exactly as often as on a "no" side.
package seen

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/scene"
)

// In metres.
const (
	farthest  = 3    // between two cameras that stand in for each other
	perRadian = 0.5  // how far apart two cameras count for facing different ways
	jitter    = 0.25 // the most that the seed adds
)

const (
	decidingPart = 4 // one frame in so many differs between the sides
	countEvery   = 4 // a lone object is counted only while under one pair in so many is a count
	mostUses     = 2 // a frame decides a second pair about a class only once no fresh frames are left
)

// Options say what to make of one scan.
type Options struct {
	Frames, Pairs int // a side has exactly so many frames, and the scan gives at most so many pairs
	Seed          uint64
	Index         *absence.Index
	Lexicon       *scene.Lexicon
}

// Pair is two views with equally many frames, in order of time.
type Pair struct {
	Class         string
	With, Without []*view.Frame
	Objects       []*scene.Object // those that With shows plainly
	Counted       bool            // it asks how many; With shows no other
}

// A swap is two frames from near each other. Each shows one class of a contrast plainly, and surely not the other.
type swap struct {
	frames [2]int
	apart  float64
}

// A contrast is two classes, with the frames that can set them against each other.
type contrast struct {
	classes [2]*class
	all     []*swap // the nearest first
	swaps   []*swap // from the nearest that is not spent
	uses    int     // how many pairs about a class a frame may have decided by now
	neither []int   // the frames that surely show neither
}

// Pairs returns the pairs that a scan's frames give, spread evenly over its classes.
func Pairs(s *scene.Scene, frames []*view.Frame, o Options) (pairs []Pair) {
	classes, rng := classesOf(s, frames, o.Index, o.Lexicon), seeded.Rand(o.Seed, "seen", s.ID)
	var all []*contrast
	for i, a := range classes {
		for _, b := range classes[:i] {
			all = append(all, newContrast(a, b, frames, rng))
		}
	}
	counted := 0
	for uses := 1; uses <= mostUses; uses++ {
		for _, c := range all {
			c.swaps, c.uses = c.all, uses
		}
		for open := all; len(pairs)+2 <= o.Pairs; {
			if open = lists.Filter(open, (*contrast).refresh); len(open) == 0 {
				break
			}
			c := slices.MinFunc(open, func(a, b *contrast) int {
				return cmp.Or(a.asked()-b.asked(), cmp.Compare(a.swaps[0].apart, b.swaps[0].apart))
			})
			views, ok := c.take(o.Frames)
			if !ok {
				c.swaps = nil
				continue
			}
			if pairs = append(pairs, c.pairs(views, frames, (counted+2)*countEvery <= len(pairs)+2)...); pairs[len(pairs)-1].Counted {
				counted += 2
			}
		}
	}
	return pairs
}

func newContrast(a, b *class, frames []*view.Frame, rng *rand.Rand) *contrast {
	c := &contrast{classes: [2]*class{a, b}}
	for i, f := range frames {
		if a.clear[i] && b.clear[i] {
			c.neither = append(c.neither, i)
		}
		if len(a.plain[i]) == 0 || !b.clear[i] {
			continue
		}
		for j, g := range frames {
			if distance := f.Eye.Sub(g.Eye).Len(); len(b.plain[j]) > 0 && a.clear[j] && distance <= farthest {
				turn := math.Acos(max(-1, min(f.Ahead.Dot(g.Ahead), 1)))
				c.all = append(c.all, &swap{frames: [2]int{i, j}, apart: distance + perRadian*turn + jitter*rng.Float64()})
			}
		}
	}
	slices.SortStableFunc(c.all, func(x, y *swap) int { return cmp.Compare(x.apart, y.apart) })
	return c
}

func (c *contrast) asked() int { return c.classes[0].asked + c.classes[1].asked }

// spent reports whether, for either class, the swap has decided a pair, or a frame of it has decided enough.
func (c *contrast) spent(s *swap) bool {
	return c.classes[0].swapped[s.frames] || c.classes[1].swapped[[2]int{s.frames[1], s.frames[0]}] ||
		slices.ContainsFunc(s.frames[:], func(i int) bool { return max(c.classes[0].used[i], c.classes[1].used[i]) >= c.uses })
}

// refresh drops the nearest swaps that are spent, and reports whether any is left.
func (c *contrast) refresh() bool {
	for len(c.swaps) > 0 && c.spent(c.swaps[0]) {
		c.swaps = c.swaps[1:]
	}
	return len(c.swaps) > 0
}

// take makes two views of n frames, one for each class. They differ in the nearest swaps, and share all their other frames.
func (c *contrast) take(n int) (views [2][]int, ok bool) {
	wanted := max(1, n/decidingPart, n-len(c.neither))
	for _, s := range c.swaps {
		if len(views[0]) < wanted && !c.spent(s) && !slices.Contains(views[0], s.frames[0]) && !slices.Contains(views[1], s.frames[1]) {
			views[0], views[1] = append(views[0], s.frames[0]), append(views[1], s.frames[1])
		}
	}
	shared := n - len(views[0])
	if shared > len(c.neither) {
		return views, false
	}
	for k := range views[0] {
		i, j := views[0][k], views[1][k]
		c.classes[0].swapped[[2]int{i, j}], c.classes[1].swapped[[2]int{j, i}] = true, true
	}
	for side := range views {
		for _, i := range views[side] {
			c.classes[0].used[i]++
			c.classes[1].used[i]++
		}
		if shared > 0 {
			views[side] = append(views[side], lists.Spaced(c.neither, shared)...)
		}
		slices.Sort(views[side])
		c.classes[side].asked++
	}
	return views, true
}

// pairs returns a pair for each class. Both ask how many if both can, and either a view shows several or it is their turn.
func (c *contrast) pairs(views [2][]int, frames []*view.Frame, turn bool) []Pair {
	pick := func(side int) []*view.Frame {
		return lists.Map(views[side], func(i int) *view.Frame { return frames[i] })
	}
	pairs, exact, several := make([]Pair, 2), true, false
	for side, class := range c.classes {
		objects, all := class.shownIn(views[side])
		pairs[side] = Pair{Class: class.name, With: pick(side), Without: pick(1 - side), Objects: objects}
		exact, several = exact && all, several || len(objects) > 1
	}
	for side := range pairs {
		pairs[side].Counted = exact && (several || turn)
	}
	return pairs
}
