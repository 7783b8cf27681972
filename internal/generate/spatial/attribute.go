package spatial

import (
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (a *asker) attribute(t *thing, name, value string) scene.Fact {
	f := a.fact(t, relations.Relation(name))
	f.Value = value
	return f
}

// describe asks for an attribute, if the value holds by a margin. Other values that hold answer too.
func (a *asker) describe(k Key, f scene.Fact, values []string, objects []int, more ...scene.Fact) {
	if !a.plain(f) {
		return
	}
	q := Question{Key: k, Scene: a.graph.Scene(), Answers: []string{f.Value}, Objects: objects, Facts: append(more, f)}
	for _, value := range values {
		if f.Value = value; value != q.Answers[0] && a.graph.Judge(f).Holds() {
			q.Answers = append(q.Answers, value)
		}
	}
	a.questions = append(a.questions, q)
}

func (a *asker) colors() {
	for _, members := range a.classes {
		for _, t := range members {
			c := a.graph.Attributes(t.ID).Color
			if !c.Sure {
				continue
			}
			f := a.attribute(t, color, c.Value)
			if len(members) == 1 {
				a.describe(key(colorOf, 0, t), f, colorNames, ids(t))
				continue
			}
			for _, anchor := range a.unique {
				for pole, r := range [...]relations.Relation{relations.Closest, relations.Farthest} {
					if a.graph.Test(t.ID, r, anchor.ID) == relations.Yes {
						a.describe(key(colorOfClosest, pole, t, anchor), f, colorNames, ids(t, anchor), a.fact(t, r, anchor))
					}
				}
			}
		}
	}
}

func (a *asker) shapes() {
	for _, t := range a.unique {
		if s := a.graph.Attributes(t.ID).Shape; s.Sure {
			a.describe(key(shapeOf, 0, t), a.attribute(t, shape, s.Value), nil, ids(t))
		}
	}
}

func (a *asker) sizes() {
	for _, t := range a.unique {
		if s := a.graph.Attributes(t.ID).Size; s.Sure && (s.Value == "large" || s.Value == "small") {
			a.describe(key(sizeOf, 0, t), a.attribute(t, size, s.Value), nil, ids(t))
		}
	}
}

func (a *asker) count(members []*thing) scene.Fact {
	return a.attribute(members[0], "count", strconv.Itoa(len(members)))
}

// plainCount reports whether the count of all the members of a class holds by a margin.
func (a *asker) plainCount(members []*thing) bool {
	plain, known := a.counted[members[0]]
	if !known {
		plain = a.plain(a.count(members))
		a.counted[members[0]] = plain
	}
	return plain
}

func (a *asker) counts() {
	for _, members := range a.classes {
		if a.easyToCount(members) {
			a.describe(key(howMany, 0, members[0]), a.count(members), nil, ids(members...))
		}
	}
}

var (
	// runs are things that one person counts by the section and another as a whole.
	runs = english.NewSet("window curtain shelf bookshelf cabinet counter divider rail radiator door mirror whiteboard")
	// sheets are things that are large by their area and small by their volume.
	sheets = english.NewSet("window curtain door mirror whiteboard blackboard board picture poster mat rug tv")
)

// easyToCount reports whether everyone would arrive at the same number.
func (a *asker) easyToCount(members []*thing) bool {
	const most = 12
	if runs[members[0].Head] {
		for i, t := range members {
			if slices.ContainsFunc(members[:i], func(u *thing) bool { return a.graph.Distance(t.ID, u.ID) < clearGap }) {
				return false
			}
		}
	}
	return len(members) <= most
}

// measurable reports whether a thing's box can be trusted. Balancing seeks out the rare room whose stove
// is larger than its refrigerator, and that is most often a room where one was half scanned.
func (a *asker) measurable(t *thing) bool {
	s := a.graph.Attributes(t.ID).Size
	return s.Value == "" || s.Sure
}

func (a *asker) comparisons() {
	whole := slices.DeleteFunc(slices.Clone(a.unique), func(t *thing) bool { return !a.measurable(t) })
	for _, more := range whole {
		for _, less := range whole {
			a.compare(taller, more, less, ids(byName(more, less)), a.fact(more, "taller", less))
			if sheets[more.Head] == sheets[less.Head] {
				a.compare(larger, more, less, ids(byName(more, less)), a.fact(more, "larger", less))
			}
		}
	}
	for _, more := range a.classes {
		for _, less := range a.classes {
			if len(more) > len(less) && a.easyToCount(more) && a.easyToCount(less) {
				a.compare(moreOf, more[0], less[0], ids(slices.Concat(more, less)...), a.count(more), a.count(less))
			}
		}
	}
}

// compare asks which of two has more of something, and which less, if the facts hold by a margin.
func (a *asker) compare(f *family, more, less *thing, objects []int, facts ...scene.Fact) {
	for _, fact := range facts {
		if !a.plain(fact) {
			return
		}
	}
	first, second := byName(more, less)
	a.add(key(f, 0, first, second), more.Name, objects, facts...)
	a.add(key(f, 1, first, second), less.Name, objects, facts...)
}

var colorNames = relations.ColorNames()
