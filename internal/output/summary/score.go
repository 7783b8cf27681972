// Package summary arranges results as tables, for the terminal and for papers.
package summary

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// View chooses what to show of a result. The zero value shows every metric overall, and the main
// ones by each tag that has few values.
type View struct {
	Metrics []string // keys
	By      []string // tags; "none" for no breakdown
}

// maxSlices is the most values that a tag may have for its breakdown to be shown unasked.
const maxSlices = 15

const maxColumns = 4

// strayShare keeps sight out of the breakdowns where it covers fewer than one item in this many.
const strayShare = 20

func isSight(key string) bool { return key == score.Sight || key == score.SceneGain }

// mainKeys returns the few metrics that say the most, in their usual order.
func mainKeys(r *score.Result, keys []string) []string {
	best := slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		stray := isSight(key) && r.Metrics[key].N*strayShare < r.Counts.Answered
		return stray || r.Describe(key).Weight <= 0
	})
	slices.SortStableFunc(best, func(a, b string) int { return r.Describe(b).Weight - r.Describe(a).Weight })
	if len(best) == 0 {
		return keys
	}
	best = best[:min(len(best), maxColumns)]
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(best, key) })
}

// Score returns a result's overall table and its breakdowns.
func Score(r *score.Result, v View) ([]table.Table, error) {
	keys, err := v.keys(r.Keys())
	if err != nil {
		return nil, err
	}
	tags, err := v.tags(r.By)
	if err != nil {
		return nil, err
	}
	chosen := keys
	keys = within(r.Metrics, keys)
	overall := Metrics(cmp.Or(r.Model, "Scores")+": "+r.Counts.String(), r.Metrics, keys, append(readingNotes(r.Reading), "signature: "+r.Signature)...)
	overall.Notes = append(sightNotes(r, keys), overall.Notes...)
	if len(r.Sets) > 0 {
		overall.Notes = append([]string{"these pool " + table.Plural(len(r.Sets), "set") + "; apart from sight, quote a set's own scores"}, overall.Notes...)
	}
	if r.Finding != "" {
		overall.Lead = []string{r.Finding}
	}
	if len(v.Metrics) == 0 {
		keys = mainKeys(r, keys)
	}
	tables := []table.Table{overall}
	if len(r.Sets) > 0 && (len(v.By) == 0 || slices.Contains(tags, record.SetTag)) {
		tables = append(tables, bySet(r.Sets, chosen, len(v.Metrics) > 0))
	}
	for _, tag := range tags {
		if len(r.Sets) > 0 && (tag == record.SetTag || len(v.By) == 0) { // unasked, a breakdown would mix the sets
			continue
		}
		if hasClassRates(r.By[tag]) {
			if len(v.By) > 0 {
				tables = append(tables, hallucinated(r.By[tag], len(r.By[tag]))...)
			}
			continue
		}
		var columns []string
		for _, key := range keys {
			columns = append(columns, key)
			if chance := r.Describe(key).Chance; chance != "" && tag == "choices" && len(v.Metrics) == 0 {
				columns = append(columns, chance)
			}
		}
		tables = append(tables, breakdown(tag, r.By[tag], columns))
	}
	if len(v.By) == 0 {
		tables = append(tables, hallucinated(r.By[record.ClassTag], worstClasses)...)
	}
	if len(r.Inconsistent) > 0 && len(v.By) == 0 {
		tables = append(tables, inconsistent(r.Inconsistent))
	}
	return tables, nil
}

// Metrics has a row for each key, with the metric's interval and what it rests on.
func Metrics(title string, metrics score.Metrics, keys []string, notes ...string) table.Table {
	t := table.Table{Title: title, Header: []string{"metric", "value", "95% interval", "n", "rooms"}, Notes: notes}
	for _, key := range keys {
		m := metrics[key]
		t.Add(key, Number(m.Value), Interval(m, 2), table.Count(m.N), table.Count(m.Rooms))
	}
	return t
}

// keys returns those of the known keys that are to be shown.
func (v View) keys(known []string) ([]string, error) {
	for _, key := range v.Metrics {
		if !slices.Contains(known, key) {
			return nil, fmt.Errorf("no metric %q for these questions and answers (choose from %s)%s",
				key, strings.Join(known, ", "), suggest.Hint(key, known))
		}
	}
	if len(v.Metrics) > 0 {
		return v.Metrics, nil
	}
	return known, nil
}

