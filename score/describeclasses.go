package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// ClassRate is the key of a metric that each class has, in Result.By["class"]: the share of the scans
// without it whose description names it. It has no value over all classes.
const ClassRate = "hallucination_rate"

// addClassRates gives each class that is named or annotated its [ClassRate].
func (r *run) addClassRates(result *Result, items []*item) {
	var classes []string
	for _, it := range items {
		classes = append(append(classes, it.findings.Named...), it.findings.Present...)
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	samples := r.classSamples(items, classes)
	for i, class := range classes {
		e := samples[i].Estimate(stats.Mean, stats.Proportion)
		if e.N == 0 {
			continue
		}
		if result.By[record.ClassTag] == nil {
			result.By[record.ClassTag] = map[string]Metrics{}
		}
		if result.By[record.ClassTag][class] == nil {
			result.By[record.ClassTag][class] = Metrics{}
		}
		result.By[record.ClassTag][class][ClassRate] = metricOf(e)
	}
}

// classSamples observes for each class, in each description of a scan without it, whether it is named.
func (r *run) classSamples(items []*item, classes []string) []stats.Sample {
	parents := map[string][]int{} // the positions of the classes that a class counts as
	for _, class := range classes {
		for i, parent := range classes {
			if r.lexicon().IsA(class, parent) {
				parents[class] = append(parents[class], i)
			}
		}
	}
	samples, weight := make([]stats.Sample, len(classes)), sceneWeights(items)
	for _, it := range items {
		present, w := make([]bool, len(classes)), weight(it)
		for _, class := range it.findings.Present {
			for _, i := range parents[class] {
				present[i] = true
			}
		}
		for i, class := range classes {
			if !present[i] {
				samples[i].Add(it.room, w*oneIf(slices.Contains(it.findings.Absent, class)), w)
			}
		}
	}
	return samples
}
