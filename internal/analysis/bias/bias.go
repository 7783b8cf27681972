// Package bias measures what a model could learn from a dataset without looking at a scene: which
// classes are nearly always there, which come together, and which answers keep recurring.
package bias

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// version is the format version of a [Result].
const version = 1

// Result is the bias of a dataset. Shares are fractions, and classes are counted in Unit.
type Result struct {
	V          int                    `json:"v"`
	Scenes     int                    `json:"scenes"`
	Rooms      int                    `json:"rooms"`
	Unit       stats.Unit             `json:"unit"`
	Vocabulary string                 `json:"vocabulary"`
	Split      string                 `json:"split,omitempty"`
	Complete   bool                   `json:"complete"` // false where the counts are only lower bounds
	Classes    []stats.ClassFrequency `json:"classes"`
	Pairs      []stats.ClassPair      `json:"pairs"`
	Datasets   []Dataset              `json:"datasets,omitempty"` // see [Result.AddDatasets]
	Questions  int                    `json:"questions,omitempty"`
	TopK       int                    `json:"top_k,omitempty"`
	Types      []TypeShare            `json:"types,omitempty"`
	Attributes []Attribute            `json:"attributes"`
	Warnings   []string               `json:"warnings"`

	pictures bool // every scene is one
}

// Measure counts the classes and their pairs. An empty vocabulary means the scenes' own.
//
// An incomplete scene does not show that a class is absent, so it is left out. Where every scene
// is incomplete they are all counted, and the result says that it holds lower bounds.
func Measure(d *scene.Dataset, vocabulary string, unit stats.Unit) (*Result, error) {
	r := &Result{V: version, Unit: unit, Complete: true, Attributes: []Attribute{}, Warnings: []string{}}
	counted := *d
	counted.Scenes = slices.DeleteFunc(slices.Clone(d.Scenes), func(s scene.Scene) bool { return s.Incomplete })
	switch incomplete := len(d.Scenes) - len(counted.Scenes); {
	case incomplete > 0 && len(counted.Scenes) == 0:
		counted.Scenes, r.Complete = d.Scenes, false
		r.Warnings = append(r.Warnings, "the scenes list only some of their objects, so counts and frequencies are lower bounds, and P(B|A) and lift may be off either way")
	case incomplete > 0:
		r.Warnings = append(r.Warnings, fmt.Sprintf("left out %d of %d scenes, which list only some of their objects", incomplete, len(d.Scenes)))
	}
	if r.pictures = !slices.ContainsFunc(counted.Scenes, func(s scene.Scene) bool { return s.Picture == nil }); r.pictures {
		r.Complete = false
		r.Warnings = append(r.Warnings, "these are counts of what was annotated, and a picture's annotators leave objects out")
	}
	r.allowForClasses(&counted)
	own := counted.Vocabularies()
	if vocabulary == "" && len(own) > 1 {
		return nil, fmt.Errorf("the scenes mix the vocabularies %s; choose one with Options.Vocabulary", strings.Join(own, " and "))
	}
	r.Vocabulary = cmp.Or(vocabulary, strings.Join(own, ""), scene.Raw)
	relabelled, unmapped, err := counted.Relabel(r.Vocabulary)
	if err != nil && len(d.Labels) == 0 && r.Vocabulary != scene.Raw {
		return nil, fmt.Errorf("%w; give it with Options.Labels", err)
	} else if err != nil {
		return nil, err
	}
	if len(unmapped) > 0 {
		r.Warnings = append(r.Warnings, unmappedWarning(unmapped, r.Vocabulary))
	}
	presence := stats.NewPresence(relabelled.Scenes, unit)
	r.Scenes, r.Rooms = len(counted.Scenes), counted.Rooms()
	r.Classes, r.Pairs = presence.Frequencies(), presence.Pairs()
	return r, nil
}

func unmappedWarning(unmapped map[string]int, vocabulary string) string {
	labels := slices.Sorted(maps.Keys(unmapped))
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(unmapped[b], unmapped[a]) })
	objects := lo.Sum(lo.Values(unmapped))
	examples := strings.Join(labels[:min(5, len(labels))], ", ")
	if len(labels) > 5 {
		examples += ", ..."
	}
	return fmt.Sprintf("labels with no %s class are kept as they are (labels: %d, objects: %d): %s", vocabulary, len(labels), objects, examples)
}

// Units returns the number of scans or rooms over which frequencies are taken.
func (r *Result) Units() int {
	if r.Unit == stats.PerRoom {
		return r.Rooms
	}
	return r.Scenes
}

// UnitName returns what [Result.Units] counts, for people: "scan", "room" or "picture".
func (r *Result) UnitName() string {
	if r.pictures {
		return "picture"
	}
	return string(r.Unit)
}
