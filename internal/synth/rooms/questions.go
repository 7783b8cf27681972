package rooms

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// Question is one record of a ScanQA file.
type Question struct {
	Answers     []string `json:"answers"`    // each is right; the first is the plainest
	ObjectIDs   []int    `json:"object_ids"` // the objects asked about, or given as the answer
	ObjectNames []string `json:"object_names"`
	Question    string   `json:"question"`
	QuestionID  string   `json:"question_id"`
	SceneID     string   `json:"scene_id"`
	// Type is the question type that it was written as, such as "direction". ScanQA has no such field.
	Type string `json:"-"`
}

// Questions returns questions about the room whose answers are true of its geometry. Their ids
// begin with the name of the split, as in val-scene9000-3. Left and right are those of someone who
// stands before the object named and looks at it.
func (r Room) Questions(split string) []Question {
	a := asker{plan: &r.plan, rng: r.random(questionStream)}
	for id := shellItems; id < len(a.items); id++ {
		a.count(id)
		a.usage(id)
		if name := a.name(id); name != "" {
			a.looks(id, name)
			a.whereabouts(id, name)
			a.hosted(id, name)
			a.sides(id, name)
			a.distance(id, name)
		}
	}
	a.comparison()
	kinds := strings.Split(strings.ToLower(r.Type), " / ")
	a.ask("other", kinds[:1], []int{0}, a.word("What kind of room is this?", "What type of room is shown here?"))

	stem := strings.TrimSuffix(r.ID, "_00")
	for i := range a.asked {
		a.asked[i].SceneID, a.asked[i].QuestionID = r.ID, fmt.Sprintf("%s-%s-%d", split, stem, i)
	}
	return a.asked
}

type asker struct {
	*plan
	rng   *rand.Rand
	asked []Question
}

func (a *asker) chance(p float64) bool       { return a.rng.Float64() < p }
func (a *asker) word(forms ...string) string { return seeded.Pick(a.rng, forms...) }

// ask adds a question. In its text, {0}, {1} … stand for the words given after it.
func (a *asker) ask(kind string, answers []string, ids []int, text string, words ...string) {
	for i, w := range words {
		text = strings.ReplaceAll(text, "{"+strconv.Itoa(i)+"}", w)
	}
	a.asked = append(a.asked, Question{Type: kind, Answers: answers, ObjectIDs: ids, ObjectNames: lists.Map(ids, a.label), Question: text})
}

// looks asks for colour, shape and size. The classes with a planted bias are always asked about.
func (a *asker) looks(id int, name string) {
	it, ids := &a.items[id], []int{id}
	always := it.label == "table"
	if name == it.label && !it.is(mixed) && (always || a.chance(.3)) {
		a.ask("color", []string{it.color}, ids, a.word("What color {1} the {0}?", "What is the color of the {0}?"), name, it.verb())
	}
	if it.shape != "" && (always || a.chance(.2)) {
		a.ask("shape", []string{it.shape}, ids, a.word("What shape is the {0}?", "What is the shape of the {0}?"), name)
	}
	if it.sizeName != "" {
		a.ask("size", []string{it.sizeName}, ids, a.word("What size is the {0}?", "What is the size of the {0}?"), name)
	}
}

// count asks once about each class that has several members, and about their shared colour.
func (a *asker) count(id int) {
	it := &a.items[id]
	ids := a.namesakes(it.label)
	if ids[0] != id || len(a.labels(ids)) > 1 || !slices.Contains([]string{"chair", "pillow", "towel", "bottle"}, it.label) {
		return
	}
	a.ask("quantity", []string{strconv.Itoa(len(ids))}, ids,
		a.word("How many {0}s are there?", "How many {0}s are in the room?", "How many {0}s does the room have?"), it.label)
	if len(ids) > 1 && it.label == "chair" {
		a.ask("color", []string{it.color}, ids, "What color are the chairs?")
	}
}

func (a *asker) usage(id int) {
	if it := &a.items[id]; it.use != "" && len(a.namesakes(it.label)) == 1 && a.chance(.2) {
		a.ask("usage", []string{it.label}, []int{id}, a.word("What can be used to {0}?", "What would you use to {0}?"), it.use)
	}
}

// link returns the preposition that joins an item to its host, and the type of a question about it.
func (it *item) link() (preposition, kind string) {
	switch {
	case it.spot.rests():
		return "on", "contact"
	case it.spot == within:
		return "in", "containment"
	case it.spot == below:
		return "under", "direction"
	case it.spot == over:
		return "above", "direction"
	}
	return "", ""
}

