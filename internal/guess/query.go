package guess

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// A query is a probe as a guesser reads it.
type query struct {
	template        // of a question with options, or one that asks for a number
	scale    string // of such a question: its number of options, or its unit
	probe    *record.Probe
	kind     string
	wording  string // all that the prompt says, whatever the order of its options
	spaced   string // the question in normal form, with a space at each end
	noun     string // what an existence question asks about, where that is plain
	// held are the rooms of the probe's group, which its guess may not learn from. Were only its own held out,
	// the other side of a pair would teach it the one answer that is sure to be wrong.
	held    []string
	answers []int32
	truths  []int32 // those that it teaches; none for a repeat or another order of options, which teach nothing new
	cues    [sources][]*row
	traits  [][]trait // of each option
	numbers []float64 // its answers, where it asks for a number
	view    *view     // nil where it is guessed blind

	cells      []int32 // the counts that it adds to
	candidates []candidate
}

// says reports whether the question holds the words of an answer in normal form.
func (q *query) says(answer string) bool { return strings.Contains(q.spaced, " "+answer+" ") }

// A source is a family of cues, whose votes make one feature.
type source int

const (
	byWording  source = iota // the whole prompt, and the thing whose existence is in question
	byWords                  // the question's words and pairs of words
	byKind                   // the kind of question
	byRoomType               // the room's type, alone and with each class that the question names
	byClasses                // each other class in the room
	sources
)

// read returns a query for each probe and for each of train. They are read together, so as to share templates.
func (t *tally) read(probes, train []record.Probe, known *rooms) (asked, taught []*query) {
	prompts := t.readPrompts(probes, train)
	return t.readSet(probes, prompts[:len(probes)], known), t.readSet(train, prompts[len(probes):], known)
}

// readPrompts returns each probe's prompt. Probes that have the same one share it.
func (t *tally) readPrompts(sets ...[]record.Probe) (prompts []*query) {
	first := map[string]*query{}
	var templated []*query
	for _, probes := range sets {
		for i := range probes {
			p := &probes[i]
			key := strings.Join(slices.Concat([]string{string(p.Kind), strconv.Itoa(p.Turn), p.Context, p.Question, p.Tags[record.ClassTag], scaleOf(p)},
				slices.Sorted(slices.Values(p.Choices))), "\x00")
			if first[key] == nil {
				if first[key] = t.readPrompt(p); first[key].scale != "" {
					templated = append(templated, first[key])
				}
			}
			prompts = append(prompts, first[key])
		}
	}
	findTemplates(templated)
	for _, q := range templated {
		if q.kind == numberKind {
			t.readNumberCues(q)
		}
	}
	return prompts
}

// scaleOf sets apart questions whose answers cannot be compared. It is empty where the answer is open.
func scaleOf(p *record.Probe) string {
	switch {
	case len(p.Choices) > 0:
		return choiceKind + strconv.Itoa(len(p.Choices))
	case p.Form == record.NumberForm:
		return numberKind + p.Unit
	}
	return ""
}

func (t *tally) readSet(probes []record.Probe, prompts []*query, known *rooms) []*query {
	held := map[string][]string{}
	for i := range probes {
		if p := &probes[i]; p.Group != "" && !slices.Contains(held[p.Group], p.RoomID()) {
			held[p.Group] = append(held[p.Group], p.RoomID())
		}
	}
	for _, rooms := range held {
		slices.Sort(rooms)
	}
	queries := make([]*query, len(probes))
	taught := map[[3]string]bool{}
	for i := range probes {
		p := &probes[i]
		q := *prompts[i]
		if q.probe, q.held = p, held[p.Group]; q.held == nil {
			q.held = []string{p.RoomID()}
		}
		asking := [3]string{cmp.Or(p.Group, p.ID), p.SceneID, q.wording}
		if q.answers = t.readAnswers(&q); p.Role != record.Repeat && !taught[asking] {
			q.truths = q.answers
		}
		t.readOptions(&q)
		taught[asking] = taught[asking] || len(q.truths) > 0
		queries[i] = &q
	}
	if known != nil {
		known.show(queries)
		for _, q := range queries {
			t.readView(q)
		}
	}
	return queries
}

