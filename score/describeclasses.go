package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/stats"
)

// addClassRates gives each class that is named or annotated its hallucination_rate: the share of the
// scans without it whose description names it. The rate has no value over all classes.
func (r *run) addClassRates(result *Result, items []*item) {
	var classes []string
	for _, it := range items {
		classes = append(append(classes, it.findings.Named...), it.findings.Present...)
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	parents := map[string][]int{} // the positions of the classes that a class counts as
	samples := make([]stats.Sample, len(classes))
	weight := sceneWeights(items)
	for _, it := range items {
		present := make([]bool, len(classes))
		for _, class := range it.findings.Present {
			if parents[class] == nil {
				for i, parent := range classes {
					if r.lexicon().IsA(class, parent) {
						parents[class] = append(parents[class], i)
					}
				}
			}
			for _, i := range parents[class] {
				present[i] = true
			}
		}
		for i, class := range classes {
			if w := weight(it); !present[i] {
				samples[i].Add(it.room, w*oneIf(slices.Contains(it.findings.Absent, class)), w)
			}
		}
	}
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
		result.By[record.ClassTag][class]["hallucination_rate"] = metricOf(e)
	}
}
