package score

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Comparison is several models' scores on one probe set, and their paired differences.
type Comparison struct {
	V           int          `json:"v"` // the format version
	Signature   string       `json:"signature"`
	Models      []Standing   `json:"models"`
	Differences []Difference `json:"differences"` // of each later model from the first
	Warnings    []string     `json:"warnings"`
	// Sets holds, for a file of several sets, the comparison on each alone. Their warnings are among those above.
	Sets map[string]*Comparison `json:"sets,omitempty"`

	described []Descriptor
}

// Keys returns the keys of the first model's metrics, on the whole and on each set, in the order of [Result.Keys].
func (c *Comparison) Keys() []string {
	keys, described := slices.Collect(maps.Keys(c.Models[0].Metrics)), slices.Clone(c.described)
	for _, name := range slices.Sorted(maps.Keys(c.Sets)) {
		keys, described = append(keys, c.Sets[name].Keys()...), append(described, c.Sets[name].described...)
	}
	return inOrder(keys, described)
}

// Partial reports whether the scores rest on only some of the questions.
func (c *Comparison) Partial() bool { return strings.Contains(c.Signature, "|partial:") }

// Describe is [Result.Describe] for a comparison.
func (c *Comparison) Describe(key string) Descriptor { return describe(key, c.described) }

// Standing is one model's scores. With several runs they are means, and Spread holds each metric's
// standard deviation across the runs.
type Standing struct {
	Name string `json:"name"`
	Runs int    `json:"runs"`
	Judgement
	Metrics Metrics            `json:"metrics"`
	Spread  map[string]float64 `json:"spread,omitempty"`
}

// Difference is model B's scores minus model A's.
type Difference struct {
	A       string            `json:"a"`
	B       string            `json:"b"`
	Metrics map[string]Change `json:"metrics"`
}

// Change is a difference in one metric, with its interval and its two-sided p-value.
type Change struct {
	Metric
	P float64 // NaN where there are too few rooms for a test
}

// Significant reports whether p is below 0.05. It is not adjusted for the number of comparisons.
func (c Change) Significant() bool { return c.P < 0.05 }

type changeJSON struct {
	metricJSON
	P           number `json:"p"`
	Significant bool   `json:"significant"`
}

// MarshalJSON implements json.Marshaler.
func (c Change) MarshalJSON() ([]byte, error) {
	return json.Marshal(changeJSON{c.forJSON(), number(c.P), c.Significant()})
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Change) UnmarshalJSON(data []byte) error {
	var in changeJSON
	err := json.Unmarshal(data, &in)
	*c = Change{in.metric(), float64(in.P)}
	return err
}

// warn adds a model's warnings. One that several models share is given once, under all their names.
func (c *Comparison) warn(name string, warnings []string) {
	for _, w := range warnings {
		at := slices.IndexFunc(c.Warnings, func(old string) bool { return strings.HasSuffix(old, ": "+w) })
		if at < 0 {
			c.Warnings = append(c.Warnings, name+": "+w)
		} else if names := strings.TrimSuffix(c.Warnings[at], ": "+w); !strings.HasSuffix(", "+names, ", "+name) {
			c.Warnings[at] = names + ", " + name + ": " + w
		}
	}
}
