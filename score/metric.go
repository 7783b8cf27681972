package score

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/stats"
)

// Metrics maps a metric's key, such as "rouge_l", to its value.
type Metrics map[string]Metric

// Overall is the key of a benchmark's own headline.
const Overall = "overall"

// Keys returns the metrics' keys in the order in which papers print them.
func (m Metrics) Keys() []string { return inOrder(slices.Collect(maps.Keys(m)), nil) }

// Keys returns the keys of the result's metrics and of its sets': a benchmark's headline, sight,
// the rest of Options.Metrics in their order, and then ours.
func (r *Result) Keys() []string {
	keys, described := slices.Collect(maps.Keys(r.Metrics)), slices.Clone(r.described)
	for _, name := range slices.Sorted(maps.Keys(r.Sets)) {
		keys, described = slices.AppendSeq(keys, maps.Keys(r.Sets[name].Metrics)), append(described, r.Sets[name].described...)
	}
	return inOrder(keys, described)
}

// inOrder sorts keys for printing, and drops repeats. One that nothing describes comes last.
func inOrder(keys []string, described []Descriptor) []string {
	order := append([]string{Overall}, sightKeys...)
	for _, d := range described {
		if indexOf(descriptors, d.Key) < 0 {
			order = append(order, d.Key)
		}
	}
	for _, d := range descriptors {
		order = append(order, d.Key)
	}
	slices.SortFunc(keys, func(a, b string) int {
		return cmp.Or(cmp.Compare(uint(slices.Index(order, a)), uint(slices.Index(order, b))), cmp.Compare(a, b))
	})
	return slices.Compact(keys)
}

// Metric is a score times 100, as papers print it, with its 95% interval. What is undefined is NaN,
// and null in JSON.
type Metric struct {
	Value, Low, High float64
	N                int // the items or groups that it was computed from
	Rooms            int // the independent units among them
	// Tested marks a metric that is tested against 0, as sight is, and P is then the two-sided p-value.
	Tested bool
	P      float64
}

// tested is a metric with its p-value, if it has one.
func tested(e stats.Estimate) Metric {
	m := metricOf(e)
	if p := e.P(); !math.IsNaN(p) {
		m.Tested, m.P = true, p
	}
	return m
}

func metricOf(e stats.Estimate) Metric {
	return Metric{Value: 100 * e.Value, Low: 100 * e.Low, High: 100 * e.High, N: e.N, Rooms: e.Rooms}
}

type metricJSON struct {
	Value number  `json:"value"`
	Low   number  `json:"low"`
	High  number  `json:"high"`
	N     int     `json:"n"`
	Rooms int     `json:"rooms"`
	P     *number `json:"p,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (m Metric) MarshalJSON() ([]byte, error) {
	return json.Marshal(m.forJSON())
}

func (m Metric) forJSON() metricJSON {
	out := metricJSON{Value: number(m.Value), Low: number(m.Low), High: number(m.High), N: m.N, Rooms: m.Rooms}
	if m.Tested {
		out.P = new(number(m.P))
	}
	return out
}

func (in metricJSON) metric() Metric {
	m := Metric{Value: float64(in.Value), Low: float64(in.Low), High: float64(in.High), N: in.N, Rooms: in.Rooms}
	if in.P != nil {
		m.Tested, m.P = true, float64(*in.P)
	}
	return m
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *Metric) UnmarshalJSON(data []byte) error {
	var in metricJSON
	err := json.Unmarshal(data, &in)
	*m = in.metric()
	return err
}

// number is a float64 that is null in JSON where it is NaN. It is rounded to twelve digits, which
// hides the last bits in which processors differ.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', 12, 64), nil
}

func (n *number) UnmarshalJSON(data []byte) error {
	*n = number(math.NaN())
	return json.Unmarshal(data, (*float64)(n))
}
