// Package score turns a model's replies into metrics with room-level intervals.
//
// Scoring has four steps. Each reply is read, as its probe's form of answer says. Each item is judged,
// and each group of probes reduced, to a few additive statistics. Those are aggregated by room, and
// each metric is a function of the sums. A [Custom] metric takes the same path.
//
// Errors and warnings name what cures them as a Go caller writes it, such as Options.Partial.
package score

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// DefaultThreshold is the ROUGE-L above which the 3D paper takes two answers to be the same.
const DefaultThreshold = 0.66

// Options adjusts [Score]. The zero value is the default.
type Options struct {
	// Partial scores what is there in spite of missing, failed or malformed answers. The signature
	// then says so.
	Partial bool
	// Malformed holds an error for each line of the answer files that could not be read. They are
	// counted, and stop the scoring as missing answers do. [Compare] ignores them.
	Malformed []error
	// Threshold replaces [DefaultThreshold] unless it is 0.
	Threshold float64
	// Protocol names the code base whose scoring of free text to reproduce: one of [Protocols].
	// Empty means the default.
	Protocol string
	// Benchmark is "sqa3d" where the questions are SQA3D's, which some code bases score differently.
	Benchmark string
	// Lexicon says which words name the same class. Nil means the default.
	Lexicon *scene.Lexicon
	// Scenes holds the scans that descriptions are checked against, and that the context guesser is told of.
	Scenes *scene.Dataset
	// Boxes holds the proposals that the ids in replies for boxes stand for, as the objects of each scan.
	// The true boxes are those of Scenes.
	Boxes *scene.Dataset
	// Meteor supplies METEOR's word lists. It is called at most once, and only where there is free text
	// to score. Where it is nil or returns nil, the result has no meteor. The caller closes what it opens.
	Meteor func() (*text.Meteor, error)
	// Metrics are the caller's own, computed beside those that fit the probes.
	Metrics []Custom
	// MetricsProtocol names the code base whose arithmetic Metrics follow, if any. The signature then gives it as the protocol.
	MetricsProtocol string
	// ForSet, if given, adjusts a copy of the options for one set of a file of several; see [record.Sets].
	ForSet func(name string, o *Options)

	guesses  *contextGuesses
	division *division
}

func (o Options) withDefaults() Options {
	o.Threshold, o.Protocol = cmp.Or(o.Threshold, DefaultThreshold), cmp.Or(o.Protocol, protocol.Default)
	if o.Meteor == nil {
		o.Meteor = func() (*text.Meteor, error) { return nil, nil }
	}
	o.Meteor, o.guesses = sync.OnceValues(o.Meteor), cmp.Or(o.guesses, &contextGuesses{})
	o.division = cmp.Or(o.division, &division{})
	return o
}

// Protocols lists the values of Options.Protocol, the default first.
func Protocols() []string { return protocol.Names() }

// A scorer is some metrics that are computed together. Scorers work side by side, and do not change the run.
type scorer struct {
	// tally judges items or reduces groups. Its tallies are empty where they do not fit the run.
	tally func(*run) []*tally
	// metrics describes its keys, apart from those that it shares with an earlier scorer.
	metrics []Descriptor
}

// scorers are in the order in which their metrics are printed.
var scorers = []scorer{
	sightScorer,
	markScorer,
	exactMatchScorer,
	ngramScorer,
	{tally: quirks},
	accuracyScorer,
	numberScorer,
	groundingScorer,
	captionScorer,
	yesOrNoScorer,
	descriptionScorer,
	consistencyScorer,
	turnsScorer,
	dialogueScorer,
	hallucinationScorer,
	verifiedScorer,
	repeatScorer,
}

// Score computes every metric that fits the probes. It returns an [*IncompleteError] where answers
// are missing, failed or malformed, unless the options allow that. The result refers to the probes
// and the answers, which must not change while it is in use.
func Score(probes []record.Probe, answers []record.Answer, o Options) (*Result, error) {
	o = o.withDefaults()
	if !(o.Threshold > 0 && o.Threshold < 1) {
		return nil, fmt.Errorf("the threshold is %v; it must lie between 0 and 1", o.Threshold)
	}
	if len(probes) == 0 {
		return nil, errors.New("there are no questions to score")
	}
	r, err := newRun(record.InRooms(probes, o.Scenes), answers, o)
	if err != nil {
		return nil, err
	}
	r.ofReplies = len(r.warnings)
	if err := r.judge(); err != nil {
		return nil, err
	}
	result := &Result{V: resultVersion, Model: r.model, Counts: r.counts, Reading: r.reading, run: r}
	result.aggregate(r.tallies)
	for _, t := range r.tallies {
		if len(t.verdicts) > 0 {
			result.described = append(result.described, t.about...)
		}
		if t.finish != nil {
			t.finish(result)
		}
	}
	result.Judgement = judgementOf([]*Result{result}, result.Metrics)
	r.warnOfGaps(result.Metrics)
	if err := r.scoreSets(result); err != nil {
		return nil, err
	}
	result.Signature, result.Warnings = r.signature(), r.warnings
	return result, nil
}

// judge gathers the statistics of our metrics, and then of the caller's, which may build on them.
func (r *run) judge() error {
	tallies := make([][]*tally, len(scorers))
	parallel.For(len(scorers), func(i int) { tallies[i] = scorers[i].tally(r) })
	for i, s := range scorers {
		if err := r.take(s.metrics, tallies[i]...); err != nil {
			return err
		}
	}
	if len(r.Metrics) == 0 {
		return nil
	}
	items, public := r.publish()
	for _, c := range r.Metrics {
		if ours := r.tallyOf(c.Key); c.Replaces && ours != nil && len(ours.measures) == 1 {
			ours.verdicts = nil
		}
		t := c.tally(r, public)
		c.warn(t, r, items, public)
		if err := r.take([]Descriptor{c.Descriptor}, t); err != nil {
			return err
		}
	}
	return nil
}
