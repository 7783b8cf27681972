// Package distractors makes multiple-choice questions of open questions about rooms. The wrong options
// are of the answer's kind, and nothing that the references or the scene graph leave possible.
package distractors

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/truth/answer"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The reasons why a question gets no options.
var (
	ErrKind      = errors.New("does not ask for a color, a count, a place or an object by its place")
	ErrPlace     = errors.New("the place is not next to or on a side of one annotated object")
	ErrAnswer    = errors.New("the answer is not one color, one count or one annotated object")
	ErrGiveaway  = errors.New("the question names its answer or its options")
	ErrUnsure    = errors.New("the graph cannot show that other objects are wrong")
	ErrTooFew    = errors.New("too few options are surely wrong")
	ErrGuessable = errors.New("the answer could be guessed, as no wrong option is as plausible")
)

// A Question is what options are drawn for.
type Question struct {
	id, kind   string
	room, text string
	instances  map[string]int // how many objects of the room have each option as their name
	Right      string
	lead       string // stands before each option
	wrong      []string
	alike      func(a, b string) bool // such options are never shown together
}

var (
	asksCount = regexp.MustCompile(`(?i)\bhow many\b|\bwhat is the (?:total )?number of\b`)
	asksColor = regexp.MustCompile(`(?i)\b(?:what|which) (?:is the )?colou?r\b`)
)

// The kinds of options.
const countKind, colorKind, objectKind, placeKind = "count", "color", "object", "place"

func kindOf(asked string) string {
	switch {
	case asksCount.MatchString(asked):
		return countKind
	case asksColor.MatchString(asked):
		return colorKind
	case asksPlace.MatchString(asked):
		return placeKind
	}
	return objectKind
}

// Answer returns the right option as it is shown.
func (q Question) Answer() string { return q.lead + q.Right }

// Read finds a question's right option and all that are surely wrong. The probe must have answers.
func Read(p *record.Probe, g *relations.Graph) (q Question, err error) {
	switch kind := kindOf(p.Question); {
	case slices.Contains(english.Words(p.Question), "or"):
		err = ErrGiveaway
	case kind == countKind:
		q, err = count(p, g)
	case kind == colorKind:
		q, err = color(p, g)
	case kind == placeKind:
		q, err = whereabouts(p, g)
	default:
		q, err = object(p, g)
	}
	q.id, q.room, q.text = p.ID, roomOf(p), p.Question
	return q, err
}

// subjects returns the objects that the first class named in the question could mean.
func subjects(p *record.Probe, g *relations.Graph) []int {
	mentions := g.Lexicon().Find(p.Question)
	if len(mentions) == 0 {
		return nil
	}
	return refer.IDs(g.Lexicon(), g.Scene(), mentions[0].Class, refer.Kind)
}

// count offers the numbers that no reference gives, and that are not the graph's own count.
func count(p *record.Probe, g *relations.Graph) (Question, error) {
	var said []int
	for _, reference := range p.Answers {
		for _, word := range english.Words(reference) {
			if n, ok := english.ParseNumber(word); ok {
				said = append(said, n)
			}
		}
	}
	if len(said) == 0 || slices.Min(said) != slices.Max(said) || said[0] > 100 {
		return Question{}, ErrAnswer
	}
	q := Question{kind: countKind, Right: strconv.Itoa(said[0]), alike: func(a, b string) bool { return a == b }}
	counted := ""
	if query, err := answer.Parse(p.Question); err == nil {
		if a, err := answer.NewRoom(g.Scene(), g.Lexicon()).Answer(query, answer.Vouched); err == nil {
			counted = a.Texts[0]
		}
	}
	for n := range max(13, said[0]+4) {
		if text := strconv.Itoa(n); text != q.Right && text != counted {
			q.wrong = append(q.wrong, text)
		}
	}
	return q, nil
}

var shades = english.NewSet("dark light bright pale color colored in it is")

// color offers the colors that are not near any reference's, nor that of the object in the graph.
func color(p *record.Probe, g *relations.Graph) (Question, error) {
	q := Question{kind: colorKind, alike: vocab.Lenient.Near}
	var said []string
	for _, reference := range p.Answers {
		words := english.Words(reference)
		var colors []string
		for _, word := range words {
			if c := vocab.Lenient.Value(vocab.Color, word); c != "" {
				colors = append(colors, c)
			}
		}
		plain := len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return shades[w] })) == 1
		if q.Right == "" && len(colors) == 1 && (plain || len(g.Lexicon().Find(reference)) > 0) {
			q.Right = colors[0]
		}
		if said = append(said, colors...); slices.Contains(words, "dark") {
			said = append(said, "black")
		}
	}
	if q.Right == "" {
		return q, ErrAnswer
	}
	ids := subjects(p, g)
	if meant := slices.DeleteFunc(slices.Clone(ids), func(id int) bool { return !slices.Contains(p.Objects, id) }); len(meant) > 0 {
		ids = meant
	}
	for _, c := range relations.ColorNames() {
		possible := slices.ContainsFunc(ids, func(id int) bool {
			return g.Judge(scene.Fact{Subject: id, Relation: "color", Value: c}) > relations.No
		})
		if !possible && !slices.ContainsFunc(said, func(s string) bool { return q.alike(s, c) }) &&
			!strings.Contains(strings.ToLower(p.Question), c) {
			q.wrong = append(q.wrong, c)
		}
	}
	return q, nil
}
