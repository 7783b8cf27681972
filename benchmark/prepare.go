package benchmark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// prepare applies what is particular to the questions' benchmark, or in a file of several sets to each set's.
func (q *Questions) prepare(o *score.Options) error {
	given, protocol := *o, strings.ToLower(o.Protocol)
	var fits bool
	q.rules, fits = particular(q.Probes, q.whole, o)
	options, rules := map[string]score.Options{}, map[string]runRules{}
	for _, set := range record.Sets(q.Probes) {
		probes, own := set.Of(q.Probes), given
		ownRules, ownFits := particular(probes, nil, &own)
		options[set.Name], rules[set.Name], fits = own, ownRules, fits || ownFits
		for i, at := range set.Members {
			q.Probes[at] = probes[i]
		}
	}
	if !fits {
		return fmt.Errorf("the protocol %s is for another benchmark's questions; leave out Options.Protocol", protocol)
	}
	if len(options) == 0 {
		return nil
	}
	if o.Benchmark == "" {
		q.rules = bySet(rules)
	}
	o.ForSet = func(name string, o *score.Options) {
		own := options[name]
		o.Benchmark, o.Protocol, o.MetricsProtocol, o.Metrics = own.Benchmark, own.Protocol, own.MetricsProtocol, own.Metrics
		if given.ForSet != nil {
			given.ForSet(name, o)
		}
	}
	return nil
}

// particular tags the probes and adjusts the options, where the probes all come from one benchmark.
// A protocol that is only for other benchmarks does not fit, and gives way to the default.
func particular(probes, whole []record.Probe, o *score.Options) (rules runRules, fits bool) {
	if len(probes) > 0 && !slices.ContainsFunc(probes, func(p record.Probe) bool { return p.Benchmark != probes[0].Benchmark }) {
		o.Benchmark = cmp.Or(o.Benchmark, probes[0].Benchmark)
	}
	b := named(o.Benchmark)
	if b.tag != nil {
		b.tag(probes)
	}
	if b.tagByScenes != nil && o.Scenes != nil {
		b.tagByScenes(probes, slices.Concat(probes, whole), o.Scenes)
	}
	protocol := strings.ToLower(o.Protocol)
	general := slices.Contains(score.Protocols(), protocol)
	metrics, own := b.protocols[protocol]
	switch fits = own || general || !slices.Contains(Protocols(), protocol); {
	case own && general:
	case own:
		o.Protocol, o.MetricsProtocol = "", protocol
	case !fits:
		o.Protocol, metrics = "", b.metrics
	default:
		metrics = b.metrics
	}
	if rules, own = b.rules[protocol]; !own {
		rules = b.rules[o.MetricsProtocol]
	}
	if rules.text != "" {
		o.Protocol = rules.text
	}
	o.Metrics = slices.Concat(metrics, o.Metrics)
	return rules, fits
}

// bySet returns the rules that hold each set of a run to its own.
func bySet(rules map[string]runRules) runRules {
	mark := func(p *record.Probe, said string) (string, int) {
		if own := rules[p.Set()].mark; own != nil {
			return own(p, said)
		}
		return plainMark(p, said)
	}
	settle := func(r *run, partial bool) error {
		for _, set := range record.Sets(r.items) {
			settle := rules[set.Name].settle
			if settle == nil {
				continue
			}
			own := run{items: set.Of(r.items), questionFiles: r.questionFiles}
			ids := idSet(own.items)
			var others []record.Answer
			own.Answers, others = lo.FilterReject(r.Answers, func(a record.Answer, _ int) bool { return ids[a.ID] })
			if err := settle(&own, partial); err != nil {
				return fmt.Errorf("the set %s: %w", set.Name, err)
			}
			r.Answers, r.Warnings = slices.Concat(others, own.Answers), append(r.Warnings, own.Warnings...)
		}
		return nil
	}
	return runRules{mark: mark, settle: settle}
}
