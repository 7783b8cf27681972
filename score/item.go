package score

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
)

// A form is the kind of answer that a probe asks for.
type form int

const (
	freeText form = iota
	yesOrNo
	multipleChoice
	dialogueTurn
	description
)

// An item is an answered probe.
type item struct {
	*record.Probe
	reply  *record.Answer
	room   string
	slices []slice
	form   form
	final  string // the reply without its thinking
	answer string // the final text, "yes" or "no", or the chosen option; empty where there is none
	choice int    // the chosen option's position as shown, or -1
	rule   string // how the answer was found, for a closed question

	findings *check.Findings // of a description that was checked against its scan
}

// yesOrNoKinds finds the kinds of probe whose known answers are all yes or no. A set such as SQA3D
// that has some among other answers is free text throughout, as its papers score it.
func yesOrNoKinds(probes []record.Probe) map[record.Kind]bool {
	closed := map[record.Kind]bool{}
	for i := range probes {
		p := &probes[i]
		if so, seen := closed[p.Kind]; (so || !seen) && len(p.Answers) > 0 && len(p.Choices) == 0 {
			closed[p.Kind] = reply.Label(p.Answers) != ""
		}
	}
	return closed
}

// extract makes an item of each probe that has an answer.
func (r *run) extract(answers []*record.Answer) {
	closed := yesOrNoKinds(r.probes)
	items := make([]item, 0, r.counts.Answered)
	for i, reply := range answers {
		if reply == nil || reply.Error != "" {
			continue
		}
		items = append(items, item{Probe: &r.probes[i], reply: reply, room: r.probes[i].RoomID(), choice: -1})
		it := &items[len(items)-1]
		switch {
		case len(it.Choices) > 0:
			it.form = multipleChoice
		case it.Kind == record.Dialogue:
			it.form = dialogueTurn
		case it.Kind == record.Describe:
			it.form = description
		case closed[it.Kind]:
			it.form = yesOrNo
		}
		r.read(it)
		r.items = append(r.items, it)
	}
	if n := r.counts.Empty; n > 0 {
		r.warn("%s, counted as wrong", table.Plural(n, "empty answer"))
	}
	if n := r.counts.Truncated; n > 0 {
		r.warn("%s cut off; one that ends while still thinking has no answer. Allow the model more tokens", table.Plural(n, "answer"))
	}
	if n := r.counts.Unparsed; n > 0 {
		r.warn("%s with no option, or neither yes nor no, counted as wrong; --items lists them", table.Plural(n, "answer"))
	}
}

// read extracts the answer from the reply, and counts a reply that has none.
func (r *run) read(it *item) {
	counts := &r.counts
	var truncated bool
	it.final, truncated = reply.Final(it.reply.Answer)
	switch it.form {
	case freeText, description:
		it.answer = it.final
	case yesOrNo:
		it.answer, it.rule = reply.YesNo(it.final)
	case dialogueTurn:
		it.readTurn(r.lexicon())
	case multipleChoice:
		if it.choice, it.rule = reply.Choice(it.final, it.Choices); it.choice >= 0 {
			it.answer = it.Choices[it.choice]
		}
	}
	if truncated || it.reply.Finish == "length" {
		counts.Truncated++
	}
	switch {
	case truncated:
	case strings.TrimSpace(it.final) == "":
		counts.Empty++
	case it.form != freeText && it.answer == "":
		counts.Unparsed++
	}
}
