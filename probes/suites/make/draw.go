package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The most pairs of one quota that a room is in, and the most existence pairs about one class.
const (
	mostPerRoom  = 16
	mostPerClass = 20
)

// mostLean bounds the sum of [stock.lean] over a quota.
const mostLean = 2

// A drawing remembers what has been asked.
type drawing struct {
	*stock
	facts, classes map[string]int
	prompts        map[string]bool
}

// draw fills the plan. The quick suite is the start of each quota, where the rooms are most spread.
func (s *stock) draw() (core, quick []record.Probe, err error) {
	d := drawing{s, map[string]int{}, map[string]int{}, map[string]bool{}}
	var all, first []group
	// The sets that need a certain wording or value choose first.
	for _, choosy := range []bool{true, false} {
		for _, q := range plan {
			if choosy != slices.Contains([]string{"opposites", "choices", "rephrasings"}, q.set) {
				continue
			}
			pairs := d.fill(q)
			log.Printf("%s %v: %d pairs of %d", q.set, q.forms, len(pairs), q.core)
			if len(pairs) < q.quick {
				return nil, nil, fmt.Errorf("the scenes give too few pairs of %v", q.forms)
			}
			all, first = append(all, slices.Concat(pairs...)...), append(first, slices.Concat(pairs[:q.quick]...)...)
		}
	}
	return arrange(all), arrange(first), nil
}

// fill takes pairs in rounds, each of which lets a room be in one more. When no pair of two new facts is left,
// the rounds begin again for those in which one fact has been asked once.
func (d *drawing) fill(q quota) (taken [][]group) {
	offered := lists.Filter(d.pairs, func(p pair) bool { return slices.Contains(q.forms, p.form()) })
	slices.SortStableFunc(offered, func(a, b pair) int { return cmp.Compare(a.lot, b.lot) })
	load, lean := map[string]int{}, 0
	for round := range 2 * mostPerRoom {
		most, reused := 1+round%mostPerRoom, round/mostPerRoom
		for _, p := range offered {
			a, b := p.sides[0][0].RoomID(), p.sides[1][0].RoomID()
			if len(taken) == q.core || load[a] >= most || load[b] >= most || !d.isNew(p, reused) {
				continue
			}
			own := d.lean(p)
			if max(lean+own, -lean-own) > mostLean {
				continue
			}
			// Taking turns leaves neither the role nor the order with a hint of the answer.
			groups := q.ask(ordered(p, len(taken)%2 == 0))
			if groups == nil {
				continue
			}
			if q.set == repeatedSet && len(taken)%(2*repeatEvery) < 2 {
				groups[0] = append(groups[0], groups[0][0])
			}
			d.note(p, groups)
			lean += own
			taken, load[a], load[b] = append(taken, lists.Map(groups, q.publish)), load[a]+1, load[b]+1
		}
	}
	return taken
}

// lean is 1 where the greater number, or the "yes", is in the scan that covers more ground, and -1 where it is in the
// other. Larger rooms hold more things and farther apart, which a model could use without finding any of them.
func (s *stock) lean(p pair) int {
	if slices.Contains([]string{side, closer, standpoint}, p.form()) {
		return 0
	}
	p = ordered(p, true)
	return cmp.Compare(s.ground(p.sides[1][0].SceneID), s.ground(p.sides[0][0].SceneID))
}

// ground is the area of the rectangle around a scan's objects.
func (s *stock) ground(scan string) float64 {
	objects, area := s.scenes.Scene(scan).Objects, 1.0
	for axis := range 2 {
		area *= slices.Max(lists.Map(objects, func(o scene.Object) float64 { return o.Max[axis] })) -
			slices.Min(lists.Map(objects, func(o scene.Object) float64 { return o.Min[axis] }))
	}
	return area
}

// isNew reports whether a pair's facts have been asked at most so many times in all, and its words never.
// Existence has too few wordings for the latter.
func (d *drawing) isNew(p pair, reused int) bool {
	form, first := p.form(), &p.sides[0][0]
	if d.facts[d.fact(form, first)]+d.facts[d.fact(form, &p.sides[1][0])] > reused {
		return false
	}
	if form == exist {
		return d.classes[first.Tags[record.ClassTag]] < mostPerClass
	}
	return !slices.ContainsFunc(p.sides[0], func(q record.Probe) bool { return d.prompts[q.Prompt()] || d.prompts[inverse.Replace(q.Prompt())] })
}

func (d *drawing) note(p pair, groups []group) {
	d.facts[d.fact(p.form(), &p.sides[0][0])]++
	d.facts[d.fact(p.form(), &p.sides[1][0])]++
	d.classes[p.sides[0][0].Tags[record.ClassTag]]++
	for _, q := range slices.Concat(p.sides[0], groups[0]) {
		d.prompts[q.Prompt()] = true
	}
}

// keptTags are those that scoring reads or that a reader would break results down by.
var keptTags = []string{record.TypeTag, record.FormTag, record.PairTag, record.ClassTag, record.TurnedTag, record.OrdersTag, record.RewordedTag}

// publish keeps of a group what is asked where and what is right, and none of the geometry. An id is a digest of
// what a model is shown, in digits, which every evaluation loop takes.
func (q quota) publish(g group) (published group) {
	for i, from := range g {
		p := record.Probe{
			Kind: from.Kind, Role: record.Variant, SceneID: from.SceneID, Context: from.Context, Question: from.Question,
			Choices: from.Choices, Order: from.Order, Answers: from.Answers, Form: from.Form, Unit: from.Unit,
			Tags: lo.Assign(lo.PickByKeys(from.Tags, keptTags), map[string]string{record.SetTag: q.set, record.AbilityTag: q.ability}),
		}
		switch {
		case i == 0:
			p.Role = record.Original
		case p.SceneID == g[0].SceneID && p.Prompt() == g[0].Prompt():
			p.Role = record.Repeat
		}
		p.ID = fmt.Sprint(1e12 + seeded.Rand(0, "suite id", q.set, p.SceneID, p.Prompt(), fmt.Sprint(p.Role == record.Repeat)).Int64N(9e12))
		published = append(published, p)
		published[i].Group = published[0].ID
	}
	return published
}

// arrange puts the sets in the order of the plan, and each one's groups in that of their ids, which is a random one.
func arrange(groups []group) []record.Probe {
	place := func(g group) int {
		return slices.IndexFunc(plan, func(q quota) bool { return q.set == g[0].Tags[record.SetTag] })
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Or(place(a)-place(b), cmp.Compare(a[0].ID, b[0].ID)) })
	return slices.Concat(groups...)
}

// withTag returns a copy of the tags with one set, or without it for an empty value.
func withTag(tags map[string]string, key, value string) map[string]string {
	tags = maps.Clone(tags)
	if tags[key] = value; value == "" {
		delete(tags, key)
	}
	return tags
}
