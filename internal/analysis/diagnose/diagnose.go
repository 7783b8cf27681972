// Package diagnose traces a model's errors to the bias of its data: whether it names absent objects
// because they are common or because their companions are present, and whether it answers best
// where the training answers vary least. It also finds sampling weights that flatten that bias.
//
// Every share, rate and score here is a fraction. What cannot be estimated is nil or left out, and
// never NaN.
package diagnose

import (
	"cmp"
	"errors"
	"math"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// version is the format version of a [Result] and of [Weights].
const version = 1

// ErrNothing says that no item is of a kind that can be diagnosed.
var ErrNothing = errors.New("nothing to diagnose: no answer is a description, or about the existence, color, shape or size of an object")

// Options adjusts [Run]. The zero value is the default.
type Options struct {
	Lexicon *scene.Lexicon // nil means the default
	// Training holds the questions that the model learned from, as benchmark.ReadTraining gives them.
	// Without them the Top-K ratios come from the references of the scored questions.
	Training []record.Probe
	TopK     int // 0 means 3
}

// Result is the diagnosis of one run of a model.
type Result struct {
	V       int     `json:"v"`
	Verdict Verdict `json:"verdict"`
	Finding string  `json:"finding"` // one plain sentence
	// Priors says where frequencies and P(B|A) were counted: "train" or "all".
	Priors      string `json:"priors"`
	PriorScenes int    `json:"prior_scenes"`
	Counts      Counts `json:"counts"`

	Classes    []Class     `json:"classes"`    // the most often hallucinated first
	Pairs      []Pair      `json:"pairs"`      // the greatest excess first
	Attributes []Attribute `json:"attributes"` // by attribute, then the most asked first
	TopK       int         `json:"top_k"`

	Correlations Correlations `json:"correlations"`
	Effects      Effects      `json:"effects"`
	Warnings     []string     `json:"warnings"`
}

// Counts says what the diagnosis rests on. A case is a chance to hallucinate: a class that a scan
// lacks, with a description of the scan or a question on whether the class is there.
type Counts struct {
	Descriptions int `json:"descriptions"`
	Questions    int `json:"questions"` // on existence, whatever their label
	Cases        int `json:"cases"`
	Hallucinated int `json:"hallucinated"` // cases in which the model named the class, or said yes
	Rooms        int `json:"rooms"`
	// Doubtful cases have something in the room that could be of the class. They count in the
	// rates and not in the effects.
	Doubtful int `json:"doubtful"`

	// These items are left out.
	Contradicted int `json:"contradicted"` // labelled "no", though the scan holds the class
	Unparsed     int `json:"unparsed"`     // answered with neither yes nor no
	NoScene      int `json:"no_scene"`     // on a scene that is unknown or cannot show absence
	NoClass      int `json:"no_class"`     // on a class that no scene is annotated with
}

// Class is how often a model claims one class where there is none.
type Class struct {
	Label     string  `json:"label"`
	Frequency float64 `json:"frequency"`
	// Conditional is the highest P(class|A) among the classes A of a scan, averaged over the cases.
	Conditional  float64 `json:"p_b_given_a"`
	N            int     `json:"n"` // cases; a rate on fewer than [MinCases] says little
	Hallucinated int     `json:"hallucinated"`
	Rate         float64 `json:"rate"`
	// Enough says that it is correlated: it has enough cases, and the model was asked about it or names it somewhere.
	Enough bool `json:"enough"`
}

// Pair is how often a model claims B in the scans that lack it and hold its companion A.
type Pair struct {
	A            string  `json:"a"`
	B            string  `json:"b"`
	Conditional  float64 `json:"p_b_given_a"`
	Lift         float64 `json:"lift"`
	N            int     `json:"n"` // cases of B with A
	Hallucinated int     `json:"hallucinated"`
	Rate         float64 `json:"rate"`
	NWithout     int     `json:"n_without"` // cases of B without A
	RateWithout  float64 `json:"rate_without"`
	Excess       float64 `json:"excess"` // N·(Rate − RateWithout): the hallucinations that come with A
}

// Attribute sets how much the answers about an attribute of a class repeat against the model's score.
type Attribute struct {
	Label     string  `json:"label"`
	Attribute string  `json:"attribute"` // color, shape or size
	Ratio     float64 `json:"top_k_ratio"`
	Answers   int     `json:"answers"` // that Ratio is taken over
	N         int     `json:"n"`       // scored questions
	RougeL    float64 `json:"rouge_l"` // their mean
	// Enough says that there are enough answers and questions to plot and correlate it.
	Enough bool `json:"enough"`
}

// Estimate is a value with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	N     int     `json:"n"` // independent units: classes or rooms
}

func estimate(value, low, high float64, n int) *Estimate {
	if sum := value + low + high; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil
	}
	return &Estimate{value, low, high, n}
}

// Correlations holds Spearman's ρ over classes. The first two rise together, as P(B|A) mostly
// restates how common B is; [Effects] tells them apart.
type Correlations struct {
	Frequency    *Estimate            `json:"frequency"`    // of a class's Rate with its Frequency
	Cooccurrence *Estimate            `json:"cooccurrence"` // of a class's Rate with its Conditional
	TopK         map[string]*Estimate `json:"top_k"`        // of RougeL with Ratio, by attribute
}

// Effects holds the rise in the hallucination rate with each bias, while the other is held fixed.
type Effects struct {
	Frequency    *Estimate `json:"frequency"`    // for each doubling of frequency, at the same P(B|A)
	Cooccurrence *Estimate `json:"cooccurrence"` // for each 0.1 of P(B|A), within one class
}

// Run diagnoses the scored items of one model. The dataset should hold the training scenes as well
// as those that were asked about. It returns [ErrNothing] where no item is of use.
func Run(items []score.Item, d *scene.Dataset, o Options) (*Result, error) {
	if d == nil {
		return nil, errors.New("a diagnosis needs the scenes; give them with Options.Scenes")
	}
	if o.Lexicon == nil {
		o.Lexicon = scene.DefaultLexicon()
	}
	r := &Result{V: version, TopK: cmp.Or(o.TopK, 3), Warnings: []string{}}
	p := newPriors(d, o.Lexicon)
	r.Priors, r.PriorScenes = p.source, len(p.scenes)
	cases := gather(items, d, p, &r.Counts)
	r.addAttributes(items, d, o.Training)
	if r.Counts.Descriptions+r.Counts.Questions+len(r.Attributes) == 0 {
		return nil, ErrNothing
	}
	r.Classes, r.Pairs = classRates(cases, p), pairRates(cases, p)
	r.Correlations.Frequency = spearman(r.Classes, func(c Class) (x, y float64, enough bool) { return c.Frequency, c.Rate, c.Enough })
	r.Correlations.Cooccurrence = spearman(r.Classes, func(c Class) (x, y float64, enough bool) { return c.Conditional, c.Rate, c.Enough })
	r.Effects = effects(cases, p)
	r.Verdict = r.verdict()
	r.Finding = r.finding()
	r.addWarnings()
	return r, nil
}
