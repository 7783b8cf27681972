package score

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/internal/scoring/protocol"
	"github.com/sceneprobe/sceneprobe/internal/version"
	"github.com/sceneprobe/sceneprobe/scene"
)

// signature names all that the numbers depend on, besides the answers.
func (r *run) signature() string {
	var seeds []uint64
	for i := range r.probes {
		if seed := r.probes[i].Seed; seed != nil && !slices.Contains(seeds, *seed) {
			seeds = append(seeds, *seed)
		}
	}
	slices.Sort(seeds)
	parts := []string{
		"questions:" + r.hash,
		"design:" + r.design,
		"protocol:" + cmp.Or(r.MetricsProtocol, r.protocol.Name),
		"vocabulary:" + r.vocabulary(),
		fmt.Sprint("threshold:", r.Threshold),
		"seed:" + cmp.Or(strings.Join(lists.Map(seeds, func(seed uint64) string { return strconv.FormatUint(seed, 10) }), ","), "none"),
	}
	if suite := fingerprint.Suite(r.probes, r.hash); suite != "" && r.parts != nil {
		parts = slices.Insert(parts, 0, "suite:"+suite)
	}
	parts = append(parts, lists.Distinct(slices.Concat(r.settings, r.givenSettings()))...)
	if !r.counts.complete() {
		parts = append(parts, fmt.Sprintf("partial:%d/%d", r.counts.Answered, r.counts.Expected),
			"answered:"+fingerprint.IDs(lists.Map(r.items, func(it *item) string { return it.ID })))
	}
	return strings.Join(append(parts, "version:"+version.String()), "|")
}

// givenSettings names the options and scenes that bear on this run. None depends on what the replies say.
func (r *run) givenSettings() (settings []string) {
	if r.Benchmark != "" && (r.protocol.OwnScript || len(r.Metrics) > 0) {
		settings = append(settings, "benchmark:"+r.Benchmark)
	}
	if r.MetricsProtocol != "" && r.protocol.Name != protocol.Default {
		settings = append(settings, "text_protocol:"+r.protocol.Name)
	}
	if r.Lexicon != nil && r.Lexicon.Hash() != scene.DefaultLexicon().Hash() {
		settings = append(settings, "lexicon:"+r.Lexicon.Hash())
	}
	checked := map[string]scene.Scene{}
	for _, it := range r.items {
		if it.findings != nil {
			checked[it.SceneID] = *r.Scenes.Scene(it.SceneID)
		}
	}
	if len(checked) > 0 {
		settings = append(settings, "scenes:"+fingerprint.Scenes(slices.Collect(maps.Values(checked))))
	}
	return settings
}

// vocabulary names the vocabularies of the scenes that descriptions were checked against.
func (r *run) vocabulary() string {
	var names []string
	for _, it := range r.items {
		if it.findings != nil {
			names = append(names, cmp.Or(r.Scenes.Scene(it.SceneID).Vocabulary, scene.Raw))
		}
	}
	slices.Sort(names)
	return cmp.Or(strings.Join(slices.Compact(names), ","), scene.Raw)
}
