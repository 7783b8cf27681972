package score

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/protocol"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/internal/version"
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
	model    string
	counts   Counts
	items    []*item  // the answered probes, in the probes' order
	groups   []*group // those with an answer to their original
	tallies  []*tally
	settings []string // "name:value" for the signature, beyond the usual
	warnings []string
}

// A group is the items that are judged together.
type group struct {
	original *item
	variants []*item
	repeat   *item
	gaps     int // variants without an answer
}

func newRun(probes []record.Probe, answers []record.Answer, o Options) (*run, error) {
	p, err := pair(probes, answers)
	if err != nil {
		return nil, err
	}
	r := &run{Options: o, probes: probes, hash: record.Hash(probes), counts: p.counts, warnings: []string{}}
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
		return nil, errors.New(otherSet + "; score them against the file that was run, or join by id regardless with --partial")
	case otherSet != "":
		r.warn("%s", otherSet)
	case r.counts.Unknown > 0:
		r.warn("%s", p.differentSets())
	}
	if !r.counts.complete() {
		r.warn("partial result (%s): it is not comparable with one on the whole set", r.counts)
	}
	r.extract(p.answers)
	r.gather()
	r.slice()
	return r, r.checkDescriptions()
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

// gather sorts the items into groups.
func (r *run) gather() {
	byName := map[string]*group{}
	for _, it := range r.items {
		if it.Role == record.Original && byName[it.Group] == nil {
			byName[it.Group] = &group{original: it}
			r.groups = append(r.groups, byName[it.Group])
		}
	}
	for i := range r.probes {
		if g := byName[r.probes[i].Group]; g != nil && r.probes[i].Role == record.Variant {
			g.gaps++
		}
	}
	for _, it := range r.items {
		switch g := byName[it.Group]; {
		case g == nil:
		case it.Role == record.Variant:
			g.variants = append(g.variants, it)
			g.gaps--
		case it.Role == record.Repeat && g.repeat == nil:
			g.repeat = it
		}
	}
}

// graded returns the items of some forms whose truth is known. A repeat is a control, and is not graded.
func (r *run) graded(forms ...form) []*item {
	var items []*item
	for _, it := range r.items {
		if slices.Contains(forms, it.form) && len(it.Answers) > 0 && it.Role != record.Repeat {
			items = append(items, it)
		}
	}
	return items
}

// warnOfGaps says why a metric or an interval that the user may expect is absent or weak.
func (r *run) warnOfGaps(m Metrics) {
	untold := 0
	for _, g := range r.groups {
		if len(g.original.Answers) == 0 && g.original.form != description {
			untold++
		}
	}
	if untold > 0 {
		r.warn("no reference answers for %s, as in a test split: accuracy and the text metrics are absent there, "+
			"and only metrics that compare replies with each other apply", table.Plural(untold, "question"))
	}
	fewest := stats.MinRooms
	for _, metric := range m {
		fewest = min(fewest, metric.Rooms)
	}
	if fewest < stats.MinRooms {
		r.warn("only %s: an interval needs %d or more to be trusted", table.Plural(fewest, "room"), stats.MinRooms)
	}
}

// signature names all that the numbers depend on, besides the answers.
func (r *run) signature() string {
	var seeds []string
	for i := range r.probes {
		if seed := r.probes[i].Seed; seed != nil && !slices.Contains(seeds, strconv.FormatUint(*seed, 10)) {
			seeds = append(seeds, strconv.FormatUint(*seed, 10))
		}
	}
	parts := []string{
		"questions:" + r.hash,
		"protocol:" + r.protocol.Name,
		"vocabulary:" + r.vocabulary(),
		fmt.Sprint("threshold:", r.Threshold),
		"seed:" + cmp.Or(strings.Join(seeds, ","), "none"),
	}
	parts = append(parts, slices.Compact(slices.Sorted(slices.Values(r.settings)))...)
	if !r.counts.complete() {
		parts = append(parts, fmt.Sprintf("partial:%d/%d", r.counts.Answered, r.counts.Expected))
	}
	return strings.Join(append(parts, "version:"+version.String()), "|")
}
