package score

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/stats"
)

// Descriptor says what a metric is called, how to read it and where it is shown. Only Key must be set.
type Descriptor struct {
	Key    string      // in results, such as "rouge_l"
	Label  string      // at the start of a sentence, such as "ROUGE-L"
	Better Direction   // empty where neither way is, as for the share of yeses
	Range  stats.Range // its scale before it is multiplied by 100, which shapes its interval
	// Weight is how much the metric tells, from 0 to 100. A printed breakdown has room for the weightiest
	// few above 0, and the report sums up a set by the weightiest that has a Headline.
	Weight   int
	Headline *Headline
	Panel    Panel  // the report's table that has a column for it, if any
	Chance   string // the key of its chance level, shown beside it by number of choices
	// Truthless marks a metric that compares replies with each other, and never looks at the truth.
	Truthless bool
	// Fault names the failure of an item or a group that has the worst value, 0 or 100.
	Fault string
}

// Direction is the way in which a metric is better.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// Headline is how a metric is put in words.
type Headline struct {
	Sentence string // with %s for the value
	Caveat   string
	Merit    string // the key of the metric that is tested against the blind model
	// Aside is the key of a second metric without which the first would mislead, and AsideSentence its wording.
	Aside, AsideSentence string
}

// Panel is a group of columns in the report.
type Panel string

// The panels.
const (
	WordingPanel     Panel = "wording"      // beside the objects, the random scenes and the opposites
	ObjectsPanel     Panel = "objects"      // the objects that descriptions name
	ClaimsPanel      Panel = "claims"       // what descriptions say that is false
	RandomScenePanel Panel = "random-scene" // one question in two rooms
	OppositePanel    Panel = "opposite"     // a question and its inverse
	ConsistencyPanel Panel = "consistency"  // other orders and other words
	DialoguePanel    Panel = "dialogue"     // turns about an edited scene
)

// descriptors holds those of all scorers, in their order.
var descriptors = func() (all []Descriptor) {
	for _, s := range scorers {
		all = append(all, s.metrics...)
	}
	return all
}()

func indexOf(among []Descriptor, key string) int {
	return slices.IndexFunc(among, func(d Descriptor) bool { return d.Key == key })
}

// describe returns the first descriptor with a key: one's own, else ours, else a bare one.
func describe(key string, own []Descriptor) Descriptor {
	d := Descriptor{Key: key}
	if i := indexOf(own, key); i >= 0 {
		d = own[i]
	} else if i := indexOf(descriptors, key); i >= 0 {
		d = descriptors[i]
	}
	d.Label = cmp.Or(d.Label, key)
	return d
}

// Describe returns the descriptor of one of the result's metrics. A result that was read from JSON
// knows only the keys of metrics that came from Options.Metrics.
func (r *Result) Describe(key string) Descriptor { return describe(key, r.described) }
