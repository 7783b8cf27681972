package guess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// A query is a probe as a guesser reads it.
type query struct {
	probe   *record.Probe
	kind    string
	wording string   // all that the prompt says, whatever the order of its options
	words   []string // of the question, in normal form
	// held are the rooms of the probe's group, which its guess may not learn from. Were only its own held out,
	// the other side of a pair would teach it the one answer that is sure to be wrong.
	held   []string
	truths []int32 // its answers; none for a repeat, which has nothing new to teach
	cues   [sources][]*row
	view   *view // nil where it is guessed blind

	cells      []int32 // the counts that it adds to
	candidates []candidate
}

// A source is a family of cues, whose votes make one feature.
type source int

const (
	byWording  source = iota // the whole prompt
	byWords                  // the question's words and pairs of words
	byKind                   // the kind of question
	byRoomType               // the room's type, alone and with each class that the question names
	byClasses                // each other class in the room
	sources
)

// read returns a query for each probe.
func (t *tally) read(probes []record.Probe, known *rooms) []*query {
	held := map[string][]string{}
	for i := range probes {
		if p := &probes[i]; p.Group != "" && !slices.Contains(held[p.Group], p.RoomID()) {
			held[p.Group] = append(held[p.Group], p.RoomID())
		}
	}
	for _, rooms := range held {
		slices.Sort(rooms)
	}
	queries, first := make([]*query, len(probes)), map[string]*query{}
	for i := range probes {
		p := &probes[i]
		key := strings.Join(slices.Concat([]string{string(p.Kind), strconv.Itoa(p.Turn), p.Context, p.Question},
			slices.Sorted(slices.Values(p.Choices))), "\x00")
		if first[key] == nil {
			first[key] = t.readPrompt(p)
		}
		q := *first[key]
		if q.probe, q.held = p, held[p.Group]; q.held == nil {
			q.held = []string{p.RoomID()}
		}
		for _, answer := range p.Answers {
			if id := t.answerID(answer); p.Role != record.Repeat && !slices.Contains(q.truths, id) {
				q.truths = append(q.truths, id)
			}
		}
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

// readPrompt returns the part of a query that follows from the prompt alone.
func (t *tally) readPrompt(p *record.Probe) *query {
	asked := reply.Normalize(p.Question)
	q := &query{kind: KindOf(p.Question), words: strings.Fields(asked)}
	topic := q.kind
	switch {
	case len(p.Choices) > 0:
		q.kind = choiceKind
	case p.Kind == record.Exist:
		q.kind, topic = existKind, existKind
	}
	q.wording = strings.Join(slices.Concat([]string{p.Context, asked}, slices.Sorted(slices.Values(p.Choices))), "\n")
	q.cues[byWording] = []*row{t.row(cue{source: byWording, text: q.wording})}
	q.cues[byKind] = []*row{t.row(cue{source: byKind, kind: topic})}
	add := func(text string) {
		if r := t.row(cue{source: byWords, kind: topic, text: text}); !slices.Contains(q.cues[byWords], r) {
			q.cues[byWords] = append(q.cues[byWords], r)
		}
	}
	for i, word := range q.words {
		if add(word); i > 0 {
			add(q.words[i-1] + " " + word)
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
