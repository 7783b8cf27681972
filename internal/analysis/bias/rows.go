package bias

import "github.com/sceneprobe/sceneprobe/stats"

// Rows returns the result's lists as rows whose "table" column says which each is from.
func (r *Result) Rows() []any {
	type origin struct {
		V          int        `json:"v"`
		Table      string     `json:"table"`
		Vocabulary string     `json:"vocabulary"`
		Unit       stats.Unit `json:"unit,omitempty"`
		TopK       int        `json:"top_k,omitempty"`
	}
	var rows []any
	for _, class := range r.Classes {
		rows = append(rows, struct {
			origin
			stats.ClassFrequency
		}{origin{r.V, "classes", r.Vocabulary, r.Unit, 0}, class})
	}
	for _, pair := range r.Pairs {
		rows = append(rows, struct {
			origin
			stats.ClassPair
		}{origin{r.V, "pairs", r.Vocabulary, r.Unit, 0}, pair})
	}
	for _, share := range r.Types {
		rows = append(rows, struct {
			origin
			TypeShare
		}{origin{r.V, "types", r.Vocabulary, "", 0}, share})
	}
	for _, attribute := range r.Attributes {
		rows = append(rows, struct {
			origin
			Attribute
		}{origin{r.V, "attributes", r.Vocabulary, "", r.TopK}, attribute})
	}
	return rows
}
