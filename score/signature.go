package score

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/version"
	"github.com/sceneprobe/sceneprobe/scene"
)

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
		"protocol:" + cmp.Or(r.MetricsProtocol, r.protocol.Name),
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