// readAnswers returns the distinct answers of a query.
func (t *tally) readAnswers(q *query) []int32 {
	if q.kind == numberKind {
		q.numbers = q.probe.Numbers()
		return lo.Uniq(lists.Map(q.numbers, t.numberID))
	}
	return lo.Uniq(lists.Map(q.probe.Answers, t.answerID))
}

// holdTogether has the queries of a rare prompt hold out the same rooms. Else each would learn the others' answers
// and not its own, which drags a guesser's sight below what its knowledge of the room earns.
func holdTogether(queries []*query) {
	const rare = 8 // rooms
	held := map[string][]string{}
	for _, q := range queries {
		for _, room := range q.held {
			if rooms := held[q.wording]; len(rooms) <= rare && !slices.Contains(rooms, room) {
				held[q.wording] = append(rooms, room)
			}
		}
	}
	for _, rooms := range held {
		slices.Sort(rooms)
	}
	for _, q := range queries {
		if rooms := held[q.wording]; len(rooms) <= rare && q.kind != existKind {
			q.held = rooms
		}
	}
}

// readPrompt returns the part of a query that follows from the prompt alone.
func (t *tally) readPrompt(p *record.Probe) *query {
	asked := reply.Normalize(p.Question)
	q := &query{probe: p, scale: scaleOf(p), kind: kindOf(p.Question), spaced: " " + asked + " "}
	topic := q.kind
	var property question.Property
	var noun string
	if p.Kind != record.Spatial { // those always name a second thing or ask for a value, and parsing is costly
		property, noun = question.ParseBare(p.Question)
	}
	switch {
	case len(p.Choices) > 0:
		q.kind = choiceKind
	case p.Form == record.NumberForm:
		q.kind, q.wording = numberKind, p.Context+"\n"+asked
		return q
	case p.Kind == record.Exist || property == question.Existence && p.Turn == 0:
		q.kind, topic, q.noun = existKind, existKind, cmp.Or(p.Tags[record.ClassTag], noun)
	}
	q.wording = strings.Join(slices.Concat([]string{p.Context, asked}, slices.Sorted(slices.Values(p.Choices))), "\n")
	q.cues[byWording] = []*row{t.row(cue{source: byWording, text: q.wording})}
	if q.noun != "" {
		q.cues[byWording] = append(q.cues[byWording], t.row(cue{source: byWording, kind: existKind, text: q.noun}))
	}
	q.cues[byKind] = []*row{t.row(cue{source: byKind, kind: topic})}
	add := func(text string) {
		if r := t.row(cue{source: byWords, kind: topic, text: text}); !slices.Contains(q.cues[byWords], r) {
			q.cues[byWords] = append(q.cues[byWords], r)
		}
	}
	words := strings.Fields(asked)
	for i, word := range words {
		if add(word); i > 0 {
			add(words[i-1] + " " + word)
		}
	}
	if p.Turn > 0 {
		add("turn:" + strconv.Itoa(p.Turn))
	}
	return q
}

// readView adds the cues of the room. An existence question has none, since the scenes teach it more than probes can.
func (t *tally) readView(q *query) {
	if q.view == nil || q.view.sought != nil {
		return
	}
	if roomType := q.view.roomType; roomType != none {
		q.cues[byRoomType] = []*row{t.row(cue{source: byRoomType, kind: q.kind, class: roomType})}
		for _, text := range append([]string{q.wording}, q.view.named...) {
			q.cues[byRoomType] = append(q.cues[byRoomType], t.row(cue{byRoomType, q.kind, text, roomType}))
		}
	}
	subject := strings.Join(q.view.named, "\n")
	for _, class := range q.view.classes {
		q.cues[byClasses] = append(q.cues[byClasses], t.row(cue{byClasses, q.kind, subject, class}))
	}
}
