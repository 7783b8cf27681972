package scannet

import (
	"fmt"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
)

// readGroups reads the aggregation file that fits the mesh: the first whose segments all exist,
// else the one that lacks the smallest share of them.
func readGroups(f *files.Raw, exists func(segment int) bool) (best []Group, warnings []string, err error) {
	bestPath, bestShare, bestMissing := "", 2.0, 0
	for _, path := range f.Groups {
		groups, err := readAggregation(path)
		if err != nil {
			return nil, nil, err
		}
		missing, total := 0, 0
		for _, g := range groups {
			total += len(g.Segments)
			for _, segment := range g.Segments {
				if !exists(segment) {
					missing++
				}
			}
		}
		if missing == 0 {
			return groups, nil, nil
		}
		if share := float64(missing) / float64(total); share < bestShare {
			best, bestPath, bestShare, bestMissing = groups, path, share, missing
		}
	}
	if bestShare > 0.5 {
		return nil, nil, fmt.Errorf("%s: %d of its segments are not in %s; they must be of the same scan and resolution",
			bestPath, bestMissing, f.Segments)
	}
	return best, []string{fmt.Sprintf("%s: segments in %s that have no vertices: %d", f.ID, filepath.Base(bestPath), bestMissing)}, nil
}

func readAggregation(path string) (groups []Group, err error) {
	read, err := segments.ReadGroups(path)
	for _, g := range read {
		groups = append(groups, Group(g.Group))
	}
	return groups, err
}
