package score

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// A form is the kind of answer that a probe asks for.
type form int

const (
	freeText form = iota
)

// An item is an answered probe.
type item struct {
	*record.Probe
	reply  *record.Answer
	room   string
	form   form
	answer string // extracted from the reply
	slices []slice
}

// extract makes an item of each probe that has an answer.
func (r *run) extract(answers []*record.Answer) {
	for i, reply := range answers {
		if reply == nil || reply.Error != "" {
			continue
		}
		it := &item{Probe: &r.probes[i], reply: reply, room: r.probes[i].RoomID(), answer: reply.Answer}
		if strings.TrimSpace(it.answer) == "" {
			r.counts.Empty++
		}
		r.items = append(r.items, it)
	}
	if r.counts.Empty > 0 {
		r.warn("%s, counted as wrong", table.Plural(r.counts.Empty, "empty answer"))
	}
}
