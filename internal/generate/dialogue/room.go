package dialogue

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits in a room, in metres.
const (
	clearGap = 0.3 // the least gap between two things of which one is plainly not on, in, above or under the other
	farGap   = 2.0 // the least gap between two things that are plainly far apart
	nearGap  = 1.0 // up to this gap, two things are plainly not far apart; beyond it, plainly not next to each other
	nearerBy = 0.7 // the least by which one of two named things is plainly the closer
	lead     = 0.2 // the least by which the closest thing beats every other
)

// A roomJudge reads a scan's geometry.
type roomJudge struct {
	*layout
	scene *scene.Scene
}

// A layout grades where things are, and remembers its verdicts.
type layout struct {
	graph      *relations.Graph
	partitions []*scene.Object // see [layout.walls]
	placed     [][]placing     // by subject and anchor; a row is made when first needed
}

// A placing holds the verdict on each of a room's relations, plus one; 0 is not known yet.
type placing [len(roomRelations)]int8

var roomRelations = [...]*relation{on, above, under, inside, nextTo, farFrom, left, right, front, behind, closest}

// newRoomJudge borrows the measurements of source, which may be nil, if nothing has moved since.
func newRoomJudge(s *scene.Scene, lexicon *scene.Lexicon, source *view) *roomJudge {
	unmoved := func(a, b scene.Object) bool { return a.ID == b.ID && a.Box == b.Box && a.Label == b.Label }
	if source != nil && slices.EqualFunc(s.Objects, source.scene.Objects, unmoved) {
		if j, ok := source.judge.(*roomJudge); ok {
			return &roomJudge{j.layout, s}
		}
	}
	return &roomJudge{&layout{graph: relations.New(s, relations.Options{Lexicon: lexicon}), placed: make([][]placing, len(s.Objects))}, s}
}

func (j *roomJudge) role(t *thing) role {
	switch {
	case t.Shell:
		return backdrop
	case !t.CanName(t.Object), t.Person():
		return bystander
	case t.Fixed, !t.Certain:
		return landmark
	case j.graph.Lexicon().Skipped(t.Label):
		return paintable
	}
	return editable
}

// light sets the graph that judges t's colours. They depend only on it and the walls, so a recoloured
// room need not be measured again.
func (j *roomJudge) light(t *thing) {
	if t.lit != nil {
		return
	}
	if t.lit, t.litID = j.graph, t.ID; j.graph.Scene() != j.scene {
		lexicon, bare := j.graph.Lexicon(), *j.scene
		bare.Objects = append(make([]scene.Object, 0, 1+len(j.walls())), *t.Object)
		for _, wall := range j.walls() {
			if wall.ID != t.ID {
				bare.Objects = append(bare.Objects, *wall)
			}
		}
		t.lit = relations.New(&bare, relations.Options{Lexicon: lexicon})
	}
}

func (j *roomJudge) color(t *thing) string {
	if strings.HasPrefix(t.Name, "white") || strings.HasPrefix(t.Name, "black") { // nobody says "the white whiteboard"
		return ""
	}
	j.light(t)
	if c := t.lit.Attributes(t.litID).Color; c.Sure {
		return c.Value
	}
	return ""
}

func (j *roomJudge) colored(t *thing, color string) relations.Verdict {
	for _, known := range t.tints {
		if known.color == color {
			return known.verdict
		}
	}
	j.light(t)
	verdict := t.lit.Judge(scene.Fact{Subject: t.litID, Relation: "color", Value: color})
	t.tints = append(t.tints, tint{color, verdict})
	return verdict
}

func (j *roomJudge) place(t *thing, r *relation, anchor *thing) relations.Verdict {
	if t == anchor {
		return relations.No
	}
	if (!r.loose || r == nextTo) && t.Min != t.Max && boxGap(t, anchor) > farGap { // spares measuring the scene
		return relations.No
	}
	if j.placed[t.at] == nil {
		j.placed[t.at] = make([]placing, len(j.placed))
	}
	known := &j.placed[t.at][anchor.at][slices.Index(roomRelations[:], r)]
	if *known == 0 {
		verdict := j.measure(t, r, anchor)
		if verdict == relations.Yes && j.doubtful(t, r, anchor) {
			verdict = relations.BarelyYes
		}
		*known = int8(verdict) + 1
	}
	return relations.Verdict(*known - 1)
}

