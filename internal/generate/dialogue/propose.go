package dialogue

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/relations"
)

// A proposer thinks of questions about one topic in one scene. Not all of them have a plain answer.
type proposer struct {
	*view
	rng   *rand.Rand
	words *vocabulary
	topic *path
	it    *thing
	// inverse keeps the topic as the anchor of any relation. After "Is there a lamp on it?", only an
	// "it" in the same place is sure to mean the same.
	inverse bool
	last    *question // the turn before, if this one follows on from it
}

// mostPairs is the most things, on either side, that are tried for a relation between two others.
const mostPairs = 8

func (p *proposer) propose(k kind) iter.Seq[*question] {
	return func(yield func(*question) bool) {
		var all []question
		switch k {
		case exist:
			all = p.existences()
		case queryObject:
			all = p.namings()
		case queryColor:
			if p.topic.color == "" {
				all = []question{{}}
			}
		case verifyColor:
			all = p.colors()
		case sameColor:
			for _, t := range p.landmarks(p.rng) {
				if other := p.shortPath(t); other.color == "" && t.color != "" {
					all = append(all, question{other: other})
				}
			}
		case queryRelation:
			all = p.choices()
		case verifyRelation:
			all = p.placements()
		case sameRelation:
			all = p.parallels()
		}
		for i := range all {
			q := &all[i]
			if q.kind, q.topic = k, p.topic; !yield(q) {
				return
			}
		}
	}
}

// identifying lists the relations by which a question may ask for a name.
func (v *view) identifying() []*relation {
	if v.scene.Picture != nil {
		return []*relation{on, above, under, inside, nextTo, front, behind, justLeft, justRight}
	}
	return []*relation{on, above, under, inside, nextTo, closest}
}

// namings asks for the name of what is beside the topic, at last with a class or two left aside.
func (p *proposer) namings() []question {
	all := lists.Map(p.identifying(), func(r *relation) question { return question{relation: r} })
	if p.scene.Picture != nil {
		return all
	}
	for _, t := range seeded.Shuffled(p.rng, p.with(landmark)) {
		if p.place(t, closest, p.it) != relations.Yes {
			continue
		}
		if except, ok := p.classes(p.contenders(t, closest, p.it), p.it, t.noun); ok && len(except) > 0 && len(except) < mostAside {
			all = append(all, question{relation: closest, except: except})
		}
	}
	return all
}

// existences asks after what is beside the topic, and after near misses of it.
func (p *proposer) existences() (all []question) {
	const most = 2
	found := 0
	for _, t := range seeded.Shuffled(p.rng, p.with(editable)) {
		for _, r := range placements {
			if found == most || p.framed(r) || p.place(t, r, p.it) != relations.Yes {
				continue
			}
			found++
			all = append(all, question{noun: t.noun, relation: r})
			near, likes := p.words.nouns(p.rng, t, p.scene), p.words.likes(t, p.scene)
			all = slices.Grow(all, len(near)+len(likes))
			for _, miss := range append(near, likes...) {
				all = append(all, question{noun: miss, relation: r})
			}
		}
	}
	return all
}

func (p *proposer) colors() []question {
	if p.it.color == "" || p.topic.color != "" {
		return nil
	}
	colors := slices.Concat([]string{p.it.color}, p.words.colors(p.rng, p.it.color))
	return lists.Map(colors, func(c string) question { return question{color: c} })
}

func (p *proposer) choices() (all []question) {
	things := p.landmarks(p.rng)
	for _, pair := range seeded.Shuffled(p.rng, contrasts) {
		for _, t := range things {
			for i, r := range pair {
				if p.place(p.it, r, t) == relations.Yes {
					all = append(all, question{other: p.shortPath(t), relation: r, alternative: pair[1-i]})
				}
			}
		}
	}
	return all
}

// placements verifies each true relation of the topic, and near misses of it.
func (p *proposer) placements() (all []question) {
	for _, t := range p.landmarks(p.rng) {
		subject, anchor := p.it, t
		if p.inverse {
			subject, anchor = t, p.it
		}
		asked := []*relation{nextTo} // of things that stand in no relation
		for _, r := range placements {
			if p.place(subject, r, anchor) == relations.Yes {
				asked = append([]*relation{r}, p.words.relations(p.rng, r)...)
				break
			}
		}
		for _, r := range asked {
			all = append(all, question{other: p.shortPath(t), relation: r, inverse: p.inverse})
		}
	}
	return all
}

// comparisons yields the questions whether the topic is closer to one thing than to another.
func (p *proposer) comparisons(yield func(*question) bool) {
	things, inverse := p.landmarks(p.rng), p.inverse || p.last != nil && p.rng.IntN(2) == 0
	things = things[:min(len(things), mostPairs)]
	for _, a := range things {
		for _, b := range things {
			if !p.nearer(p.it, a, b) && !p.nearer(p.it, b, a) {
				continue
			}
			q := question{kind: verifyRelation, topic: p.topic, relation: closer, other: p.shortPath(a), third: p.shortPath(b), inverse: inverse}
			if !yield(&q) {
				return
			}
		}
	}
}

// parallels asks whether the last turn's relation holds between two other things.
func (p *proposer) parallels() (all []question) {
	r := p.last.relation
	if r == nil || r.answer == "" || p.framed(r) {
		return nil
	}
	things := p.landmarks(p.rng)
	things = things[:min(len(things), mostPairs)]
	for _, a := range things {
		for _, b := range things {
			all = append(all, question{other: p.shortPath(a), third: p.shortPath(b), relation: r})
		}
	}
	return all
}
