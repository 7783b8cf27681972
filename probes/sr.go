package probes

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
)

// The reasons why a question gives no SR probe, besides those of the parser.
var (
	errNotSpatial = errors.New("does not ask for an object by its place")
	errNoAnswer   = errors.New(`"where" question without an answer`)
	errNoAnchor   = errors.New("the answer is not a place beside a named object")
	errNotObject  = errors.New("the answer is not an object")
	errGiveaway   = errors.New("the question would give its answer away")
	errDuplicate  = errors.New("the same question is already asked of this scene")
)

// spatialQuestion is a question whose answer is an object, with the probe that it was made from.
type spatialQuestion struct {
	question.Question
	source  record.Probe
	answers []string
}

// SR builds ScanQA-SR: spatial questions whose answer is an object. "What is left of the bed?" is
// one already; "Where is the lamp?" with the answer "left of bed" becomes "What is to the left of
// the bed?" with the answer "lamp".
//
// A source gives at most one probe. Sources that give the same question in one scene share the
// first one's probe, which lists the answers of them all.
func SR(questions []record.Probe) Set {
	var set Set
	for _, q := range set.merge(set.spatial(questions)) {
		set.Probes = append(set.Probes, q.probe(record.SR, record.Original))
	}
	return set
}

// spatial converts the questions that it can, and counts the rest as skipped.
func (s *Set) spatial(questions []record.Probe) []spatialQuestion {
	var converted []spatialQuestion
	for _, source := range originals(questions) {
		q, err := fromWhere(source)
		if errors.Is(err, question.ErrForm) {
			q, err = fromWhat(source)
		}
		if err != nil {
			s.skip(err.Error())
			continue
		}
		converted = append(converted, q)
	}
	return converted
}

// merge keeps the first of the questions that read the same in one scene, with the answers of all.
func (s *Set) merge(questions []spatialQuestion) []spatialQuestion {
	var merged []spatialQuestion
	seen := map[[3]string]int{}
	for _, q := range questions {
		key := [3]string{q.source.SceneID, q.source.Context, q.String()}
		i, ok := seen[key]
		if !ok {
			seen[key] = len(merged)
			merged = append(merged, q)
			continue
		}
		s.skip(errDuplicate.Error())
		merged[i].answers = distinct(slices.Concat(merged[i].answers, q.answers))
	}
	return merged
}

// distinct drops the repeats, and keeps the order.
func distinct(answers []string) []string { return lists.AddNew(nil, answers...) }

func (q spatialQuestion) probe(kind record.Kind, role record.Role) record.Probe {
	return derive(q.asked(), kind, role)
}

// asked returns the source with this question's words, answers and type. The source's options
// answer another question, so they are left out.
func (q spatialQuestion) asked() record.Probe {
	p := q.source
	p.Question, p.Answers, p.Tags = q.String(), q.answers, map[string]string{}
	p.Choices, p.Order = nil, nil
	maps.Copy(p.Tags, q.source.Tags)
	p.Tags[record.TypeTag] = TypeOf(p.Question)
	return p
}

// fromWhat converts a question that asks for an object already.
func fromWhat(source record.Probe) (spatialQuestion, error) {
	if !slices.Contains(placeTypes, TypeOf(source.Question)) {
		return spatialQuestion{}, errNotSpatial
	}
	q, err := question.Parse(source.Question)
	if errors.Is(err, question.ErrForm) {
		err = errNotSpatial
	}
	if err != nil {
		return spatialQuestion{}, err
	}
	// "Which chair is by the door?" is answered by an attribute.
	if asked := strings.Fields(q.AskedNoun()); len(asked) > 0 && !question.IsCategory(asked[len(asked)-1]) {
		return spatialQuestion{}, errNotSpatial
	}
	if q.Anchor.IsVague() || q.Relation == relations.Inside && q.Anchor.Head() == "room" && len(q.Anchor.Part) == 0 {
		return spatialQuestion{}, errNotSpatial
	}
	var answers []string
	err = errNotObject
	for _, answer := range source.Answers {
		switch n, ok := question.Named(answer); {
		case !ok || !n.IsObject() && q.Gap == question.Subject:
		case q.Anchor.Mentions(n.Head()):
			err = errGiveaway
		default:
			answers = append(answers, answer)
		}
	}
	if len(answers) == 0 && len(source.Answers) > 0 {
		return spatialQuestion{}, err
	}
	return spatialQuestion{q, source, distinct(answers)}, nil
}

// fromWhere turns "Where is X?" and one of its answers around. It takes the first answer that has
// an opposite, else the first that it can use.
func fromWhere(source record.Probe) (spatialQuestion, error) {
	subject, places, err := located(source)
	switch {
	case err != nil:
		return spatialQuestion{}, err
	case len(source.Answers) == 0:
		return spatialQuestion{}, errNoAnswer
	case !subject.IsObject() || len(subject.Part) > 0 || subject.Link != nil && subject.Link.Text == "and":
		return spatialQuestion{}, errNotObject
	}
	var usable []question.Question
	err = errNoAnchor
	for _, answer := range places {
		switch q, ok := placeOf(answer); {
		case !ok:
		case q.Anchor.Mentions(subject.Head()):
			err = errGiveaway
		default:
			usable = append(usable, q)
		}
	}
	if len(usable) == 0 {
		return spatialQuestion{}, err
	}
	best := max(0, slices.IndexFunc(usable, func(q question.Question) bool {
		_, _, err := q.Invert()
		return err == nil
	}))
	return spatialQuestion{usable[best], source, distinct([]string{subject.Name(), subject.Noun})}, nil
}

var sideAnswer = regexp.MustCompile(`^(?:(?:on|to) )?(?:the )?(left|right)(?: side)?$`)

// located returns the object whose place a question asks for, and the places that its answers give.
// "On which side of the desk is the lamp?" with "left" gives the lamp, "on the left side of the desk".
func located(source record.Probe) (subject question.NounPhrase, places []string, err error) {
	subject, anchor, err := question.ParseSide(source.Question)
	if errors.Is(err, question.ErrForm) {
		subject, err = question.ParseWhere(source.Question)
		return subject, source.Answers, err
	}
	if err != nil {
		return subject, nil, err
	}
	for _, answer := range source.Answers {
		if m := sideAnswer.FindStringSubmatch(strings.Join(english.Words(answer), " ")); m != nil {
			places = append(places, "on the "+m[1]+" side of "+strings.Join(anchor.Words(), " "))
		}
	}
	return subject, places, nil
}

// relative words make sense only beside the object that the source question named.
var relative = english.NewSet("another other same similar identical")

// placeOf returns the question that asks what is at the place that an answer gives.
func placeOf(answer string) (question.Question, bool) {
	q, ok := question.ParsePlace(answer)
	if !ok || !q.Anchor.IsObject() || slices.ContainsFunc(english.Words(answer), func(w string) bool { return relative[w] }) {
		return q, false
	}
	// In "left of bed on wall" it is the subject, not the bed, that is on the wall.
	if link := q.Anchor.Link; link != nil && link.Relation != "" &&
		(q.Relation != relations.On || !link.Object.IsObject() || link.HasVerb()) {
		q.Anchor.Link = nil
	}
	if q.Text == "left of" || q.Text == "right of" { // "What is left of the cake?" has another sense
		q.Text = "to the " + q.Text
	}
	return q, true
}
