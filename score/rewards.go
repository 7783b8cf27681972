package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// Rewards says how right each reply is to the probe at its position, from 0 to 1, for training a model. It is
// [Item.Credit], except that a reply whose final text names rival answers earns 0 even where one can be picked
// from it, since training would find every way of giving two.
//
// Each reply is judged alone, so a probe may come many times, and no reward depends on the rest of the list.
// A probe whose form follows from its set should therefore state it; see [record.Forms].
func Rewards(probes []record.Probe, replies []string) ([]float64, error) {
	if len(probes) != len(replies) {
		return nil, fmt.Errorf("there are %d replies to %d probes; give one to each", len(replies), len(probes))
	}
	r, items := &run{}, make([]item, len(probes))
	for i := range probes {
		p := &probes[i]
		form, err := formOf(p, record.Forms(probes[i : i+1])[0])
		if err != nil {
			return nil, err
		}
		if len(p.Answers) == 0 || form.credit == nil || p.Locates() {
			return nil, fmt.Errorf("probe %q has no short answer that is known, so no reply to it is right or wrong; leave it out", p.ID)
		}
		items[i] = item{Probe: p, run: r, reply: &record.Answer{Answer: replies[i]}, form: form}
	}
	rewards := make([]float64, len(items))
	parallel.For(len(items), func(i int) {
		it := &items[i]
		if it.read(); it.credit() > 0 && !it.wavers() {
			rewards[i] = it.credit()
		}
	})
	return rewards, nil
}

// wavers reports whether the reply's final text names rival answers.
func (it *item) wavers() bool {
	if it.form != choiceForm {
		return it.readerFor(it.Probe).Wavers(it.final)
	}
	// The words of the chosen option may look like another's letter or text.
	parts := strings.FieldsFunc(strings.ReplaceAll(it.final, it.answer, "\n"), func(r rune) bool { return strings.ContainsRune("\n/,;.?!", r) })
	letters := lists.Filter(strings.Fields(strings.Join(parts, " ")), func(word string) bool { return len(word) == 1 && word != "a" && word != "I" })
	return slices.ContainsFunc(append(parts, letters...), func(part string) bool {
		at, _ := reply.Choice(part, it.Choices)
		return at >= 0 && it.Choices[at] != it.answer
	})
}
