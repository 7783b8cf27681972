package boxes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func span(from, to float64) pointcloud.Box {
	return pointcloud.Box{Min: pointcloud.Vec{from, 0, 0}, Max: pointcloud.Vec{to, 1, 1}}
}

func TestIoU(t *testing.T) {
	for _, c := range []struct {
		a, b pointcloud.Box
		want float64
	}{{span(0, 1), span(0, 1), 1}, {span(0.1, 0.3), span(0.1, 0.5), 0.5}, {span(0, 1), span(2, 3), 0}, {span(1, 1), span(1, 1), 0}} {
		if got := IoU(c.a, c.b); got != c.want {
			t.Errorf("%v and %v: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func bestByTrial(as, bs []pointcloud.Box) (best float64) {
	if len(as) == 0 {
		return 0
	}
	best = bestByTrial(as[1:], bs)
	for j, b := range bs {
		best = max(best, IoU(as[0], b)+bestByTrial(as[1:], slices.Delete(slices.Clone(bs), j, j+1)))
	}
	return best
}

func TestMatchedIsTheBestOfAllPairings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() []pointcloud.Box {
		return lo.Times(random.IntN(6), func(int) pointcloud.Box { from := random.Float64(); return span(from, from+random.Float64()) })
	}
	for range 300 {
		as, bs := draw(), draw()
		pairs := Matched(as, bs, IoU)
		if want := bestByTrial(as, bs); len(pairs) != min(len(as), len(bs)) || math.Abs(lo.Sum(pairs)-want) > 1e-9 {
			t.Fatalf("%v and %v: got %v, want a total of %v", as, bs, pairs, want)
		}
	}
}
