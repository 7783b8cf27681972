package distractors

import (
	"cmp"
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
	relation := question.AskedRelation(english.Words(p.Question))
	if relation == "" || !asksObject.MatchString(p.Question) {
		return Question{}, ErrKind
	}
	return placed(p, rightObject(p.Answers, g), place{graph: g, relation: relation})
}

var (
	asksPlace = regexp.MustCompile(`(?i)^\W*where (?:is|are)\b`)
	// beside splits "to the left of the bed". Its relations make sense with any class, as "on" and "under" do not.
	beside = regexp.MustCompile(`^(?:(next to|beside|near|by|close to)|(?:(?:to|on) )?(?:the )?(left|right)(?: side)? of|in (front) of|(behind)) (.+)$`)
)

// whereabouts reads "Where is the lamp?" with an answer such as "next to the bed". Every option has the
// answer's relation, and the wrong ones have other classes.
func whereabouts(p *record.Probe, g *relations.Graph) (Question, error) {
	for _, answer := range p.Answers {
		m := beside.FindStringSubmatch(strings.Join(english.Words(answer), " "))
		if m == nil || len(g.Lexicon().Find(m[5])) != 1 {
			continue
		}
		relation := cmp.Or(wording.Cue(m[2]+m[3]+m[4]), relations.Near)
		if right := rightObject(m[5:], g); right != "" {
			q, err := placed(p, right, place{graph: g, relation: relation, inverse: true})
			q.kind, q.lead = placeKind, leads[relation]+" the "
			return q, err
		}
	}
	return Question{}, ErrPlace
}

var leads = map[relations.Relation]string{
	relations.Near: "next to", relations.Left: "to the left of", relations.Right: "to the right of",
	relations.Front: "in front of", relations.Behind: "behind",
}

// anchorsOf returns the objects that the place may be taken from. In a plain question that is the first class
// named, and later ones only describe it, as in "What is on the desk by the window?".
func anchorsOf(asked string, at place) (anchors []int) {
	lexicon, words := at.graph.Lexicon(), english.Words(asked)
	plain := !strings.ContainsAny(strings.TrimRight(asked, ".? "), ",.;'") &&
		!slices.ContainsFunc(words, func(w string) bool { return w == "and" || w == "between" || w == "if" || w == "when" })
	mentions := lexicon.Find(asked)
	for i, m := range mentions {
		if lexicon.Shell(m.Class) {
			plain = false
			continue
		}
		anchors = append(anchors, refer.IDs(lexicon, at.graph.Scene(), m.Class, refer.Possible)...)
		compound := i+1 < len(mentions) && strings.TrimSpace(asked[m.End:mentions[i+1].Start]) == ""
		if plain = plain && len(anchors) > 0; plain && !compound {
			break
		}
	}
	return anchors
}

// placed offers the classes of the room that cannot be at the place.
func placed(p *record.Probe, right string, at place) (Question, error) {
	lexicon, s := at.graph.Lexicon(), at.graph.Scene()
	q := Question{kind: objectKind, instances: map[string]int{}, Right: right, alike: lexicon.Related}
	if q.Right == "" {
		return q, ErrAnswer
	}
	if slices.ContainsFunc(lexicon.Find(p.Question), func(m scene.Mention) bool { return lexicon.Related(m.Class, right) }) {
		return q, ErrGiveaway
	}
	at.anchors, at.answers, at.facts = anchorsOf(p.Question, at), refer.IDs(lexicon, s, right, refer.Possible), p.Facts
	if margins[at.relation] == 0 || len(at.anchors) == 0 || !s.Exhaustive() || p.Context != "" {
		return q, ErrUnsure
	}
	named := lexicon.Find(p.Question + "\n" + strings.Join(p.Answers, "\n"))
	for _, o := range s.Objects {
		name := lexicon.Name(o.Label)
		q.instances[name]++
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
func rightObject(answers []string, g *relations.Graph) string {
	lexicon, s := g.Lexicon(), g.Scene()
	for _, answer := range answers {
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
	inverse          bool // the anchor stands in the relation to the answer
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
			!p.inverse && slices.Contains(sides, p.relation) && open(p.relation, anchor),
			p.inverse && g.Test(anchor, p.relation, id) > relations.No,
			p.relation == relations.Between && slices.ContainsFunc(p.anchors, func(other int) bool { return open(relations.Between, anchor, other) }),
			p.relation == relations.Closest && !slices.ContainsFunc(p.answers, func(a int) bool { return g.Distance(a, anchor)+0.5 < d }):
			return true
		}
	}
	return slices.ContainsFunc(p.facts, func(f scene.Fact) bool { // a side as a viewer sees it
		return len(f.Anchors) == 2 && open(relations.Relation(f.Relation), f.Anchors...)
	})
}