// measure is place, worked out from the geometry.
func (j *roomJudge) measure(t *thing, r *relation, anchor *thing) relations.Verdict {
	gap := j.graph.Distance(t.ID, anchor.ID)
	switch r {
	case farFrom:
		return grade(gap >= farGap, gap <= nearGap)
	case closest:
		return grade(gap <= nearGap, false)
	case left, right, front, behind:
		if !j.faces(anchor, r) {
			return relations.Unknown
		}
		verdict := j.graph.Test(t.ID, r.rule, anchor.ID)
		if verdict == relations.No && !j.graph.Test(t.ID, opposites[r].rule, anchor.ID).Holds() {
			return relations.BarelyNo // it may be far off on that side
		}
		return verdict
	}
	verdict := j.graph.Test(t.ID, r.rule, anchor.ID)
	switch {
	case verdict == relations.No && (gap < clearGap || r == nextTo && gap <= nearGap) && !j.excluded(t, r, anchor):
		return relations.BarelyNo
	case r == nextTo && gap > nearGap:
		return relations.No
	case verdict == relations.Yes && j.betterPut(t, r, anchor):
		return relations.BarelyYes
	}
	return verdict
}

// boxGap is the wider of the gaps between two boxes along x and y.
func boxGap(a, b *thing) float64 {
	return max(a.Min[0]-b.Max[0], b.Min[0]-a.Max[0], a.Min[1]-b.Max[1], b.Min[1]-a.Max[1])
}

// excluded reports whether t is plainly over the anchor where r says under, or the other way round.
func (j *roomJudge) excluded(t *thing, r *relation, anchor *thing) bool {
	switch r {
	case on, above:
		return j.graph.Test(t.ID, relations.Under, anchor.ID) == relations.Yes
	case under:
		return max(j.graph.Test(t.ID, relations.On, anchor.ID), j.graph.Test(t.ID, relations.Above, anchor.ID)) == relations.Yes
	}
	return false
}

// betterPut reports whether people would use another word: a lamp on a desk is neither next to nor above it.
func (j *roomJudge) betterPut(t *thing, r *relation, anchor *thing) bool {
	var better []relations.Relation
	switch r {
	case nextTo:
		better = []relations.Relation{relations.On, relations.Supports, relations.Above, relations.Under, relations.Inside, relations.Contains}
	case above:
		better = []relations.Relation{relations.On}
	case under:
		better = []relations.Relation{relations.Supports}
	}
	return slices.ContainsFunc(better, func(other relations.Relation) bool { return j.graph.Test(t.ID, other, anchor.ID).Holds() })
}

func (j *roomJudge) contends(other, t *thing, r *relation, anchor *thing) bool {
	if r == closest {
		return j.graph.Distance(other.ID, anchor.ID) < j.graph.Distance(t.ID, anchor.ID)+lead
	}
	verdict := j.place(other, r, anchor)
	return verdict.Holds() || verdict == relations.Unknown
}

// nearer asks for a margin both between surfaces and between centres, since people measure either way.
func (j *roomJudge) nearer(t, a, b *thing) bool {
	return t.Center().Sub(a.Center()).Len()+nearerBy <= t.Center().Sub(b.Center()).Len() &&
		j.graph.Distance(t.ID, a.ID)+nearerBy <= j.graph.Distance(t.ID, b.ID)
}

func (j *roomJudge) evidence(t *thing, r *relation, anchor *thing) []scene.Fact {
	rule := r.rule
	if r == closest && j.graph.Test(t.ID, relations.Near, anchor.ID) == relations.Yes {
		rule = relations.Near
	}
	if rule == "" {
		return nil
	}
	return []scene.Fact{{Subject: t.ID, Relation: string(rule), Anchors: []int{anchor.ID}}}
}

// grade turns two plain tests into a verdict. What passes neither is borderline.
func grade(yes, no bool) relations.Verdict {
	switch {
	case yes:
		return relations.Yes
	case no:
		return relations.No
	}
	return relations.BarelyNo
}
