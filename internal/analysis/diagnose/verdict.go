package diagnose

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Verdict names the biases that a model's hallucinations were shown to follow.
type Verdict string

// The verdicts.
const (
	Frequency     Verdict = "frequency"
	Cooccurrence  Verdict = "co-occurrence"
	Both          Verdict = "both"
	Neither       Verdict = "neither"
	TooLittleData Verdict = "too little data"
)

// largeEffect is the effect that an interval must rule out before a bias is said not to show.
const largeEffect = 0.1

// shown reports whether the whole interval is above 0.
func (e *Estimate) shown() bool { return e != nil && e.Low > 0 }

// open reports whether the data leave both no effect and a large one possible.
func (e *Estimate) open() bool { return e == nil || e.Low <= 0 && e.High > largeEffect }

func (r *Result) verdict() Verdict {
	e := r.Effects
	switch {
	case e.Frequency.shown() && e.Cooccurrence.shown():
		return Both
	case e.Frequency.shown():
		return Frequency
	case e.Cooccurrence.shown():
		return Cooccurrence
	case e.Frequency.open() || e.Cooccurrence.open():
		return TooLittleData
	case r.Correlations.Frequency.shown() && r.Correlations.Cooccurrence.shown(): // one of them, but which?
		return TooLittleData
	}
	return Neither
}

func (r *Result) finding() string {
	c := r.Counts
	if c.Cases == 0 && len(r.Attributes) > 0 {
		return r.attributeFinding()
	} else if c.Cases == 0 {
		return "No answer is about an object that its scene is known to lack, so there is no hallucination to trace."
	}
	opening := fmt.Sprintf("The model claims an absent object in %s of %s", table.Count(c.Hallucinated), table.Plural(c.Cases, "case"))
	if c.Descriptions > 0 && c.Questions == 0 { // its cases are every class of every scan, which would flatter it
		opening = fmt.Sprintf("The model names %s in %s", table.Plural(c.Hallucinated, "absent object"), table.Plural(c.Descriptions-c.NoScene, "description"))
	}
	const common, accompanied = "the more common the object is in the data", "where the object's usual companions are present"
	other := func(name string, e *Estimate) string {
		if e.open() {
			return "there is too little data to tell whether " + name + " matters too"
		}
		return name + " is not shown to add to that"
	}
	switch r.Verdict {
	case Both:
		return opening + ", more often " + common + ", and also " + accompanied + "."
	case Frequency:
		return opening + ", more often " + common + "; " + other("co-occurrence", r.Effects.Cooccurrence) + "."
	case Cooccurrence:
		return opening + ", more often " + accompanied + "; " + other("frequency", r.Effects.Frequency) + "."
	case Neither:
		return opening + ", and neither frequency nor co-occurrence, with the other held fixed, is shown to make that more likely."
	}
	if c.Hallucinated == 0 || c.Hallucinated == c.Cases {
		return opening + ", which leaves no difference for frequency or co-occurrence to explain."
	}
	if r.Correlations.Frequency.shown() {
		return opening + ", more often " + common + ", but there is too little data to tell frequency from co-occurrence."
	}
	return opening + ", and there is too little data to tell whether frequency or co-occurrence is behind that."
}

func (r *Result) attributeFinding() string {
	shown := lists.Filter(attributes, func(attribute string) bool { return r.Correlations.TopK[attribute].shown() })
	switch {
	case len(shown) > 0:
		return "On " + strings.Join(shown, " and ") + ", the model scores higher for the classes whose answers vary least, where guessing pays."
	case len(r.Correlations.TopK) > 0:
		return "The model is not shown to score higher for the classes whose color, shape or size varies least."
	}
	return "There is too little data to tell whether the model scores higher for the classes whose color, shape or size varies least."
}

func (r *Result) addWarnings() {
	c := r.Counts
	if r.Priors == allScenes && c.Cases > 0 {
		r.Warnings = append(r.Warnings, "no scene is known to be of the training split, so frequency and co-occurrence are counted over all the scenes")
	}
	for _, left := range []struct {
		n   int
		why string
	}{
		{c.Contradicted, `labelled "no" though the annotation has the object`},
		{c.Unparsed, "answered with neither yes nor no"},
		{c.NoScene, "on scenes that are not among those given, or whose annotation cannot show absence"},
		{c.NoClass, "on classes that no scene is annotated with"},
	} {
		if left.n > 0 {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the diagnosis leaves out %s %s", table.Plural(left.n, "item"), left.why))
		}
	}
}
