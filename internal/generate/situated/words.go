package situated

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// The ways in which a standpoint is told.
const (
	nextToForm  = "next-to"
	betweenForm = "between"
	frontForm   = "in-front"
	middleForm  = "middle"
	toldForm    = "told" // in the words of someone else's question
)

// situations tell a place, and then where the thing that sets the heading is: {side} is one of bearings, and {stance} of stances.
var situations = map[string][]string{
	nextToForm: {
		"I am standing next to the {by}, with the {facing} {side}.",
		"I am standing beside the {by}, and the {facing} is {side}.",
	},
	frontForm: {
		"I am standing right in front of the {by}, {stance}.",
		"I am standing a step in front of the {by}, {stance}.",
	},
	middleForm: {
		"I am standing in the middle of the room, with the {facing} {side}.",
		"I am standing at the center of the room, and the {facing} is {side}.",
	},
	betweenForm: {
		"I am standing halfway between the {facing} and the {by}, with the {facing} {side}.",
		"I am standing midway between the {by} and the {facing}, and the {facing} is {side}.",
	},
}

// These are in the order of [relations.Sides].
var (
	bearings = [record.Headings]string{"directly in front of me", "directly to my left", "directly behind me", "directly to my right"}
	stances  = [record.Headings]string{"facing it", "with my left side toward it", "with my back to it", "with my right side toward it"}
	answers  = [record.Headings][]string{{"front", "in front", "forward"}, {"left"}, {"behind", "back", "backward"}, {"right"}}
	turns    = [record.Headings]string{"", " Then I turn 90 degrees to my left.", " Then I turn around.", " Then I turn 90 degrees to my right."}
)

var questions = []string{
	"Where is the {target}: in front of me, behind me, to my left or to my right?",
	"In which direction is the {target} from me: front, back, left or right?",
	"Which way is the {target}: to my left, to my right, in front of me or behind me?",
}

// Probes writes each of the twins at its four headings, all in one wording.
func (twins Twins) Probes(seed *uint64) (probes []record.Probe) {
	k := twins[0].key()
	rng := seeded.Rand(*seed, "situated words", twins[0].room.scene.ID, fmt.Sprint(k))
	situation, question := seeded.Pick(rng, situations[k.form]...), seeded.Pick(rng, questions...)
	question = strings.ReplaceAll(question, "{target}", nameOf(lists.Map(twins, func(q *Question) *thing { return q.target })...))
	facing := nameOf(lists.Map(twins, func(q *Question) *thing { return q.facing })...)
	contextAt := func(turn int) string {
		side := afterTurn(0, turn)
		return strings.NewReplacer("{by}", k.by, "{facing}", facing, "{side}", bearings[side], "{stance}", stances[side]).Replace(situation)
	}
	for _, q := range twins {
		probes = append(probes, q.probes(contextAt, question, seed)...)
	}
	return probes
}

// nameOf returns the words after "the" that pick out each of the things, which bear one name, in its own room.
func nameOf(things ...*thing) string {
	for _, t := range things {
		if !t.Unique() {
			return "nearest " + t.Name
		}
	}
	return things[0].Name
}

// afterTurn returns the side on which a thing is after so many quarter turns to the left.
func afterTurn(side, turn int) int { return (side - turn + record.Headings) % record.Headings }

// probes writes the question at each heading. Ids are numbers, as SQA3D's loaders expect, and a turned one is the
// first with 01, 02 or 03 appended, as in Real-3DQA. They are a digest of what is asked where, and give no answer away.
func (q *Question) probes(contextAt func(turn int) string, question string, seed *uint64) []record.Probe {
	const least = 1_000_000_000_000 // with two more digits, an id is still exact as a float
	s := q.room.scene
	group := strconv.FormatInt(least+seeded.Rand(*seed, "situated", s.ID, contextAt(0), question, fmt.Sprint(q.stand)).Int64N(8*least), 10)
	four := make([]record.Probe, record.Headings)
	for turn := range four {
		p := record.Probe{
			ID: group, Group: group, Kind: record.Situated, Role: record.Original, SceneID: s.ID, Room: s.Room, Seed: seed,
			Context: contextAt(turn), Question: question, Form: record.TextForm, Answers: answers[afterTurn(q.side, turn)],
			Viewpoint: &record.Viewpoint{
				Position: [3]float64{q.stand.At[0], q.stand.At[1], toCentimetre(q.room.level)},
				Heading:  mgl64.Round(math.Mod(q.stand.Heading+90*float64(turn), 360), 4),
			},
			Tags: map[string]string{record.TypeTag: "direction", record.FormTag: q.form, record.TurnedTag: strconv.Itoa(90 * turn)},
		}
		if turn > 0 {
			p.ID, p.Role = fmt.Sprintf("%s%02d", group, turn), record.Variant
		}
		for _, t := range [...]*thing{q.target, q.facing, q.by} {
			if t != nil && !slices.Contains(p.Objects, t.ID) {
				p.Objects, p.ObjectNames = append(p.Objects, t.ID), append(p.ObjectNames, t.Label)
			}
		}
		four[turn] = p
	}
	return four
}
