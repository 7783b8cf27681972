package score

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// Rewards says how right each reply is to the probe at its position, from 0 to 1, for training a model. It is
// [Item.Credit], so a refusal and a reply that offers rival answers earn 0.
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
		items[i].read()
		rewards[i] = items[i].credit()
	})
	return rewards, nil
}
