package distractors

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// asksObject leaves out "What appliance is ...", where an option's class could give it away.
var asksObject = regexp.MustCompile(`(?i)\b(?:what|(?:what|which) (?:object|item|thing)s?)(?: (?:is|are|can be|does|sits|hangs|stands|lies|rests)\b|'s|\W*$)`)

// margins are the least distance, in metres, between a wrong object and any that the question names.
var margins = map[relations.Relation]float64{
	relations.On: 0.3, relations.Above: 0.5, relations.Under: 0.3, wording.Below: 0.5, relations.Inside: 0.3, wording.Touching: 0.5,
	relations.Near: 1, wording.At: 1, wording.Around: 1, relations.Closest: 1, relations.Between: 1,
	relations.Left: 1.5, relations.Right: 1.5, relations.Front: 1.5, relations.Behind: 1.5,
}

// object offers the classes of the room of which no instance, nor anything like one, could be the answer.
func object(p *record.Probe, g *relations.Graph) (Question, error) {
	lexicon, s := g.Lexicon(), g.Scene()
	relation := question.AskedRelation(english.Words(p.Question))
	if relation == "" || !asksObject.MatchString(p.Question) {
		return Question{}, ErrKind
	}
	q := Question{kind: "object", Right: rightObject(p, g), alike: lexicon.Related}
	if q.Right == "" {
		return q, ErrAnswer
	}
	var anchors []int
	for _, m := range lexicon.Find(p.Question) {
		if lexicon.Related(m.Class, q.Right) {
			return q, ErrGiveaway
		}
		if !lexicon.Shell(m.Class) {
			anchors = append(anchors, refer.IDs(lexicon, s, m.Class, refer.Possible)...)
		}
	}
	if margins[relation] == 0 || len(anchors) == 0 || !s.Exhaustive() || p.Context != "" {
		return q, ErrUnsure
	}
	at := place{g, relation, anchors, refer.IDs(lexicon, s, q.Right, refer.Possible), p.Facts}
	named := lexicon.Find(p.Question + "\n" + strings.Join(p.Answers, "\n"))
	for _, o := range s.Objects {
		name := lexicon.Name(o.Label)
		if !isOption(lexicon, name) || slices.Contains(q.wrong, name) ||
			slices.ContainsFunc(named, func(m scene.Mention) bool { return lexicon.Related(m.Class, name) }) {
			continue
		}
		if !slices.ContainsFunc(refer.IDs(lexicon, s, name, refer.Possible), at.possible) {
			q.wrong = append(q.wrong, name)
		}
	}
	return q, nil
}

func isOption(lexicon *scene.Lexicon, name string) bool {
	return lexicon.Nameable(name) && !lexicon.Shell(name)
}

// rightObject returns the first reference that names an object of the room. It is written as the wrong
// options are: the name of its label, without adjectives.
func rightObject(p *record.Probe, g *relations.Graph) string {
	lexicon, s := g.Lexicon(), g.Scene()
	for _, answer := range p.Answers {
		n, ok := question.Named(answer)
		for _, m := range lexicon.Find(answer) {
			if !ok || !strings.HasSuffix(strings.ToLower(answer[m.Start:m.End]), n.Noun) || !isOption(lexicon, m.Class) {
				continue
			}
			if len(refer.IDs(lexicon, s, m.Class, refer.Kind)) > 0 {
				return lexicon.Name(m.Class)
			}
		}
	}
	return ""
}

// A place is where a question says that its answer is.
type place struct {
	graph            *relations.Graph
	relation         relations.Relation
	anchors, answers []int
	facts            []scene.Fact
}

var (
	stacked = []relations.Relation{relations.On, relations.Supports, relations.Above, relations.Under, relations.Inside, relations.Contains}
	sides   = []relations.Relation{relations.Left, relations.Right, relations.Front, relations.Behind}
)

// possible reports whether the object could be in the place, whichever of the anchors is meant.
func (p place) possible(id int) bool {
	g := p.graph
	open := func(r relations.Relation, anchors ...int) bool { return g.Test(id, r, anchors...) > relations.No }
	for _, anchor := range p.anchors {
		d := g.Distance(id, anchor)
		switch {
		case !(d > margins[p.relation]),
			slices.ContainsFunc(stacked, func(r relations.Relation) bool { return open(r, anchor) }),
			slices.Contains(sides, p.relation) && open(p.relation, anchor),
			p.relation == relations.Between && slices.ContainsFunc(p.anchors, func(other int) bool { return open(relations.Between, anchor, other) }),
			p.relation == relations.Closest && !slices.ContainsFunc(p.answers, func(a int) bool { return g.Distance(a, anchor)+0.5 < d }):
			return true
		}
	}
	return slices.ContainsFunc(p.facts, func(f scene.Fact) bool { // a side as a viewer sees it
		return len(f.Anchors) == 2 && open(relations.Relation(f.Relation), f.Anchors...)
	})
}
