package score

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
)

// An item is an answered probe.
type item struct {
	*record.Probe
	run         *run
	reply       *record.Answer
	room        string
	slices      []slice
	form        *form
	final       string // the reply without its wrappers
	wrappers    reply.Wrappers
	answer      string        // as the form reads it; empty where there is none
	whole       string        // of free text: a plain reply as it is, or else the conclusion of its reasoning
	offered     string        // of free text: the rival answers that it gives in place of one
	rule        string        // how the answer was found, unless it is the whole text
	pairAnswers []string      // of all sides, in a pair of text questions
	memo        *meaning.Memo // shared by the stand-ins of one prompt

	judged   sync.Once
	earned   float64
	place    *place          // of a box or a caption
	findings *check.Findings // of a description that was checked against its scan
}

// graded reports whether the item has a truth to be held against. A repeat is a control, and is not graded.
func (it *item) graded() bool {
	return (len(it.Answers) > 0 || it.Form == record.BoxForm && len(it.Objects) > 0) && it.Role != record.Repeat
}

func (it *item) hasCredit() bool { return it.graded() && it.form.credit != nil }

// credit is the one decision of how right an item is. It is made when first asked for, since the
// published metrics of free text have no use for it.
func (it *item) credit() float64 {
	it.judged.Do(func() { it.earned = it.form.credit(it, it.Probe) })
	return it.earned
}

func (it *item) right() bool { return it.credit() == 1 }

// read makes an item of each probe that has an answer.
func (r *run) read(answers []*record.Answer) error {
	names, items := record.Forms(r.probes), make([]item, len(answers))
	for i, answer := range answers {
		p := &r.probes[i]
		form, err := formOf(p, names[i])
		if err != nil {
			return err
		}
		if answer != nil && answer.Error == "" {
			items[i] = item{Probe: p, run: r, reply: answer, room: p.RoomID(), form: form}
			r.items = append(r.items, &items[i])
		}
	}
	r.anyTargets = mayHaveAnyTargets(r.probes)
	parallel.For(len(r.items), func(i int) { r.items[i].read() })
	r.noteStatedForms(names)
	r.account()
	return nil
}

// read finds the answer in the reply. Every metric of ours starts from what it finds.
func (it *item) read() {
	u := reply.Unwrapped{Text: it.reply.Answer}
	if !slices.Contains(it.Choices, strings.TrimSpace(u.Text)) { // an option may look like markup
		u = reply.Unwrap(u.Text, it.Question)
	}
	it.final, it.wrappers = u.Text, u.Removed
	switch {
	case it.reply.Refusal != "":
		it.final, it.rule = cmp.Or(it.final, it.reply.Refusal), ruleAbstained
		if it.form == turnForm {
			it.answer = record.Unanswerable
		}
	case u.Unfinished:
		it.rule = ruleTruncated
	case strings.TrimSpace(it.final) == "":
		it.rule = ruleEmpty
	default:
		it.answer, it.rule = it.form.read(it)
	}
	if it.reply.Finish == "length" && it.reply.Refusal == "" && it.form != descriptionForm && reply.BreaksOff(it.final, it.rule) {
		it.answer, it.whole, it.rule = "", "", ruleTruncated
	}
}

// noteStatedForms counts in the signature the probes that state another form than would be inferred.
// That changes the numbers, and is no part of the probes' hash.
func (r *run) noteStatedForms(names []record.Form) {
	if !slices.ContainsFunc(r.probes, func(p record.Probe) bool { return p.Form != "" }) {
		return
	}
	bare, changed := slices.Clone(r.probes), map[record.Form]int{}
	for i := range bare {
		bare[i].Form = ""
	}
	for i, inferred := range record.Forms(bare) {
		if names[i] != inferred {
			changed[names[i]]++
		}
	}
	for name, n := range changed {
		r.settings = append(r.settings, "form_"+string(name)+":"+strconv.Itoa(n))
	}
}
