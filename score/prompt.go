package score

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A prompt is the items that were asked in the very same words. A model that does not look cannot tell them apart.
type prompt struct {
	showings []showing // those of one room lie together
	// credit[r][t] is what a reply earns against a truth, both by their number among the prompt's distinct ones.
	// The replies include each truth's first answer.
	credit [][]float64
}

// A showing is an item among those of its prompt.
type showing struct {
	*item
	place  int    // the number of its room in the run, or of its class in that room; see [classesInRooms]
	view   string // what it showed of its scene
	edited bool
	// The numbers of its reply, of its truth and of that truth as a reply. The last two are -1 where it has no truth.
	said, truth, ideal int
}

// meets reports whether two showings of one room differ on purpose: by an edit, or in the view of one scan.
// Rescans do not, since they show the same things and differ mostly in what was annotated.
func (a *showing) meets(b *showing) bool {
	if a.SceneID == b.SceneID {
		return a.view != b.view
	}
	return a.edited || b.edited || a.Group == b.Group && aboutEdit(a.Probe)
}

func aboutEdit(p *record.Probe) bool {
	return p.Tags[record.PairTag] == record.EditPair || p.Tags[record.EditTag] != ""
}

// showsEdit tells an edited scene from a scan. An id in ScanNet's style tells by its number, or by
// a further suffix. Other ids say nothing, and the probe's tags decide.
func showsEdit(p *record.Probe) bool {
	if room := scene.RoomOf(p.SceneID); room != p.SceneID {
		number, err := strconv.Atoi(p.SceneID[len(room)+1:])
		return err != nil || number >= scene.FirstEdit
	}
	return aboutEdit(p)
}

// viewOf names what a probe shows of its scene: which picture or frames, and from where.
func viewOf(p *record.Probe) string {
	view := keyOf(append([]string{p.Image, p.Clip}, p.Frames...))
	if v := p.Viewpoint; v != nil {
		view += fmt.Sprint("\x00", v.Position, v.Heading)
	}
	return view
}

// showsSomething reports whether a right reply to the item could come from looking, in a way that
// another scene can test. An object's id or box means nothing there.
func (it *item) showsSomething() bool {
	return it.Role != record.Repeat && it.form.credit != nil && it.form != objectForm && !it.Locates() && cmp.Or(it.SceneID, it.Room, it.Image) != ""
}

// gatherPrompts finds the prompts that several items share, and judges each reply by each of their truths.
func (r *run) gatherPrompts() {
	type words struct {
		form                                     *form
		set, history, context, question, choices string
	}
	asked := make(map[string]int, len(r.items)) // most questions are asked once, and need no key
	for _, it := range r.items {
		asked[it.Question]++
	}
	var shared [][]*item
	at, histories := map[words]int{}, r.histories()
	for _, it := range r.items {
		if asked[it.Question] < 2 || !it.showsSomething() {
			continue
		}
		key := words{it.form, "", histories[it.Probe], it.Context, it.Question, keyOf(it.Choices)}
		if r.parts != nil { // another set's rooms were not matched with these
			key.set = it.Set()
		}
		n, seen := at[key]
		if !seen {
			n, at[key], shared = len(shared), len(shared), append(shared, nil)
		}
		shared[n] = append(shared[n], it)
	}
	places := numbering[[2]string]{}
	r.classesInRooms = classesInRooms(r.items)
	for _, items := range withoutRestatements(shared) {
		if len(items) < 2 || !slices.ContainsFunc(items, (*item).graded) {
			continue
		}
		p := &prompt{showings: make([]showing, len(items))}
		for i, it := range items {
			unit := [2]string{it.room}
			if r.classesInRooms > 0 {
				unit[1] = it.Tags[record.ClassTag]
			}
			place, _ := places.of(unit)
			p.showings[i] = showing{item: it, place: place, view: viewOf(it.Probe), edited: showsEdit(it.Probe), truth: -1, ideal: -1}
		}
		slices.SortStableFunc(p.showings, func(a, b showing) int { return a.place - b.place })
		r.prompts = append(r.prompts, p)
	}
	parallel.For(len(r.prompts), func(i int) { r.prompts[i].judge() })
}

