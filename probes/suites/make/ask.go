package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A group is probes that are judged together, the original first.
type group []record.Probe

// plain asks a pair as its generator does.
func plain(p pair) []group { return []group{{p.sides[0][0], p.sides[1][0]}} }

// turned keeps each side's four headings together.
func turned(p pair) []group { return []group{slices.Clone(p.sides[0]), slices.Clone(p.sides[1])} }

// inverse turns the viewer around, or asks for the farther in place of the nearer, and the other way round.
var inverse = func() *strings.Replacer {
	var both []string
	for _, words := range [][2]string{
		{", facing the", ", with your back to the"}, {"and face the", "and face away from the"}, {"looking toward", "looking away from"},
		{"is closer to", "is farther from"}, {"is closer,", "is farther away,"},
	} {
		both = append(both, words[0], words[1], words[1], words[0])
	}
	return strings.NewReplacer(both...)
}()

// opposed asks a two-way question and its opposite in both rooms. A model that only flips its answer with the
// words passes one room's pair and fails the other's.
func opposed(p pair) (groups []group) {
	asked := p.sides[0][0].Question
	opposite := inverse.Replace(asked)
	if opposite == asked || strings.HasPrefix(asked, "I am") { // its opposite would say "your back"
		return nil
	}
	for i := range p.sides {
		g := group{p.sides[i][0], p.sides[i][0]}
		g[1].Question, g[1].Answers = opposite, p.sides[1-i][0].Answers
		for j := range g {
			g[j].Tags = withTag(g[j].Tags, record.PairTag, record.OppositePair)
		}
		groups = append(groups, g)
	}
	return groups
}

// rungs are the options of every question of distance, in metres, so that they hint at no answer.
var rungs = []float64{0.5, 1, 2, 4}

// rungSlack is the factor within which a distance must lie of its option.
const rungSlack = 1.15

func rungName(metres float64) string { return fmt.Sprint(metres, " m") }

// reordered gives both rooms the same options, in every rotation.
func reordered(p pair) (groups []group) {
	sides := []record.Probe{p.sides[0][0], p.sides[1][0]}
	options := lists.Distinct([]string{sides[0].Answers[0], sides[1].Answers[0]})
	if p.form() == distance {
		options = lists.Map(rungs, rungName)
		for i := range sides {
			at := slices.IndexFunc(rungs, func(r float64) bool { return math.Abs(math.Log(number(&sides[i])/r)) <= math.Log(rungSlack) })
			if at < 0 {
				return nil
			}
			sides[i].Answers, sides[i].Question = []string{options[at]}, sides[i].Question+" Choose the closest value."
		}
	}
	seeded.Shuffle(seeded.Rand(0, "suite options", sides[0].Question), options)
	for _, q := range sides {
		q = alone(q)
		q.Choices, q.Form, q.Unit = options, "", ""
		set, err := probes.Choices([]record.Probe{q}, probes.ChoicesOptions{Orders: probes.RotatedOrders})
		if err != nil || len(set.Probes) == 0 {
			return nil
		}
		groups = append(groups, set.Probes)
	}
	return groups
}

// rewordings is how many other wordings a question gets.
const rewordings = 2

// reworded gives both rooms the same other wordings, each of which changes more than one word, but no name.
func reworded(p pair) (groups []group) {
	asked := p.sides[0][0].Question
	texts := lists.Map(probes.Rephrase([]record.Probe{alone(p.sides[0][0])}, probes.RephraseOptions{}).Probes, func(q record.Probe) string { return q.Question })
	texts = lists.Filter(texts, func(text string) bool { return wordsChanged(asked, text) > 1 && sameNames(asked, text) })
	if len(texts) < rewordings {
		return nil
	}
	for i := range p.sides {
		q := alone(p.sides[i][0])
		g := probes.RephraseFrom([]record.Probe{q}, map[string][]string{q.ID: texts[:rewordings]}, probes.RephraseOptions{}).Probes
		if len(g) != 1+rewordings {
			return nil
		}
		for j := range g {
			g[j].Tags[record.RewordedTag] = "rules"
		}
		groups = append(groups, g)
	}
	return groups
}

func sameNames(asked, text string) bool {
	return !slices.ContainsFunc(scene.DefaultLexicon().Find(asked), func(m scene.Mention) bool {
		return !strings.Contains(strings.ToLower(text), strings.ToLower(asked[m.Start:m.End]))
	})
}

// wordsChanged is the length of the longer text, less the start and the end that the two share.
func wordsChanged(a, b string) int {
	x, y := strings.Fields(a), strings.Fields(b)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return max(len(x), len(y))
}

// alone makes a side of a pair a question of its own.
func alone(p record.Probe) record.Probe {
	p.Role, p.Tags = record.Original, withTag(p.Tags, record.PairTag, "")
	return p
}

// ordered puts first the side whose answer is the smaller, or the larger.
func ordered(p pair, smallerFirst bool) pair {
	a, b := &p.sides[0][0], &p.sides[1][0]
	if smaller := cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a.Answers[0], b.Answers[0])) < 0; smaller != smallerFirst {
		p.sides[0], p.sides[1] = p.sides[1], p.sides[0]
	}
	return p
}