// whereabouts asks where an item is. The answers drop their articles, as ScanQA's do.
func (a *asker) whereabouts(id int, name string) {
	it := &a.items[id]
	if it.host == noHost || a.name(it.host) == "" || !a.chance(.65) {
		return
	}
	host := &a.items[it.host]
	preposition, kind := it.link()
	if preposition == "" && host.hasFront() {
		for _, s := range sides {
			if slices.Contains(a.neighbors(host, s.name), id) {
				preposition, kind = s.answer, "direction"
			}
		}
	}
	if preposition != "" {
		a.ask(kind, []string{preposition + " " + a.name(it.host)}, []int{id},
			a.word("Where {1} the {0}?", "Where {1} the {0}?", "Where {1} the {0} located?", "Where can the {0} be found?"), name, it.verb())
	}
}

var hostedForms = []struct {
	preposition string
	forms       []string
}{
	{"on", []string{"What is on the {0}?", "What is on top of the {0}?", "What is sitting on the {0}?"}},
	{"in", []string{"What is inside the {0}?", "What is kept in the {0}?"}},
	{"under", []string{"What is under the {0}?", "What is on the floor under the {0}?"}},
	{"above", []string{"What is hanging above the {0}?", "What is on the wall above the {0}?"}},
}

// hosted asks what is on, in, under and above an item.
func (a *asker) hosted(id int, name string) {
	for _, h := range hostedForms {
		ids := a.where(func(it *item) bool {
			if h.preposition == "above" { // a window may be there by chance
				return it.lift > 0 && floorGap(it.box, a.items[id].box) == 0 && it.box.Min[2] > a.items[id].box.Max[2]
			}
			preposition, _ := it.link()
			return it.host == id && preposition == h.preposition
		})
		if len(ids) == 0 || a.items[ids[0]].host != id || !a.chance(.7) {
			continue
		}
		_, kind := a.items[ids[0]].link()
		a.ask(kind, a.labels(ids), ids, a.word(h.forms...), name)
	}
}

var sides = []struct {
	name, answer string
	forms        []string
}{
	{"left", "to left of", []string{"What is to the left of the {0}?", "What is on the left side of the {0}?", "What is on the left of the {0}?"}},
	{"right", "to right of", []string{"What is to the right of the {0}?", "What is on the right side of the {0}?", "What is on the right of the {0}?"}},
	{"front", "in front of", []string{"What is in front of the {0}?", "What is placed in front of the {0}?"}},
}

// sides asks what stands next to a piece of furniture, on each side that has just one neighbour.
func (a *asker) sides(id int, name string) {
	it := &a.items[id]
	if !it.hasFront() || !it.is(furniture) || it.is(movable) {
		return
	}
	for _, s := range sides {
		if ids := a.neighbors(it, s.name); len(ids) == 1 && a.chance(.6) {
			a.ask("direction", a.labels(ids), ids, a.word(s.forms...), name)
		}
	}
}

func (a *asker) distance(id int, name string) {
	it := &a.items[id]
	if !slices.Contains([]string{"door", "window", "plant", "whiteboard"}, it.label) {
		return
	}
	text := a.word("What piece of furniture is {1} the {0}?", "Which piece of furniture is {1} the {0}?")
	if a.items[shellItems].label == "toilet" || a.items[shellItems].label == "kitchen counter" {
		text = "Which fixture or piece of furniture is {1} the {0}?"
	}
	if found, ok := a.extreme(it, 1); ok {
		a.ask("distance", []string{a.items[found].label}, []int{found}, text, name, "closest to")
	}
	if found, ok := a.extreme(it, -1); ok && a.chance(.5) {
		a.ask("distance", []string{a.items[found].label}, []int{found}, text, name, "farthest from")
	}
}

// comparison asks which of two pieces of furniture is taller or lower, if two differ by 0.25 m.
func (a *asker) comparison() {
	ids := a.where(func(it *item) bool { return it.is(furniture) && len(a.namesakes(it.label)) == 1 })
	seeded.Shuffle(a.rng, ids)
	for i := 1; i < len(ids); i++ {
		x, y := &a.items[ids[i-1]], &a.items[ids[i]]
		lead := x.size[2] - y.size[2]
		if max(lead, -lead) < .25 {
			continue
		}
		word, winner := a.word("taller", "lower"), ids[i]
		if (lead > 0) == (word == "taller") {
			winner = ids[i-1]
		}
		a.ask("comparison", []string{a.items[winner].label}, []int{winner}, "Which is {2}, the {0} or the {1}?", x.label, y.label, word)
		return
	}
}
