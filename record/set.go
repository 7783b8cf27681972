package record

import (
	"cmp"
)

// Set is some of the probes of a file that holds several sets, such as a suite or several benchmarks.
type Set struct {
	Name    string
	Members []int // their positions, in order
}

// Set names the probe's set in a file of several: its [SetTag], else its benchmark, else its kind.
func (p *Probe) Set() string { return cmp.Or(p.Tags[SetTag], p.Benchmark, string(p.Kind)) }

// Sets divides probes by [Probe.Set], in the order in which the sets begin. It returns nil where they are one set:
// where neither tags nor benchmarks tell them apart, or where a group would be divided.
func Sets(probes []Probe) (sets []Set) {
	stated := func(p *Probe) string { return cmp.Or(p.Tags[SetTag], p.Benchmark) }
	several := false
	for i := 1; i < len(probes) && !several; i++ {
		several = stated(&probes[i]) != stated(&probes[0])
	}
	if !several {
		return nil
	}
	positions, ofGroup := map[string]int{}, map[string]string{}
	for i := range probes {
		p := &probes[i]
		name := p.Set()
		if other, seen := ofGroup[p.Group]; seen && other != name && p.Group != "" {
			return nil
		}
		ofGroup[p.Group] = name
		at, seen := positions[name]
		if !seen {
			at, positions[name], sets = len(sets), len(sets), append(sets, Set{Name: name})
		}
		sets[at].Members = append(sets[at].Members, i)
	}
	if len(sets) < 2 {
		return nil
	}
	return sets
}

// Of returns copies of the set's probes, given all of the file's.
func (s Set) Of(probes []Probe) []Probe {
	own := make([]Probe, len(s.Members))
	for i, at := range s.Members {
		own[i] = probes[at]
	}
	return own
}
