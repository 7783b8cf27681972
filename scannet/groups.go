package scannet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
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

// readAggregation reads one aggregation file. Entries with the same id and label are one group.
func readAggregation(path string) ([]Group, error) {
	var file struct {
		SegGroups []struct {
			ID, ObjectID json.Number
			Segments     segmentList
			Label        string
		}
	}
	if err := readJSON(path, &file); err != nil {
		return nil, err
	}
	if file.SegGroups == nil {
		return nil, fmt.Errorf("%s: no \"segGroups\" list; download the file again", path)
	}
	groups := make([]Group, 0, len(file.SegGroups))
	position := make(map[int]int, len(file.SegGroups))
	for i, entry := range file.SegGroups {
		number, err := cmp.Or(entry.ObjectID, entry.ID).Float64()
		id, whole := wholeNumber(number)
		label := strings.Join(strings.Fields(entry.Label), " ")
		if err != nil || !whole || id < 0 || label == "" || entry.Segments == nil {
			return nil, fmt.Errorf("%s: entry %d of segGroups needs an objectId of 0 or more, a label and segments", path, i+1)
		}
		switch at, seen := position[id]; {
		case !seen:
			position[id] = len(groups)
			groups = append(groups, Group{ID: id, Label: label, Segments: entry.Segments})
		case groups[at].Label == label:
			groups[at].Segments = append(groups[at].Segments, entry.Segments...)
		default:
			return nil, fmt.Errorf("%s: objectId %d is both %q and %q; give each object its own id", path, id, groups[at].Label, label)
		}
	}
	return groups, nil
}

// wholeNumber converts an id that was stored as a floating-point number.
func wholeNumber(v float64) (int, bool) {
	if !(v >= -1<<53 && v <= 1<<53) {
		return 0, false
	}
	return int(v), float64(int(v)) == v
}

// readJSON decodes a file, naming the line of any fault.
func readJSON(path string, v any) error {
	text, err := fileio.ReadText(path)
	if err != nil {
		return err
	}
	if bytes.Count(text, []byte(",")) > fileio.MaxValues {
		return fileio.Errorf(path, 0, "more than the limit of %d million values; use a coarser mesh", fileio.MaxValues/1_000_000)
	}
	err = json.Unmarshal(text, v)
	if err == nil {
		return nil
	}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = wrong.Offset, fmt.Errorf("unexpected %s in %s", wrong.Value, cmp.Or(wrong.Field, "place of an object"))
	} else {
		return fileio.Errorf(path, 0, "%v; download the file again", err)
	}
	line := 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))
	return fileio.Errorf(path, line, "%v; download the file again", err)
}