// classesInRooms counts each room's classes, where all items are pairs of views and there are too few rooms for an
// interval. Otherwise it is 0. Such a pair lies within one room, so what a model makes of the room as a whole cancels,
// and its classes can stand in as the units. The interval is then about these rooms alone.
func classesInRooms(items []*item) int {
	rooms, classes := map[string]bool{}, map[[2]string]bool{}
	for _, it := range items {
		if rooms[it.room] = true; it.Tags[record.PairTag] != record.ViewPair || len(rooms) >= stats.MinRooms {
			return 0
		}
		classes[[2]string{it.room, it.Tags[record.ClassTag]}] = true
	}
	return len(classes)
}

// withoutRestatements leaves out the other orders and wordings of a question that meets another room as first asked.
// They ask the same of the same rooms, and would count that pair several times.
func withoutRestatements(shared [][]*item) [][]*item {
	met := map[string]bool{}
	for _, items := range shared {
		if !slices.ContainsFunc(items, func(it *item) bool { return it.room != items[0].room }) {
			continue
		}
		for _, it := range items {
			if it.Role == record.Original && (it.Kind == record.Choices || it.Kind == record.Rephrase) {
				met[it.Group] = true
			}
		}
	}
	for i := range shared {
		shared[i] = slices.DeleteFunc(shared[i], func(it *item) bool { return it.Role == record.Variant && met[it.Group] })
	}
	return shared
}

// histories gives each turn of a dialogue the questions before it, with their truths, which some loops show.
func (r *run) histories() map[*record.Probe]string {
	var turns []*record.Probe
	for i := range r.probes {
		if p := &r.probes[i]; p.Turn > 0 && p.Role != record.Repeat {
			turns = append(turns, p)
		}
	}
	slices.SortStableFunc(turns, func(a, b *record.Probe) int { return a.Turn - b.Turn })
	before, soFar := make(map[*record.Probe]string, len(turns)), map[string]string{}
	for _, p := range turns {
		before[p] = soFar[p.Group]
		soFar[p.Group] += strconv.Quote(p.Prompt()) + strconv.Quote(keyOf(p.Answers))
	}
	return before
}

// judge fills in the credits. Its work grows with the distinct replies times the distinct truths, not with the items.
func (p *prompt) judge() {
	var replies, truths []*item
	texts, answers, distinct := map[string]int{}, numbering[string]{}, numbering[[2]string]{}
	number := func(reply *item) int {
		n, isNew := answers.of(keyOf([]string{reply.answer, reply.whole})) // free text is judged by both
		if isNew {
			replies = append(replies, reply)
		}
		return n
	}
	var ideals []int
	for i := range p.showings {
		s := &p.showings[i]
		// One text is read once, so that nothing of a scene's truth can colour the reading of a constant reply.
		text := s.reply.Answer + "\x00" + s.reply.Refusal
		if _, read := texts[text]; !read {
			texts[text] = number(s.standIn())
		}
		if s.said = texts[text]; !s.graded() {
			continue
		}
		var isNew bool
		if s.truth, isNew = distinct.of([2]string{keyOf(s.Answers), keyOf(s.pairAnswers)}); isNew {
			truths, ideals = append(truths, s.item), append(ideals, number(s.idealReply()))
		}
		s.ideal = ideals[s.truth]
	}
	p.credit = make([][]float64, len(replies))
	memo := meaning.NewMemo(replies[0].run.lexicon(), replies[0].Question)
	for r, reply := range replies {
		p.credit[r], reply.memo = make([]float64, len(truths)), memo
		for t, truth := range truths {
			reply.pairAnswers = truth.pairAnswers // it is judged as if it had been given there
			p.credit[r][t] = reply.form.credit(reply, truth.Probe)
		}
	}
}

// standIn returns an item that is read like this one, and can be judged by another's truth.
func (it *item) standIn() *item {
	return &item{Probe: it.Probe, run: it.run, reply: it.reply, form: it.form, final: it.final, answer: it.answer, whole: it.whole, offered: it.offered, rule: it.rule}
}

// idealReply returns the item as the oracle would answer it.
func (it *item) idealReply() *item {
	ideal := &item{Probe: it.Probe, run: it.run, reply: &record.Answer{Answer: it.Answers[0]}, form: it.form}
	ideal.read()
	if slices.Contains(it.Choices, it.Answers[0]) { // an option such as "B" is not to be read as a letter
		ideal.answer = it.Answers[0]
	}
	return ideal
}

func keyOf(texts []string) string { return strings.Join(texts, "\x00") }

// A numbering counts values from 0, in the order in which they are met.
type numbering[T comparable] map[T]int

func (n numbering[T]) of(value T) (number int, isNew bool) {
	number, seen := n[value]
	if !seen {
		number = len(n)
		n[value] = number
	}
	return number, !seen
}
