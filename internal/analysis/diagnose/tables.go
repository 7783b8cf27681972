package diagnose

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Tables lays the diagnosis out for people, with at most top rows in each ranking; 0 means all.
func (r *Result) Tables(top int) []table.Table {
	tables := []table.Table{{Title: r.Finding}}
	if r.Counts.Cases > 0 {
		tables = append(tables, r.evidenceTable(), r.classTable(top), r.pairTable(top))
	}
	for _, attribute := range attributes {
		tables = append(tables, r.attributeTable(attribute, top))
	}
	return slices.DeleteFunc(tables, func(t table.Table) bool { return t.Header != nil && len(t.Rows) == 0 })
}

func (r *Result) evidenceTable() table.Table {
	t := table.Table{Title: "What the hallucination rate follows (verdict: " + string(r.Verdict) + ")", Header: []string{"measure", "value", "95% interval", "over"}}
	row := func(name string, e *Estimate, scale float64, unit string) {
		if e == nil {
			t.Add(name, "-", "too little data", "")
			return
		}
		t.Add(name, fmt.Sprintf("%+.2f", scale*e.Value), fmt.Sprintf("%+.2f to %+.2f", scale*e.Low, scale*e.High), table.Count(e.N)+" "+unit)
	}
	row("Spearman with frequency", r.Correlations.Frequency, 1, "classes")
	row("Spearman with P(B|A)", r.Correlations.Cooccurrence, 1, "classes")
	row("points per doubling of frequency, at the same P(B|A)", r.Effects.Frequency, 100, "classes")
	row("points per 10 points of P(B|A), within a class", r.Effects.Cooccurrence, 100, "rooms")
	t.Notes = []string{fmt.Sprintf("A case is a class that a scan lacks: %s in %s. The last two rows give the verdict.", table.Count(r.Counts.Cases), table.Plural(r.Counts.Rooms, "room"))}
	if r.Counts.Doubtful > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("They leave out %s in which something in the room could be of the class.", table.Plural(r.Counts.Doubtful, "case")))
	}
	t.Notes = append(t.Notes, fmt.Sprintf("Frequency and P(B|A) are of %s.", scans(r.PriorScenes, r.Priors)))
	return t
}

func scans(n int, source string) string {
	if source == trainSplit {
		return table.Plural(n, "training scan")
	}
	return table.Plural(n, "scan")
}

func (r *Result) classTable(top int) table.Table {
	t := table.Table{Title: "Classes most often hallucinated", Header: []string{"class", "frequency", "cases", "hallucinated", "rate"}}
	for _, c := range r.Classes {
		if c.Hallucinated > 0 {
			t.Add(c.Label, table.Percent(c.Frequency), table.Count(c.N), table.Count(c.Hallucinated), table.Percent(c.Rate))
		}
	}
	return t.Top(top)
}

func (r *Result) pairTable(top int) table.Table {
	t := table.Table{
		Title:  "Where A brings most hallucinations of B",
		Header: []string{"A", "B", "P(B|A)", "lift", "cases with A", "rate", "rate without A", "excess"},
		Notes:  []string{"Excess is cases with A times the difference in rate. The top of a long list owes something to chance."},
	}
	for _, p := range r.Pairs {
		if p.Excess >= 1 {
			t.Add(p.A, p.B, table.Percent(p.Conditional), fmt.Sprintf("%.2f", p.Lift), table.Count(p.N), table.Percent(p.Rate), table.Percent(p.RateWithout), fmt.Sprintf("%.1f", p.Excess))
		}
	}
	return t.Top(top)
}

func (r *Result) attributeTable(attribute string, top int) table.Table {
	t := table.Table{
		Title:  fmt.Sprintf("ROUGE-L against the Top-%d ratio of answers on %s", r.TopK, attribute),
		Header: []string{"class", "answers", "ratio", "questions", "ROUGE-L"},
		Notes:  []string{"Too few classes, or too little difference among them, for a correlation."},
	}
	for _, a := range r.Attributes {
		if a.Attribute == attribute && a.Enough {
			t.Add(a.Label, table.Count(a.Answers), table.Percent(a.Ratio), table.Count(a.N), fmt.Sprintf("%.1f", 100*a.RougeL))
		}
	}
	if e := r.Correlations.TopK[attribute]; e != nil {
		t.Notes = []string{fmt.Sprintf("Spearman %+.2f (95%% interval %+.2f to %+.2f) over %d classes.", e.Value, e.Low, e.High, e.N)}
	}
	return t.Top(top)
}

// Rows returns the classes, pairs and attributes as rows whose "table" column says which they are.
func (r *Result) Rows() []any {
	type origin struct {
		V     int    `json:"v"`
		Table string `json:"table"`
	}
	var rows []any
	for _, c := range r.Classes {
		rows = append(rows, struct {
			origin
			Class
		}{origin{r.V, "diagnosis_classes"}, c})
	}
	for _, p := range r.Pairs {
		rows = append(rows, struct {
			origin
			Pair
		}{origin{r.V, "diagnosis_pairs"}, p})
	}
	for _, a := range r.Attributes {
		rows = append(rows, struct {
			origin
			Attribute
		}{origin{r.V, "diagnosis_attributes"}, a})
	}
	return rows
}

// Table shows the bias before and after weighting.
func (w *Weights) Table() table.Table {
	t := table.Table{Title: "Sampling weights for " + scans(w.Scenes, w.Split), Header: []string{"measure", "before", "after"}}
	t.Add(fmt.Sprintf("standard deviation of %d class frequencies", w.Classes), table.Percent(w.Spread.Before), table.Percent(w.Spread.After))
	t.Add(fmt.Sprintf("P(B|A) - P(B), mean of the %d highest", min(topPairs, w.Classes*(w.Classes-1))), table.Percent(w.Gain.Before), table.Percent(w.Gain.After))
	const examples = 5
	for _, s := range w.Frequencies[:min(examples, len(w.Frequencies))] {
		t.Add("P("+s.Label+")", table.Percent(s.Before), table.Percent(s.After))
	}
	for _, s := range w.Conditionals[:min(examples, len(w.Conditionals))] {
		t.Add("P("+s.Label+" | "+s.A+")", table.Percent(s.Before), table.Percent(s.After))
	}
	t.Add("effective sample size", table.Count(w.Scenes), table.Count(int(w.Effective+0.5)))
	t.Notes = []string{fmt.Sprintf("The weights run from %.2f to %.2f, with mean 1.", w.Min, w.Max)}
	return t
}
