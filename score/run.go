package score

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A run is a probe set with a model's answers, on its way to a [Result].
type run struct {
	Options
	probes   []record.Probe
	protocol protocol.Protocol
	hash     string
	design   string // see [fingerprint.Design]
	model    string
	counts   Counts
	reading  Reading
	items    []*item   // the answered probes, in the probes' order
	groups   []*group  // those with an answer to their original
	prompts  []*prompt // those that were put to different scenes
	tallies  []*tally
	settings []string // "name:value" for the signature, beyond the usual
	warnings []string

	answers   []*record.Answer // by the probe's position
	parts     []part           // nil unless the probes are several sets
	unpooled  []string         // the keys that mean different things in different sets
	ofReplies int              // how many of the warnings come from joining and reading, and so hold for no one set

	anyTargets bool // its probes for boxes ask for all that fits, and not for one

	classesInRooms int // the units of sight, where they are not rooms; see [classesInRooms]
}

func newRun(probes []record.Probe, answers []record.Answer, o Options) (*run, error) {
	r := &run{Options: o, probes: probes, warnings: []string{}}
	var p *pairing
	var err error
	parallel.Do(
		func() { r.design = fingerprint.Design(probes) },
		func() { r.hash, r.parts = record.Hash(probes), o.division.of(probes) },
		func() { p, err = pair(probes, answers) },
	)
	if err != nil {
		return nil, err
	}
	r.counts, r.answers = p.counts, p.answers
	r.counts.Malformed = len(o.Malformed)
	if r.protocol, err = protocol.Named(o.Protocol, o.Benchmark); err != nil {
		return nil, err
	}
	from := provenanceOf(answers)
	if r.model, err = from.model(); err != nil {
		return nil, err
	}
	otherSet := from.otherSet(r.hash)
	switch {
	case !r.counts.complete() && (!o.Partial || r.counts.Answered == 0):
		details := append(p.gaps(probes, o.Malformed), from.missingShards(), otherSet)
		return nil, &IncompleteError{r.counts, slices.DeleteFunc(details, func(s string) bool { return s == "" })}
	case otherSet != "" && r.counts.Unknown == 0 && !o.Partial:
		return nil, errors.New(otherSet + "; score them against the file that was run, or join by id regardless with Options.Partial")
	case otherSet != "":
		r.warn("%s", otherSet)
	case r.counts.Unknown > 0:
		r.warn("%s", p.differentSets())
	}
	if !r.counts.complete() {
		r.warn("partial result (%s): it is not comparable with one on the whole set", r.counts)
	}
	if err := r.arrange(p.answers); err != nil {
		return nil, err
	}
	if err := r.locate(); err != nil {
		return nil, err
	}
	return r, r.checkDescriptions()
}

// arrange reads each probe's answer, and sorts the items into groups, slices and prompts.
func (r *run) arrange(answers []*record.Answer) error {
	if err := r.read(answers); err != nil {
		return err
	}
	r.gather()
	r.slice()
	r.gatherPrompts()
	return nil
}

func (r *run) lexicon() *scene.Lexicon {
	if r.Lexicon != nil {
		return r.Lexicon
	}
	return scene.DefaultLexicon()
}

func (r *run) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// graded returns the graded items of a form.
func (r *run) graded(f *form) []*item {
	return slices.DeleteFunc(slices.Clone(r.items), func(it *item) bool { return it.form != f || !it.graded() })
}

// warnOfGaps says why a metric or an interval that the user may expect is absent or weak.
func (r *run) warnOfGaps(m Metrics) {
	untold := 0
	for _, g := range r.groups {
		if !g.original.graded() && g.original.form != descriptionForm {
			untold++
		}
	}
	if untold > 0 {
		r.warn("no reference answers for %s, as in a test split: accuracy and the text metrics are absent there, "+
			"and only metrics that compare replies with each other apply", table.Plural(untold, "question"))
	}
	r.warnOfFewRooms(m)
}

// warnOfFewRooms warns of a set with too few rooms, and names the metrics that cover fewer than the others.
func (r *run) warnOfFewRooms(m Metrics) {
	const advice = "only %s: an interval needs %d or more to be trusted"
	most, keys := 0, map[int][]string{}
	for _, key := range m.Keys() {
		rooms := m[key].Rooms
		most, keys[rooms] = max(most, rooms), append(keys[rooms], key)
	}
	if len(keys) > 0 && most < stats.MinRooms {
		r.warn(advice, table.Plural(most, "room"), stats.MinRooms)
	}
	for rooms := range min(most, stats.MinRooms) {
		if narrow := keys[rooms]; len(narrow) > 0 {
			verb := map[bool]string{true: "rests", false: "rest"}[len(narrow) == 1]
			r.warn("%s %s on "+advice, strings.Join(narrow, ", "), verb, table.Plural(rooms, "room"), stats.MinRooms)
		}
	}
}
