package bias

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Dataset is how common the classes are in the scenes of one source.
type Dataset struct {
	Name    string       `json:"name"`
	Scenes  int          `json:"scenes"`
	Rooms   int          `json:"rooms"`
	Classes []ClassShare `json:"classes"` // only those that it annotates, the most frequent first
}

// ClassShare is a frequency among the scans or rooms that would list the class.
type ClassShare struct {
	stats.ClassFrequency
	Of int `json:"of"`
}

// allowForClasses handles scenes that keep to some classes. They can be counted together only if each says
// of every label whether it is there. Otherwise they are left out, or give lower bounds if there are no others.
func (r *Result) allowForClasses(d *scene.Dataset) {
	partial := func(s scene.Scene) bool { return len(s.Classes) > 0 }
	n := lo.CountBy(d.Scenes, partial)
	if n == 0 {
		return
	}
	if n < len(d.Scenes) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the counts over all datasets leave out %d of %d scenes, in which only some classes were annotated", n, len(d.Scenes)))
		d.Scenes = slices.DeleteFunc(slices.Clone(d.Scenes), partial)
		return
	}
	told := map[string]int{} // by label, the scenes that say whether it is there
	for _, s := range d.Scenes {
		for _, label := range lists.Distinct(append(lists.Map(s.Objects, func(o scene.Object) string { return o.Label }), s.Classes...)) {
			told[label]++
		}
	}
	if slices.Min(lo.Values(told)) < n {
		r.Complete = false
		r.Warnings = append(r.Warnings, "not every scene was annotated for every class, so the counts over all scenes are lower bounds, and P(B|A) and lift may be off either way")
		return
	}
	r.Warnings = append(r.Warnings, fmt.Sprintf("only %d classes were annotated, so nothing is known of any other", len(told)))
}

// AddDatasets counts each source's scenes on their own, if there are several and one names its dataset. Since each
// has its own words, classes are the lexicon's, and an office chair counts as a chair. Pictures and incomplete scenes are left out.
func (r *Result) AddDatasets(d *scene.Dataset, lexicon *scene.Lexicon) error {
	usable := scene.Dataset{Labels: d.Labels, Scenes: lists.Filter(d.Scenes, func(s scene.Scene) bool { return !s.Incomplete && s.Picture == nil })}
	if len(lo.UniqBy(usable.Scenes, func(s scene.Scene) string { return s.Dataset })) < 2 {
		return nil
	}
	relabelled, _, err := usable.Relabel(r.Vocabulary)
	if err != nil {
		return err
	}
	var labels []string
	for _, s := range relabelled.Scenes {
		labels = append(labels, lists.Map(s.Objects, func(o scene.Object) string { return o.Label })...)
	}
	labels = lists.Distinct(labels)
	classes := lists.Filter(lists.Distinct(lists.Map(labels, lexicon.Class)), lexicon.Nameable)
	counts := lo.SliceToMap(labels, func(label string) (string, []string) { // the classes that each label counts for
		return label, lists.Filter(classes, func(class string) bool { return lexicon.IsA(label, class) })
	})
	bySource := lo.GroupBy(relabelled.Scenes, func(s scene.Scene) string { return s.Source() })
	for _, name := range slices.Sorted(maps.Keys(bySource)) {
		own := scene.Dataset{Scenes: bySource[name]}
		r.Datasets = append(r.Datasets, Dataset{name, len(own.Scenes), own.Rooms(), r.shares(own.Scenes, classes, counts, lexicon)})
	}
	return nil
}

func (r *Result) shares(scenes []scene.Scene, classes []string, counts map[string][]string, lexicon *scene.Lexicon) (shares []ClassShare) {
	units := lo.GroupBy(lo.ToSlicePtr(scenes), func(s *scene.Scene) string { return lo.Ternary(r.Unit == stats.PerRoom, s.RoomID(), s.ID) })
	held, of := map[string]int{}, map[string]int{}
	for _, scans := range units {
		has := map[string]bool{}
		for _, s := range scans {
			for i := range s.Objects {
				for _, class := range counts[s.Objects[i].Label] {
					has[class] = true
				}
			}
		}
		for _, class := range classes {
			if slices.ContainsFunc(scans, func(s *scene.Scene) bool { return s.Covers(lexicon, class) }) {
				if of[class]++; has[class] {
					held[class]++
				}
			}
		}
	}
	for _, class := range classes {
		if of[class] > 0 {
			shares = append(shares, ClassShare{stats.ClassFrequency{Label: class, Count: held[class], Frequency: float64(held[class]) / float64(of[class])}, of[class]})
		}
	}
	slices.SortStableFunc(shares, func(a, b ClassShare) int { return cmp.Compare(b.Frequency, a.Frequency) })
	return shares
}

// datasetTables puts first the classes that the most datasets annotate, and among them the most frequent.
func (r *Result) datasetTables(top int) []table.Table {
	if len(r.Datasets) == 0 {
		return nil
	}
	t := table.Table{Title: "Frequency in each dataset, by " + r.UnitName(), Header: []string{"class"}}
	rows, sources, sum := map[string][]any{}, map[string]int{}, map[string]float64{}
	for i, d := range r.Datasets {
		all := lo.Ternary(r.Unit == stats.PerRoom, d.Rooms, d.Scenes)
		t.Header = append(t.Header, fmt.Sprintf("%s (%s)", d.Name, table.Count(all)))
		for _, c := range d.Classes {
			if rows[c.Label] == nil {
				rows[c.Label] = append([]any{c.Label}, slices.Repeat([]any{"-"}, len(r.Datasets))...)
			}
			if c.Of < all { // a percentage would be read as one of the number in the heading
				rows[c.Label][i+1] = table.Count(c.Count) + " of " + table.Count(c.Of)
				continue
			}
			rows[c.Label][i+1] = table.Percent(c.Frequency)
			sources[c.Label]++
			sum[c.Label] += c.Frequency
		}
	}
	for _, class := range slices.SortedFunc(maps.Keys(rows), func(a, b string) int {
		return cmp.Or(sources[b]-sources[a], cmp.Compare(sum[b], sum[a]), strings.Compare(a, b))
	}) {
		t.Add(rows[class]...)
	}
	t.Notes = []string{"Classes are the lexicon's, and include their kinds. -: the dataset does not annotate the class. N of M: only M were annotated for it."}
	return []table.Table{t.Top(top)}
}
