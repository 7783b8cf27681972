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

// attributes measures a thing once.
func (a *asker) attributes(t *thing) relations.Attributes {
	looks, known := a.looks[t]
	if !known {
		looks = a.graph.Attributes(t.ID)
		a.looks[t] = looks
	}
	return looks
}

// describe asks for an attribute, if the value holds by a margin.
func (a *asker) describe(k Key, f scene.Fact, objects []int) {
	if a.plain(f) {
		a.add(k, f.Value, objects, f)
	}
}

// colorsOf returns the colour that a thing has by a margin and then the others that hold, or else nothing.
func (a *asker) colorsOf(t *thing) []string {
	c := a.attributes(t).Color
	if !c.Sure || !a.plain(a.attribute(t, color, c.Value)) {
		return nil
	}
	values := []string{c.Value}
	for _, value := range colorNames {
		if value != c.Value && a.graph.Judge(a.attribute(t, color, value)).Holds() {
			values = append(values, value)
		}
	}
	return values
}

func (a *asker) colors() {
	for _, members := range a.classes {
		for _, t := range members {
			values := a.colorsOf(t)
			if values == nil {
				continue
			}
			f := a.attribute(t, color, values[0])
			if len(members) == 1 {
				a.sheet.question(&Question{Key: key(colorOf, 0, t), Answers: values, Objects: ids(t), Facts: []scene.Fact{f}})
				continue
			}
			for _, anchor := range a.unique {
				for pole, r := range [...]relations.Relation{relations.Closest, relations.Farthest} {
					if a.graph.Test(t.ID, r, anchor.ID) == relations.Yes {
						a.sheet.question(&Question{
							Key: key(colorOfClosest, pole, t, anchor), Answers: values, Objects: ids(t, anchor),
							Facts: []scene.Fact{a.fact(t, r, anchor), f},
						})
					}
				}
			}
		}
	}
}

func (a *asker) shapes() {
	for _, t := range a.unique {
		if s := a.attributes(t).Shape; s.Sure {
			a.describe(key(shapeOf, 0, t), a.attribute(t, shape, s.Value), ids(t))
		}
	}
}

func (a *asker) sizes() {
	for _, t := range a.unique {
		if s := a.attributes(t).Size; s.Sure && a.measurable(t) {
			a.describe(key(sizeOf, 0, t), a.attribute(t, size, s.Value), ids(t))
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
		if a.easyToCount(members) && a.plainCount(members) {
			f := a.count(members)
			a.add(key(howMany, 0, members[0]), f.Value, ids(members...), f)
		}
	}
}

var (
	// runs are things that one person counts by the section and another as a whole.
	runs = english.NewSet("window curtain shelf bookshelf cabinet counter divider rail radiator door mirror whiteboard mat rug")
	// uneven are things that one person measures to the top and another to the surface, as with a headboard.
	uneven = english.NewSet("bed")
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
	s := a.attributes(t).Size
	return s.Value == "" || s.Sure && (s.Value != "small" || !t.scrap())
}

// scrap reports whether a small thing has the proportions of a piece of one, such as a strip of a window.
func (t *thing) scrap() bool {
	const least, oblong = 0.3, 2 // metres; times
	short, long := min(t.Plan().Length, t.Height()), max(t.Plan().Length, t.Height())
	return short < least || long > oblong*short
}

func (a *asker) comparisons() {
	whole := slices.DeleteFunc(slices.Clone(a.unique), func(t *thing) bool { return !a.measurable(t) })
	for _, more := range whole {
		for _, less := range whole {
			if f := a.fact(more, "taller", less); !uneven[more.Head] && !uneven[less.Head] && a.plain(f) {
				a.compare(taller, more, less, ids(byName(more, less)), f)
			}
			if f := a.fact(more, "larger", less); sheets[more.Head] == sheets[less.Head] && a.plain(f) {
				a.compare(larger, more, less, ids(byName(more, less)), f)
			}
		}
	}
	countable := slices.DeleteFunc(slices.Clone(a.classes), func(members []*thing) bool { return !a.easyToCount(members) || !a.plainCount(members) })
	for _, more := range countable {
		for _, less := range countable {
			if len(more) > len(less) {
				a.compare(moreOf, more[0], less[0], ids(slices.Concat(more, less)...), a.count(more), a.count(less))
			}
		}
	}
}

// compare asks which of two has more of something, and which less.
func (a *asker) compare(f *family, more, less *thing, objects []int, facts ...scene.Fact) {
	first, second := byName(more, less)
	a.add(key(f, 0, first, second), more.Name, objects, facts...)
	a.add(key(f, 1, first, second), less.Name, objects, facts...)
}

var colorNames = relations.ColorNames()
