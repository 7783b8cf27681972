package probes_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// This file holds two guessers that know a room's context and nothing of where its objects are. Of the
// product they use only the records and the lexicon's word lists.

// A spatialCase is a probe as those guessers see it, with its truth.
type spatialCase struct {
	*record.Probe
	topic    string   // the question, whatever its wording
	options  []string // the classes that it offers, if any
	roomType string
	objects  map[string]float64 // how many there are, by name
}

// spatialCases leaves out the pairs that ask for counts, which the list of objects answers.
func spatialCases(d *scene.Dataset, set []record.Probe) (cases []spatialCase) {
	lists := map[string]map[string]float64{}
	for i := range set {
		p, s := &set[i], d.Scene(set[i].SceneID)
		form := p.Tags["form"]
		if form == "count" || form == "more" {
			continue
		}
		if lists[s.ID] == nil {
			lists[s.ID] = map[string]float64{}
			for j := range s.Objects {
				lists[s.ID][words.Name(s.Objects[j].Label)]++
			}
		}
		r := read(s, p.Question)
		first := words.Name(s.Object(p.Objects[0]).Label) // the anchor, which the text names
		c := spatialCase{Probe: p, roomType: s.Type, objects: lists[s.ID]}
		c.topic = form + "/" + first + "/" + strings.Join(slices.Sorted(slices.Values(r.names)), "/")
		if r.says("nearest @") {
			c.topic += "/nearest"
		}
		if r.says("back|away from|farther|farthest|less|shorter|smaller|under|below|beneath|behind|what is the @") || form == "beside" && r.says("right") {
			c.topic += "/inverted"
		}
		if form == "closer" || form == "taller" || form == "larger" {
			c.options = slices.DeleteFunc(r.names, func(name string) bool { return form == "closer" && name == first })
		}
		cases = append(cases, c)
	}
	return cases
}

// A contextVoter lets training cases of the same topic vote, each weighed by how like the room its own is.
type contextVoter struct {
	byTopic   map[string][]*spatialCase
	byForm    map[[2]string]map[string]float64 // answers by form and type of room, to fall back on
	knowsList bool                             // else it knows the type
}

func newContextVoter(train []spatialCase, knowsList bool) contextVoter {
	g := contextVoter{map[string][]*spatialCase{}, map[[2]string]map[string]float64{}, knowsList}
	for i := range train {
		c := &train[i]
		g.byTopic[c.topic] = append(g.byTopic[c.topic], c)
		if g.byForm[g.form(c)] == nil {
			g.byForm[g.form(c)] = map[string]float64{}
		}
		g.byForm[g.form(c)][c.Answers[0]]++
	}
	return g
}

func (g contextVoter) form(c *spatialCase) [2]string {
	if g.knowsList {
		return [2]string{c.Tags["form"]}
	}
	return [2]string{c.Tags["form"], c.roomType}
}

func (g contextVoter) likeness(a, b *spatialCase) float64 {
	if !g.knowsList {
		return map[bool]float64{true: 1, false: 0.01}[a.roomType == b.roomType]
	}
	both := 0
	for name := range a.objects {
		if b.objects[name] > 0 {
			both++
		}
	}
	return math.Pow(float64(both)/float64(len(a.objects)+len(b.objects)-both), 4) * 100
}

func (g contextVoter) guess(c *spatialCase) (best string) {
	votes := map[string]float64{}
	for answer, n := range g.byForm[g.form(c)] {
		votes[answer] = n * 1e-7
	}
	for _, other := range g.byTopic[c.topic] {
		votes[other.Answers[0]] += g.likeness(c, other)
	}
	wantsClass := c.objects[c.Answers[0]] > 0 // as the form of the question shows
	for _, answer := range slices.Sorted(maps.Keys(votes)) {
		if g.knowsList && wantsClass {
			votes[answer] *= c.objects[answer]
		}
		if (c.options == nil || slices.Contains(c.options, answer)) && votes[answer] > votes[best] {
			best = answer
		}
	}
	return best
}

// sight returns the guesser's sight with each case set against its partner, and against every other room
// that had the same text.
func (g contextVoter) sight(cases []spatialCase) (inPairs, byText float64) {
	replies, sameText := make([]string, len(cases)), map[string][]int{}
	for i := range cases {
		replies[i] = g.guess(&cases[i])
		sameText[cases[i].Question] = append(sameText[cases[i].Question], i)
	}
	var gain, reach float64
	for i, c := range cases {
		credit := func(reply string) float64 { return map[bool]float64{true: 1}[slices.Contains(c.Answers, reply)] }
		inPairs += (credit(replies[i]) - credit(replies[i^1])) / float64(len(cases))
		others := slices.DeleteFunc(slices.Clone(sameText[c.Question]), func(j int) bool { return cases[j].RoomID() == c.RoomID() })
		for _, j := range others {
			gain += (credit(replies[i]) - credit(replies[j])) / float64(len(others))
			reach += (1 - credit(cases[j].Answers[0])) / float64(len(others))
		}
	}
	return 100 * inPairs, 100 * gain / reach
}

func TestSpatialMatchedDefeatsContext(t *testing.T) {
	train, val := realdata.ScanNet(t, "train"), realdata.ScanNet(t, "val")
	lessons := spatialCases(train, slices.Concat(
		spatialProbes(t, train, probes.SpatialOptions{}), spatialProbes(t, train, probes.SpatialOptions{Matched: true, Pairs: 25000})))
	set := spatialProbes(t, val, probes.SpatialOptions{Matched: true})
	confirmSpatial(t, val, set, 2500)
	matched := spatialCases(val, set)
	if len(matched)/2 < 2500 {
		t.Errorf("%d matched pairs, counts aside", len(matched)/2)
	}
	plain := spatialCases(val, slices.DeleteFunc(spatialProbes(t, val, probes.SpatialOptions{}), func(p record.Probe) bool {
		return p.Tags[record.PairTag] != record.ScenePair
	}))
	for name, knowsList := range map[string]bool{"room type": false, "list of classes": true} {
		g := newContextVoter(lessons, knowsList)
		inPairs, byText := g.sight(matched)
		leak, leakByText := g.sight(plain)
		t.Logf("%s: %.1f (%.1f by text) on %d matched pairs; %.1f (%.1f) on %d others", name, inPairs, byText, len(matched)/2, leak, leakByText, len(plain)/2)
		if max(math.Abs(inPairs), math.Abs(byText)) > 3 {
			t.Errorf("%s earns sight on matched pairs", name)
		}
		if leak <= 3 {
			t.Errorf("%s earns little even on unmatched pairs, so it is too weak to show anything", name)
		}
	}
}

func TestSpatialMatchedOnGeneratedRooms(t *testing.T) {
	d := generatedScenes(60)
	set := spatialProbes(t, d, probes.SpatialOptions{Matched: true})
	confirmSpatial(t, d, set, 100)
	for pair := range slices.Chunk(set, 2) {
		if a, b := d.Scene(pair[0].SceneID), d.Scene(pair[1].SceneID); a == b || a.Type != b.Type {
			t.Errorf("%s sets %s (%s) against %s (%s)", pair[0].Group, a.ID, a.Type, b.ID, b.Type)
		}
	}
}
