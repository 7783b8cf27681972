package score

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/record"
)

// A part is one of a file's several sets.
type part struct {
	record.Set
	probes  []record.Probe
	guesses *contextGuesses
}

// A division holds the parts that all the runs of a comparison share, since runs are paired by their probes' addresses.
type division struct {
	once  sync.Once
	parts []part
}

func (d *division) of(probes []record.Probe) []part {
	d.once.Do(func() {
		for _, set := range record.Sets(probes) {
			d.parts = append(d.parts, part{set, set.Of(probes), &contextGuesses{}})
		}
	})
	return d.parts
}

// scoreSets scores each of the run's sets as if it were a file of its own.
func (r *run) scoreSets(result *Result) error {
	if r.parts == nil {
		return nil
	}
	result.Sets, result.By[record.SetTag] = map[string]*Result{}, map[string]Metrics{}
	var signatures []string
	for _, p := range r.parts {
		answers := r.answersTo(p)
		if !slices.ContainsFunc(answers, func(a record.Answer) bool { return a.Error == "" }) {
			r.warn("the set %s has no answer, and is left out", p.Name)
			continue
		}
		o := r.Options
		if o.ForSet != nil {
			o.ForSet(p.Name, &o)
		}
		o.Malformed, o.guesses, o.division = nil, p.guesses, nil
		own, err := Score(p.probes, answers, o)
		if err != nil {
			return fmt.Errorf("the set %s: %w", p.Name, err)
		}
		for _, w := range own.Warnings[own.run.ofReplies:] {
			if !slices.Contains(r.warnings, w) {
				r.warn("set %s: %s", p.Name, w)
			}
		}
		result.Sets[p.Name], result.By[record.SetTag][p.Name] = own, own.Metrics
		signatures = append(signatures, p.Name+"|"+own.Signature)
	}
	r.settings = append(r.settings, "sets:"+fingerprint.IDs(signatures))
	return nil
}

// answersTo returns the answers to a part. They were held against the whole file's hash, and so lose it.
func (r *run) answersTo(p part) (answers []record.Answer) {
	for _, at := range p.Members {
		if a := r.answers[at]; a != nil {
			answers = append(answers, *a)
			answers[len(answers)-1].ProbesHash = ""
		}
	}
	return answers
}

// pools reports whether a tally can stand for all of a file's sets together. It cannot where it fails, as when only
// some sets have marks, or where one of its keys has two meanings. The other meaning is then withdrawn too.
func (r *run) pools(t *tally) bool {
	ok := t.err == nil
	for _, m := range t.measures {
		if other := r.tallyOf(m.key); other != nil && len(t.verdicts) > 0 {
			other.verdicts, r.unpooled = nil, append(r.unpooled, m.key)
		}
		ok = ok && !slices.Contains(r.unpooled, m.key)
	}
	return ok
}

// inSet returns each run's result on one of its sets.
func inSet(name string, runs []*Result) []*Result {
	own := make([]*Result, len(runs))
	for i, r := range runs {
		own[i] = r.Sets[name]
	}
	return own
}
