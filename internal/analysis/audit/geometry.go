package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// How far a label may be from the boxes.
const (
	sizeSlack     = 1    // centimetres, to which sizes are rounded
	distanceSlack = 0.15 // metres; distances are rounded to a tenth, and were taken between sampled points
)

// backFrom is the least turn, in degrees, towards what is at one's back, where the other options are left and right.
const backFrom = 135

// mostReadings is the most ways to read a question's names that are tried.
const mostReadings = 10_000

// A reading is what the boxes say, once each name in a question is taken for one object.
type reading struct {
	miss     float64 // how far the label is from agreeing; 0 if it does
	evidence string
}

// geometry holds a label against the boxes. It is contradicted if no reading of its names bears it out, and
// doubtful if one does but a name fits several objects.
func (c *checker) geometry(s *scene.Scene, p *record.Probe, topic question.Property, names []string) Finding {
	read := c.reader(s, p, topic)
	if read == nil || s.Picture != nil {
		return notCheckable
	}
	var ambiguous []string
	meant, oriented := [][]*scene.Object{nil}, true
	for _, name := range names {
		fits := c.named(s, name)
		if len(fits) == 0 {
			return found(check.NotCheckable, "no %s is annotated", name)
		}
		if len(fits) > 1 {
			ambiguous = append(ambiguous, fmt.Sprintf("%q fits %s", "the "+name, list(fits)))
		}
		if len(meant)*len(fits) > mostReadings || slices.ContainsFunc(fits, placeless) {
			return notCheckable
		}
		oriented = oriented && !slices.ContainsFunc(fits, func(o *scene.Object) bool { return o.Oriented == nil })
		meant = extend(meant, fits)
	}
	if len(meant) == 0 {
		return notCheckable
	}
	best := slices.MinFunc(lists.Map(meant, read), func(a, b reading) int { return cmp.Compare(a.miss, b.miss) })
	evidence := strings.Join(append(ambiguous, best.evidence), "; ")
	switch {
	case best.miss > 0 && oriented && !s.Incomplete:
		return found(check.Contradicted, "%s", evidence)
	case len(ambiguous) > 0:
		return Finding{doubtful, evidence, ambiguousMatch}
	case best.miss == 0:
		return found(check.Supported, "%s", evidence)
	case !oriented:
		return found(check.NotCheckable, "%s, but by axis-aligned boxes, which overstate a turned object", evidence)
	}
	return found(check.NotCheckable, "%s, but the scene lists only some objects", evidence)
}

func placeless(o *scene.Object) bool { return o.Min == o.Max }

// extend returns each list with each of the objects that it lacks added.
func extend(all [][]*scene.Object, objects []*scene.Object) (longer [][]*scene.Object) {
	for _, some := range all {
		for _, o := range objects {
			if !slices.Contains(some, o) {
				longer = append(longer, append(slices.Clip(some), o))
			}
		}
	}
	return longer
}

// named returns the objects that a name may mean: those with that very label first, then its synonyms and kinds.
func (c *checker) named(s *scene.Scene, name string) []*scene.Object {
	fits := refer.Objects(c.lexicon, s, name, refer.Kind)
	own := labelled(fits, name)
	return append(own, slices.DeleteFunc(fits, func(o *scene.Object) bool { return slices.Contains(own, o) })...)
}

func labelled(objects []*scene.Object, label string) []*scene.Object {
	return lists.Filter(objects, func(o *scene.Object) bool { return strings.EqualFold(o.Label, label) })
}

// reader returns the function that reads the answer from the objects that a question names, or nil if there can be none.
func (c *checker) reader(s *scene.Scene, p *record.Probe, topic question.Property) func([]*scene.Object) reading {
	numbers := p.Numbers()
	miss := func(x, slack float64) float64 {
		return slices.Min(lists.Map(numbers, func(label float64) float64 { return max(0, math.Abs(x-label)-slack) }))
	}
	switch {
	case topic == question.Size && len(numbers) > 0:
		return func(o []*scene.Object) reading {
			size := 100 * o[0].LongestSide()
			return reading{miss(size, sizeSlack), fmt.Sprintf("the longest side of %s is %.0f cm", list(o), size)}
		}
	case topic == question.Distance && len(numbers) > 0:
		return func(o []*scene.Object) reading {
			gap := o[0].Gap(o[1])
			return reading{miss(gap, distanceSlack), fmt.Sprintf("%s is %.2f m from %s", list(o[:1]), gap, list(o[1:]))}
		}
	case topic == question.Direction && len(p.Choices) > 0:
		return func(o []*scene.Object) reading { return direction(p, o[0], o[1], o[2]) }
	case topic == question.Nearest && len(p.Choices) > 0:
		return c.nearest(s, p)
	}
	return nil
}

