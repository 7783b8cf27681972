package score

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// provenance is what the answers say about the run that made them.
type provenance struct {
	models, hashes, shards map[string]bool
}

func provenanceOf(answers []record.Answer) provenance {
	p := provenance{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	note := func(seen map[string]bool, value string) {
		if value != "" {
			seen[value] = true
		}
	}
	for i := range answers {
		note(p.models, answers[i].Model)
		note(p.hashes, answers[i].ProbesHash)
		note(p.shards, answers[i].Shard)
	}
	return p
}

// model returns the one model that gave the answers, or "" where they do not say.
func (p provenance) model() (string, error) {
	models := slices.Sorted(maps.Keys(p.models))
	if len(models) > 1 {
		return "", fmt.Errorf("the answers come from several models (%s), but the files of one score are shards of one run; "+
			"score each on its own, or use compare", strings.Join(models, ", "))
	}
	return strings.Join(models, ""), nil
}

// otherSet describes answers that were made for another probe set than the one with this hash.
func (p provenance) otherSet(hash string) string {
	for _, other := range slices.Sorted(maps.Keys(p.hashes)) {
		if other != hash {
			return fmt.Sprintf("the sets differ: the answers were made for the probe set %s and this is %s, "+
				"so an id may stand for another question or scene", other, hash)
		}
	}
	return ""
}

// missingShards names the shards of the run of which no answer was seen.
func (p provenance) missingShards() string {
	const most = 20
	var missing []string
	for _, shard := range slices.Sorted(maps.Keys(p.shards)) {
		var i, n int
		if _, err := fmt.Sscanf(shard, "%d/%d", &i, &n); err != nil {
			continue
		}
		for i = 0; i < n && len(missing) < most; i++ {
			if name := fmt.Sprintf("%d/%d", i, n); !p.shards[name] && !slices.Contains(missing, name) {
				missing = append(missing, name)
			}
		}
	}
	if len(missing) == 0 {
		return ""
	}
	return "no answers from shard " + strings.Join(missing, ", ") + "; name every shard's file"
}
