package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Unit is what counts as one observation of a class.
type Unit string

// The units. Any other value counts by scan.
const (
	PerScan Unit = "scan"
	PerRoom Unit = "room" // a room holds a class if any of its scans does
)

// ClassFrequency says how common a class is.
type ClassFrequency struct {
	Label     string  `json:"label"`
	Count     int     `json:"scenes"`    // units that hold the class
	Frequency float64 `json:"frequency"` // Count over all units
}

// ClassPair says how well the presence of class A predicts that of class B.
type ClassPair struct {
	A           string  `json:"a"`
	B           string  `json:"b"`
	Both        int     `json:"both"`        // units that hold A and B
	Conditional float64 `json:"p_b_given_a"` // P(B|A): Both over the units that hold A
	Lift        float64 `json:"lift"`        // P(B|A) / P(B), which is 1 for independent classes
}

// Presence records which classes each scan or room holds.
type Presence struct {
	labels []string // in alphabetical order
	counts []int    // of units, by position in labels
	units  [][]int  // the positions in labels of each unit's classes
}

// NewPresence gathers the classes of the scenes, whose labels must be in one vocabulary.
// A class that a scene does not list is taken as absent, so incomplete scenes give lower bounds.
func NewPresence(scenes []scene.Scene, unit Unit) *Presence {
	holders := map[string]map[int]bool{}
	units := map[string]int{}
	for i := range scenes {
		name := scenes[i].ID
		if unit == PerRoom {
			name = scenes[i].RoomID()
		}
		if _, seen := units[name]; !seen {
			units[name] = len(units)
		}
		for j := range scenes[i].Objects {
			label := scenes[i].Objects[j].Label
			if holders[label] == nil {
				holders[label] = map[int]bool{}
			}
			holders[label][units[name]] = true
		}
	}
	p := &Presence{labels: slices.Sorted(maps.Keys(holders)), units: make([][]int, len(units))}
	for class, label := range p.labels {
		p.counts = append(p.counts, len(holders[label]))
		for u := range holders[label] {
			p.units[u] = append(p.units[u], class)
		}
	}
	return p
}

// Frequencies returns every class, the most frequent first, and ties in alphabetical order.
func (p *Presence) Frequencies() []ClassFrequency {
	classes := make([]ClassFrequency, len(p.labels))
	for i, label := range p.labels {
		classes[i] = ClassFrequency{label, p.counts[i], float64(p.counts[i]) / float64(len(p.units))}
	}
	slices.SortStableFunc(classes, func(a, b ClassFrequency) int { return cmp.Compare(b.Count, a.Count) })
	return classes
}

// Pairs returns every ordered pair of different classes that occur together, the most frequent
// first, and ties in alphabetical order.
func (p *Presence) Pairs() []ClassPair {
	together := map[[2]int]int{}
	for _, classes := range p.units {
		for i, a := range classes {
			for _, b := range classes[:i] {
				together[[2]int{a, b}]++
			}
		}
	}
	pairs := make([]ClassPair, 0, 2*len(together))
	for key, both := range together {
		a, b := key[0], key[1]
		na, nb := float64(p.counts[a]), float64(p.counts[b])
		lift := float64(both) * float64(len(p.units)) / (na * nb)
		pairs = append(pairs,
			ClassPair{p.labels[a], p.labels[b], both, float64(both) / na, lift},
			ClassPair{p.labels[b], p.labels[a], both, float64(both) / nb, lift})
	}
	slices.SortFunc(pairs, func(x, y ClassPair) int {
		if x.Both != y.Both {
			return cmp.Compare(y.Both, x.Both)
		}
		return cmp.Or(strings.Compare(x.A, y.A), strings.Compare(x.B, y.B))
	})
	return pairs
}