// within returns the keys that some metrics have.
func within(m score.Metrics, keys []string) []string {
	return lists.Filter(keys, func(key string) bool { return lo.HasKey(m, key) })
}

// bySet has a row for each set's headline and main metrics, or for each of the keys if all are wanted.
func bySet(sets map[string]*score.Result, keys []string, all bool) table.Table {
	return setTable(sets, func(r *score.Result) []string {
		shown := within(r.Metrics, keys)
		if all {
			return shown
		}
		return lo.Uniq(append(within(r.Metrics, []string{score.Overall}), mainKeys(r, shown)...))
	})
}

// setTable has a row for each set and each of the keys that are shown for it.
func setTable(sets map[string]*score.Result, shown func(*score.Result) []string) table.Table {
	t := table.Table{Title: "By set", Header: []string{"set", "verdict", "metric", "value", "95% interval", "n", "rooms"}}
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		r := sets[name]
		for _, row := range Metrics("", r.Metrics, shown(r)).Rows {
			t.Rows = append(t.Rows, append([]string{name, cmp.Or(string(r.Verdict), "-")}, row...))
		}
	}
	return t
}

func (v View) tags(by map[string]map[string]score.Metrics) ([]string, error) {
	all := slices.Sorted(maps.Keys(by))
	if len(v.By) == 0 {
		return slices.DeleteFunc(all, func(tag string) bool { return len(by[tag]) < 2 || len(by[tag]) > maxSlices }), nil
	}
	if slices.Contains(v.By, "none") {
		return nil, nil
	}
	for _, tag := range v.By {
		if by[tag] == nil {
			return nil, suggest.Unknown("tag", tag, append(all, "none"))
		}
	}
	return v.By, nil
}

func breakdown(tag string, parts map[string]score.Metrics, keys []string) table.Table {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Values(parts)), func(m score.Metrics) bool { return m[key].N > 0 })
	})
	t := table.Table{Title: "By " + tag, Header: append([]string{tag, "n", "rooms"}, keys...)}
	for _, value := range slices.Sorted(maps.Keys(parts)) {
		var sizes []int
		rooms := math.MaxInt
		var cells []string
		for _, key := range keys {
			m, ok := parts[value][key]
			if !ok {
				cells = append(cells, "-")
				continue
			}
			sizes, rooms = append(sizes, m.N), min(rooms, m.Rooms)
			cells = append(cells, WithInterval(m))
		}
		if len(sizes) == 0 {
			continue
		}
		if rooms < stats.MinRooms {
			value += " *"
			t.Notes = []string{fmt.Sprintf("* fewer than %d rooms: the intervals are rough", stats.MinRooms)}
		}
		n := table.Count(slices.Max(sizes))
		if least := slices.Min(sizes); least != slices.Max(sizes) { // pairs beside single questions, for one
			n = table.Count(least) + "-" + n
		}
		t.Rows = append(t.Rows, append([]string{value, n, table.Count(rooms)}, cells...))
	}
	return t
}

func inconsistent(list []score.Inconsistency) table.Table {
	t := table.Table{Title: "Most often inconsistent", Header: []string{"question", "asked", "inconsistent", "accuracy_all"}}
	for _, q := range list {
		accuracy := "-"
		if q.Accuracy != nil {
			accuracy = Number(*q.Accuracy)
		}
		t.Add(runewidth.Truncate(q.Question, 80, "..."), table.Count(q.Groups), table.Count(q.Inconsistent), accuracy)
	}
	return t
}

// Number writes a value to two decimals, or a dash where it is undefined.
func Number(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return fmt.Sprintf("%.2f", x)
}

// Interval writes a metric's interval, or a dash where it has none.
func Interval(m score.Metric, decimals int) string {
	if math.IsNaN(m.Low) {
		return "-"
	}
	return fmt.Sprintf("[%.*f, %.*f]", decimals, m.Low, decimals, m.High)
}

// WithInterval writes a metric in one cell: 42.21 [39.0, 45.3].
func WithInterval(m score.Metric) string {
	if math.IsNaN(m.Low) || m.High-m.Low < 1e-6 { // a constant, such as a chance level
		return Number(m.Value)
	}
	return Number(m.Value) + " " + Interval(m, 1)
}
