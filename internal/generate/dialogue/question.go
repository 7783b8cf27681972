package dialogue

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A kind is one of the eight types of question.
type kind string

const (
	exist          kind = "exist"                   // is there a noun in the relation to the topic?
	queryObject    kind = "query_object"            // which object is in the relation to the topic?
	queryColor     kind = "query_attribute"         // what colour is the topic?
	queryRelation  kind = "query_relation"          // is the topic in the relation to other, or in the alternative?
	verifyColor    kind = "verify_attribute"        // has the topic the colour?
	verifyRelation kind = "verify_relation"         // is the topic in the relation to other?
	sameColor      kind = "verify_target_attribute" // has other the topic's colour?
	sameRelation   kind = "verify_target_relation"  // is other in the last turn's relation to third?
)

const (
	yes = "yes"
	no  = "no"
)

// answerType says what a question of the kind asks for.
func (k kind) answerType() string {
	switch k {
	case queryObject:
		return "object"
	case queryColor:
		return "attribute"
	case queryRelation:
		return "relation"
	}
	return "yes_no"
}

// A question is what a turn asks, apart from its wording and its scene. See [kind] for the fields' parts.
type question struct {
	kind                  kind
	topic, other, third   *path
	noun                  *noun
	color                 string
	relation, alternative *relation
	except                []*noun    // the classes that do not count as an answer
	seems                 likelihood // see [customs.rate]
	inverse               bool       // other is in the relation to the topic
}

// sought returns the path of the thing whose name the question asks for.
func (q *question) sought() *path {
	return &path{relation: q.relation, anchor: q.topic, except: q.except}
}

// A truth is what a scene says to a question.
type truth struct {
	answers []string // the first holds plainly
	objects []int
	facts   []scene.Fact
}

// answer returns the truth, or nil unless every path fits one thing and the answer is plain.
func (v *view) answer(q *question) *truth {
	r := &reading{view: v}
	if r.answers = slices.Clone(r.read(q)); r.answers == nil {
		return nil
	}
	return &r.truth
}

// glance returns the first answer of [view.answer], or "". It is far cheaper, since it takes no notes.
func (v *view) glance(q *question) string {
	r := reading{view: v, hasty: true}
	if answers := r.read(q); answers != nil {
		return answers[0]
	}
	return ""
}

// A reading gathers what one answer rests on.
type reading struct {
	*view
	truth
	hasty bool // only the first answer is wanted
}

func (r *reading) read(q *question) []string {
	var things [3]*thing
	for i, p := range [...]*path{q.topic, q.other, q.third} {
		if p == nil {
			continue
		}
		if things[i] = r.resolve(p); things[i] == nil || slices.Contains(things[:i], things[i]) {
			return nil
		}
	}
	return r.decide(q, things[0], things[1], things[2])
}

func (r *reading) decide(q *question, topic, other, third *thing) []string {
	switch q.kind {
	case exist:
		return r.exists(q, topic)
	case queryObject:
		if t := r.resolve(q.sought()); t != nil {
			return []string{t.Name}
		}
	case queryColor:
		return r.colors(topic)
	case verifyColor:
		r.noteColor(topic)
		return yesOrNo(grade(topic.color == q.color, r.lacks(topic, q.color)))
	case sameColor:
		r.noteColor(topic)
		r.noteColor(other)
		return yesOrNo(grade(topic.color != "" && topic.color == other.color,
			topic.color != "" && r.lacks(other, topic.color) && r.lacks(topic, other.color)))
	case queryRelation:
		if r.placed(topic, q.relation, other) == relations.Yes && r.place(topic, q.alternative, other) == relations.No {
			return []string{q.relation.answer}
		}
	case verifyRelation:
		if q.relation == closer {
			return yesOrNo(grade(r.nearer(topic, other, third), r.nearer(topic, third, other)))
		}
		if q.inverse {
			topic, other = other, topic
		}
		return yesOrNo(r.placed(topic, q.relation, other))
	case sameRelation:
		return yesOrNo(r.placed(other, q.relation, third))
	}
	return nil
}

var onlyYes, onlyNo = []string{yes}, []string{no}

func yesOrNo(v relations.Verdict) []string {
	switch v {
	case relations.Yes:
		return onlyYes
	case relations.No:
		return onlyNo
	}
	return nil
}

func (r *reading) exists(q *question, anchor *thing) []string {
	none := q.noun.Certain || r.scene.Picture != nil
	for _, t := range r.couldBe(q.noun) {
		verdict := r.place(t, q.relation, anchor)
		if t.Name == q.noun.Name && t.role >= landmark && verdict == relations.Yes {
			r.noteThing(t)
			return yesOrNo(r.placed(t, q.relation, anchor))
		}
		none = none && verdict == relations.No
	}
	return yesOrNo(grade(false, none))
}

// colors returns the thing's colour, then any other name for it that holds.
func (r *reading) colors(t *thing) []string {
	if t.color == "" {
		return nil
	}
	r.noteColor(t)
	found := []string{t.color}
	if r.hasty {
		return found
	}
	for _, c := range relations.ColorNames() {
		if c != t.color && r.colored(t, c).Holds() {
			found = append(found, c)
		}
	}
	return found
}

// resolve is [view.find], with a note of what the path rests on.
func (r *reading) resolve(p *path) *thing {
	t := r.find(p)
	if t == nil || r.hasty {
		return t
	}
	r.noteThing(t)
	if p.color != "" {
		r.noteColor(t)
	}
	if p.relation != nil {
		r.placed(t, p.relation, r.resolve(p.anchor))
	}
	return t
}

// placed is [judge.place], with a note of the relation, or else its opposite, if that plainly holds.
func (r *reading) placed(t *thing, rel *relation, anchor *thing) relations.Verdict {
	verdict := r.place(t, rel, anchor)
	if r.hasty {
		return verdict
	}
	if verdict == relations.Yes {
		r.note(r.evidence(t, rel, anchor)...)
	} else if opposite := opposites[rel]; opposite != nil && r.place(t, opposite, anchor) == relations.Yes {
		r.note(r.evidence(t, opposite, anchor)...)
	}
	return verdict
}

func (r *reading) noteThing(t *thing) {
	if !r.hasty {
		r.objects = lists.AddNew(r.objects, t.ID)
	}
}

func (r *reading) noteColor(t *thing) {
	if !r.hasty {
		r.note(scene.Fact{Subject: t.ID, Relation: "color", Anchors: []int{}, Value: t.color})
	}
}

func (r *reading) note(facts ...scene.Fact) {
	for _, f := range facts {
		if !slices.ContainsFunc(r.facts, func(g scene.Fact) bool {
			return g.Subject == f.Subject && g.Relation == f.Relation && slices.Equal(g.Anchors, f.Anchors)
		}) {
			r.facts = append(r.facts, f)
		}
	}
}