func isAnswer(p *record.Probe, option string) bool {
	return slices.ContainsFunc(p.Answers, func(answer string) bool { return strings.EqualFold(answer, option) })
}

// direction names a bearing in the terms of the question's options. One stands at the middle of a box, and faces another's.
func direction(p *record.Probe, stand, face, asked *scene.Object) reading {
	middle := func(o *scene.Object) [2]float64 { return o.Solid().Center.Vec2() }
	bearing := relations.Facing(middle(stand), middle(face)).Bearing(middle(asked))
	side, turn := "left", math.Abs(bearing)
	if bearing < 0 {
		side = "right"
	}
	answer := side
	switch {
	case len(p.Choices) == 3 && turn >= backFrom:
		answer = "back"
	case len(p.Choices) == 4 && turn < 90:
		answer = "front-" + side
	case len(p.Choices) == 4:
		answer = "back-" + side
	}
	return reading{lo.Ternary(isAnswer(p, answer), 0, 1.0), fmt.Sprintf("%s is %.0f° to the %s, so %s", list([]*scene.Object{asked}), turn, side, answer)}
}

// nearest measures to every object of each option. An object that bears one option as its label counts for no other.
func (c *checker) nearest(s *scene.Scene, p *record.Probe) func([]*scene.Object) reading {
	options := lists.Map(p.Choices, func(option string) []*scene.Object {
		return slices.DeleteFunc(c.named(s, option), func(o *scene.Object) bool {
			return placeless(o) || slices.ContainsFunc(p.Choices, func(other string) bool { return other != option && strings.EqualFold(o.Label, other) })
		})
	})
	if slices.ContainsFunc(options, func(objects []*scene.Object) bool { return len(objects) == 0 }) {
		return nil
	}
	type measured struct {
		option string
		gap    float64
	}
	return func(from []*scene.Object) reading {
		gaps := make([]measured, len(options))
		for i, objects := range options {
			gaps[i] = measured{p.Choices[i], math.Inf(1)}
			for _, o := range objects {
				if o != from[0] {
					gaps[i].gap = min(gaps[i].gap, from[0].Gap(o))
				}
			}
		}
		slices.SortStableFunc(gaps, func(a, b measured) int { return cmp.Compare(a.gap, b.gap) })
		agrees := slices.ContainsFunc(gaps, func(m measured) bool { return m.gap == gaps[0].gap && isAnswer(p, m.option) })
		parts := lists.Map(gaps, func(m measured) string { return fmt.Sprintf("%s %.2f m", m.option, m.gap) })
		return reading{lo.Ternary(agrees, 0, 1.0), fmt.Sprintf("from %s: %s", list(from), strings.Join(parts, ", "))}
	}
}

// listedCount holds a label against a scene that keeps to some classes. Of any other class, it shows only
// that there are at least as many as it lists.
func (c *checker) listedCount(s *scene.Scene, noun string, answers []string) Finding {
	fits := c.named(s, noun)
	own := labelled(fits, noun)
	if len(own) == 0 {
		own = fits
	}
	verdict, covered := check.Contradicted, s.Covers(c.lexicon, noun)
	for _, answer := range answers {
		switch n, ok := numberIn(answer); {
		case ok && covered && n == len(own):
			return found(check.Supported, "%d annotated: %s", n, cmp.Or(list(own), "none"))
		case !ok || len(own) <= n && (!covered || n <= len(c.index.Could(s, c.lexicon.Class(noun)))):
			verdict = check.NotCheckable
		}
	}
	return found(verdict, "%d annotated: %s", len(own), cmp.Or(list(own), "none"))
}
