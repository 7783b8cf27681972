package descriptions

import (
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A group is a class in one scene. A statement is true if it holds of one of own, and false only if
// it plainly fails for all that could be meant.
type group struct {
	*class
	own, couldBe []*scene.Object
}

// survey returns the classes whose exact label is in the scene, and those of which no label gives a hint.
func survey(s *scene.Scene) (present, absent []group) {
	for i := range classes {
		g := group{class: &classes[i]}
		rivals := strings.Split(g.rivals, ",")
		for k := range s.Objects {
			o := &s.Objects[k]
			if o.Label == g.label {
				g.own = append(g.own, o)
			}
			if slices.ContainsFunc(rivals, func(part string) bool { return strings.Contains(o.Label, part) }) {
				g.couldBe = append(g.couldBe, o)
			}
		}
		if len(g.own) > 0 {
			present = append(present, g)
		} else if len(g.couldBe) == 0 {
			absent = append(absent, g)
		}
	}
	return present, absent
}

func objectFacts(groups []group) []fact {
	return lists.Map(groups, func(g group) fact { return fact{subject: g.class} })
}

// colorRules say when a mean sRGB colour plainly has a name, and when it plainly has not.
var colorRules = []struct {
	name      string
	is, isNot func(r, g, b int) bool
}{
	{"black", func(r, g, b int) bool { return max(r, g, b) < 55 && spread(r, g, b) < 15 }, func(r, g, b int) bool { return min(r, g, b) > 160 }},
	{"white", func(r, g, b int) bool { return min(r, g, b) > 185 && spread(r, g, b) < 25 }, func(r, g, b int) bool { return max(r, g, b) < 70 }},
	{"brown", func(r, g, b int) bool { return r < 170 && r > b+40 && g > b+10 && 5*g > 3*r && 6*g < 5*r }, func(r, _, b int) bool { return b > r+15 }},
	{"red", func(r, g, b int) bool { return r > 90 && r > 2*max(g, b) }, func(r, g, _ int) bool { return r <= g }},
	{"green", func(r, g, b int) bool { return g > max(r, b)+25 }, func(r, g, _ int) bool { return r > g+10 }},
	{"blue", func(r, g, b int) bool { return b > r+35 && b > g+15 }, func(r, _, b int) bool { return r > b+10 }},
}

func spread(r, g, b int) int { return max(r, g, b) - min(r, g, b) }

func colorFacts(present []group) (truths, lies []fact) {
	meets := func(o *scene.Object, rule func(r, g, b int) bool) bool {
		return o.RGB != nil && rule(int(o.RGB[0]), int(o.RGB[1]), int(o.RGB[2]))
	}
	for _, g := range present {
		for _, rule := range colorRules {
			switch f := (fact{subject: g.class, value: rule.name}); {
			case !g.plain:
			case slices.ContainsFunc(g.own, func(o *scene.Object) bool { return meets(o, rule.is) }):
				truths = append(truths, f)
			case !slices.ContainsFunc(g.couldBe, func(o *scene.Object) bool { return !meets(o, rule.isNot) }):
				lies = append(lies, f)
			}
		}
	}
	return truths, lies
}

const near, on, above, under = "near", "on", "above", "under"

// relationRules say when one box plainly stands so to another, and when it plainly does not. Lengths are metres.
var relationRules = []struct {
	name      string
	is, isNot func(a, b *scene.Object) bool
}{
	{near, func(a, b *scene.Object) bool { return gap(a, b, 3) < 0.3 }, func(a, b *scene.Object) bool { return gap(a, b, 2) > 2 }},
	{on, func(a, b *scene.Object) bool {
		return centered(a, b) && math.Abs(a.Min[2]-b.Max[2]) < 0.08 && area(a) < area(b)
	}, notOver},
	{above, over, notOver},
	{under, func(a, b *scene.Object) bool { return over(b, a) }, func(a, b *scene.Object) bool { return notOver(b, a) }},
}

// gap is the distance between two boxes along the first n axes.
func gap(a, b *scene.Object, n int) float64 {
	sum := 0.0
	for k := range n {
		d := max(0, a.Min[k]-b.Max[k], b.Min[k]-a.Max[k])
		sum += d * d
	}
	return math.Sqrt(sum)
}

func area(o *scene.Object) float64 { return (o.Max[0] - o.Min[0]) * (o.Max[1] - o.Min[1]) }

// centered reports whether the middle of a is within b, seen from above.
func centered(a, b *scene.Object) bool {
	x, y := (a.Min[0]+a.Max[0])/2, (a.Min[1]+a.Max[1])/2
	return b.Min[0] < x && x < b.Max[0] && b.Min[1] < y && y < b.Max[1]
}

func over(a, b *scene.Object) bool {
	return (centered(a, b) || centered(b, a)) && a.Min[2] > b.Max[2]+0.1
}

func notOver(a, b *scene.Object) bool { return gap(a, b, 2) > 0.5 || a.Max[2] < b.Min[2] }

func somePair(as, bs []*scene.Object, holds func(a, b *scene.Object) bool) bool {
	return lists.AnyPair(as, bs, func(a, b *scene.Object) bool { return a != b && holds(a, b) })
}

func relationFacts(present []group) (truths, lies []fact) {
	for _, a := range present {
		for _, b := range present {
			for _, rule := range relationRules {
				switch f := (fact{a.class, b.class, rule.name}); {
				case a.class == b.class:
				case somePair(a.own, b.own, rule.is):
					truths = append(truths, f)
				case !somePair(a.couldBe, b.couldBe, func(a, b *scene.Object) bool { return !rule.isNot(a, b) }):
					lies = append(lies, f)
				}
			}
		}
	}
	return truths, lies
}
