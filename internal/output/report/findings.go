package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A finding is the main score of a model on a set.
type finding struct {
	Set, Model, Metric, Better    string
	Reference                     bool
	Sentence, Detail              string
	Value, Blind, Context, Oracle *mark
}

// A mark is a metric as text and as a place on a scale from 0 to 100.
type mark struct {
	Text, Interval  string
	At, From, Width string
}

func markOf(metrics score.Metrics, key string) *mark {
	m, ok := metrics[key]
	if !ok || math.IsNaN(m.Value) {
		return nil
	}
	at, low, high := max(m.Value, 0), max(m.Low, 0), max(m.High, 0) // sight may be negative
	out := &mark{Text: tenths(m.Value), At: tenths(at), From: tenths(at), Width: "0"}
	if !math.IsNaN(m.Low) {
		out.Interval, out.From, out.Width = tenths(m.Low)+" to "+tenths(m.High), tenths(low), tenths(high-low)
	}
	return out
}

func tenths(x float64) string { return fmt.Sprintf("%.1f", x) }

func (r *Report) findings() []finding {
	var found []finding
	for s, m := range r.each() {
		d := m.headline()
		if d.Headline == nil {
			found = append(found, finding{Set: s.Name, Model: m.name, Sentence: say("no headline", nil)})
			continue
		}
		value := markOf(m.metrics, d.Key)
		figure := value.Text
		if d.Range != stats.NonNegative { // which is no share, as CIDEr is not
			figure += "%"
		}
		found = append(found, finding{
			Set: s.Name, Model: m.name, Metric: d.Key, Better: string(d.Better), Reference: m.isReference(),
			Sentence: fmt.Sprintf(d.Headline.Sentence, figure), Detail: m.detail(d),
			Value: value, Blind: markOf(m.blind, d.Key), Context: markOf(m.context, d.Key), Oracle: markOf(m.oracle, d.Key),
		})
	}
	return found
}

// headline returns the weightiest of the model's metrics that can be put in words, if there is one.
func (m *scoredModel) headline() (best score.Descriptor) {
	for _, key := range m.metrics.Keys() {
		if d := m.first.Describe(key); d.Headline != nil && markOf(m.metrics, key) != nil && (best.Headline == nil || d.Weight > best.Weight) {
			best = d
		}
	}
	return best
}

func (m *scoredModel) detail(d score.Descriptor) string {
	h := d.Headline
	parts := []string{h.Caveat}
	if aside := markOf(m.metrics, h.Aside); aside != nil {
		parts = append(parts, fmt.Sprintf(h.AsideSentence, aside.Text+"%"))
	}
	if change, ok := m.overBlind[h.Merit]; ok {
		parts = append(parts, againstBlind(m.first.Describe(h.Merit).Label, change))
	}
	if rooms := m.metrics[d.Key].Rooms; rooms < stats.MinRooms {
		parts = append(parts, "This rests on only "+table.Plural(rooms, "room")+".")
	}
	if c := m.first.Counts; c.Answered < c.Expected {
		parts = append(parts, fmt.Sprintf("Only %s of %s questions were answered.", table.Count(c.Answered), table.Count(c.Expected)))
	}
	if len(m.runs) > 1 {
		parts = append(parts, fmt.Sprintf("The mean of %d runs.", len(m.runs)))
	}
	return strings.Join(lo.Compact(parts), " ")
}

// againstBlind words a paired difference. It names a direction only where the test is significant
// and there are rooms enough for the interval to hold.
func againstBlind(name string, c score.Change) string {
	interval := fmt.Sprintf("%+.1f\u00a0to\u00a0%+.1f", c.Low, c.High)
	switch {
	case math.IsNaN(c.Value) || math.IsNaN(c.Low) || c.Rooms < stats.MinRooms:
		return "There are too few rooms to test it against the blind model."
	case !c.Significant():
		return fmt.Sprintf("%s cannot be told from the blind model's (difference %s).", name, interval)
	case c.Value > 0:
		return fmt.Sprintf("%s is %.1f points above the blind model's (%s).", name, c.Value, interval)
	}
	return fmt.Sprintf("%s is %.1f points below the blind model's (%s).", name, -c.Value, interval)
}

// scope says how much the page rests on.
func (r *Report) scope() string {
	var parts []string
	if len(r.sets) > 0 {
		questions := lo.SumBy(r.sets, func(s *scoredSet) int { return len(s.Probes) })
		parts = append(parts, table.Plural(len(r.modelNames()), "model"), table.Plural(questions, "question")+" in "+table.Plural(len(r.sets), "set"))
	}
	if b := r.in.Bias; b != nil {
		parts = append(parts, table.Plural(b.Scenes, "scene")+" of "+table.Plural(b.Rooms, "room"))
	}
	return strings.Join(parts, " · ")
}

// key explains the reference models.
func (r *Report) key() string {
	if len(r.sets) == 0 {
		return ""
	}
	return say("key", map[string]any{
		"Trained": slices.ContainsFunc(r.sets, func(s *scoredSet) bool { return s.trained > 0 }),
		"Context": r.hasContext(),
	})
}

// hasContext reports whether any verdict was held against the context guesser.
func (r *Report) hasContext() bool {
	for _, m := range modelsOf(r.withPools()) {
		if m.judgement.Context != nil {
			return true
		}
	}
	return false
}

// remarks are the findings that are not a score: what the errors follow, and what the data gives away.
func (r *Report) remarks() []remark {
	var remarks []remark
	for s, m := range r.each() {
		if d := m.diagnosis; d != nil && d.Counts.Cases > 0 { // or it had no chance to hallucinate
			remarks = append(remarks, remark{s.Name + " · " + m.name, d.Finding})
		}
	}
	if b := r.in.Bias; b != nil && len(b.Classes) > 0 {
		remarks = append(remarks, remark{"the data", say("commonest", b)})
	}
	return remarks
}
