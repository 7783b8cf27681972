package lengths

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// templates say what is measured and in which unit, since a model's own loop adds no instruction.
var templates = map[string][]string{
	longForm: {
		"How long is the {a}, in meters?",
		"What is the length of the {a}, in meters?",
		"How many meters long is the {a}?",
		"In meters, how long is the {a} from end to end?",
		"What does the {a} measure from end to end, in meters?",
		"In meters, what is the length of the {a} in this room?",
	},
	wideForm: {
		"How wide is the {a}, in meters?",
		"What is the width of the {a}, in meters?",
		"How many meters wide is the {a}?",
		"In meters, how wide is the {a} from side to side?",
		"What does the {a} measure from side to side, in meters?",
		"In meters, what is the width of the {a} in this room?",
	},
	tallForm: {
		"How tall is the {a} from bottom to top, in meters?",
		"What is the height of the {a} from bottom to top, in meters?",
		"How many meters tall is the {a}, from bottom to top?",
		"In meters, how tall is the {a} from its lowest point to its highest?",
		"What does the {a} measure from top to bottom, in meters?",
		"From top to bottom, how tall is the {a} in this room, in meters?",
	},
	distanceForm: {
		"How far apart are the {a} and the {b} at their closest points, in meters?",
		"What is the shortest distance between the {a} and the {b}, in meters?",
		"Measured between their closest points, how many meters is it from the {a} to the {b}?",
		"In meters, how far is it from the {a} to the {b}, edge to edge?",
		"How many meters separate the {a} from the {b} at their closest points?",
		"In meters, how wide is the gap between the {a} and the {b}?",
		"What is the distance in meters from the {a} to the {b}, edge to edge?",
		"How many meters of space are there between the {a} and the {b} where they are closest?",
	},
}

// toNearest words a distance from the only one of a class to the nearest of another. It has as many wordings as that form.
var toNearest = []string{
	"How far is the {a} from the {b}, edge to edge, in meters?",
	"What is the shortest distance between the {a} and the {b}, in meters?",
	"Measured edge to edge, how many meters is it from the {a} to the {b}?",
	"In meters, how far is it from the {a} to the {b}, edge to edge?",
	"How many meters of space separate the {a} from the {b}?",
	"In meters, how wide is the gap between the {a} and the {b}?",
	"What is the distance in meters from the {a} to the {b}, edge to edge?",
	"How many meters of space are there between the {a} and the {b}?",
}

// amongSeveral likewise words a distance where neither object is the only one of its class.
var amongSeveral = []string{
	"What is the shortest distance between any {a} and any {b}, in meters?",
	"In meters, what is the smallest gap between any {a} and any {b}?",
	"Measured edge to edge, how many meters apart are the {a} and the {b} that are closest to each other?",
	"Take the {a} and the {b} that are closest together. How wide is the gap between them, in meters?",
	"In meters, what is the shortest distance from any {a} to any {b} in this room?",
	"Find the {a} and the {b} that are nearest each other. How many meters apart are their closest points?",
	"How many meters wide is the narrowest gap between any {a} and any {b}?",
	"Measured edge to edge, what is the smallest distance in meters between any {a} and any {b}?",
}

// wordingsOf counts a form's wordings. A distance has each twice: with its objects either way round, or with "nearest" and "closest".
func wordingsOf(form string) int {
	if form == distanceForm {
		return 2 * len(templates[form])
	}
	return len(templates[form])
}

// text words the question so that it fits both rooms.
func (p Pair) text() string {
	k := p.sides[0].key
	own, a, b := templates[k.form], k.first, k.second
	turned, unique := p.wording >= len(own), func(i int) bool { return p.sides[0].names[i].Unique() && p.sides[1].names[i].Unique() }
	switch {
	case k.form != distanceForm:
	case unique(0) != unique(1): // the one that is alone must come first
		if unique(1) {
			a, b = b, a
		}
		own, b = toNearest, lo.Ternary(turned, "closest ", "nearest ")+b
	default:
		if !unique(0) {
			own = amongSeveral
		}
		if turned {
			a, b = b, a
		}
	}
	return strings.NewReplacer("{a}", a, "{b}", b).Replace(own[p.wording%len(own)])
}

// Probes writes both sides. The group is a digest of what is asked where, so that an id gives no answer away.
func (p Pair) Probes(seed *uint64) []record.Probe {
	k, text, kind := p.sides[0].key, p.text(), "size"
	if k.form == distanceForm {
		kind = "distance"
	}
	group := fmt.Sprintf("%016x/%s", seeded.Rand(*seed, "measure", text, p.sides[0].scene.ID, p.sides[1].scene.ID).Uint64(), record.Measure)
	probes := make([]record.Probe, len(p.sides))
	for i, role := range [...]record.Role{record.Original, record.Variant} {
		q := p.sides[i]
		probes[i] = record.Probe{
			ID: group + "/" + string(role), Group: group, Kind: record.Measure, Role: role, SceneID: q.scene.ID, Room: q.scene.Room, Seed: seed,
			Question: text, Form: record.NumberForm, Unit: "m", Answers: []string{strconv.FormatFloat(q.metres, 'f', 2, 64)},
			Tags: map[string]string{record.TypeTag: kind, record.FormTag: k.form, record.PairTag: record.ScenePair},
		}
		for _, o := range q.objects {
			probes[i].Objects, probes[i].ObjectNames = append(probes[i].Objects, o.ID), append(probes[i].ObjectNames, o.Label)
		}
	}
	return probes
}
