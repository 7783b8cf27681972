package dataset

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	labelFile = regexp.MustCompile(`^scannet(v2)?-labels\.combined\.tsv$`)
	splitFile = regexp.MustCompile(`^scannetv2_(.+)\.txt$`)
	// usualPlaces are where ScanNet's download and repository, and the code bases built on them,
	// keep the label table and the split lists.
	usualPlaces = []string{".", "tasks", "Tasks/Benchmark", "meta_data", "metadata", "meta", "splits"}
)

// nearby returns the files whose names match, nearest first: in the usual places of each path's
// folder and of the two above it. A link is searched around both its ends.
func nearby(paths []string, name *regexp.Regexp) []string {
	var files []string
	searched := map[string]bool{}
	for _, dir := range foldersAround(paths) {
		for _, place := range usualPlaces {
			place = filepath.Join(dir, place)
			if searched[place] {
				continue
			}
			searched[place] = true
			entries, _ := os.ReadDir(place)                  // most places do not exist
			for _, entry := range slices.Backward(entries) { // v2 before v1
				if name.MatchString(entry.Name()) {
					files = append(files, filepath.Join(place, entry.Name()))
				}
			}
		}
	}
	return files
}

func foldersAround(paths []string) []string {
	var folders []string
	for _, path := range paths {
		path, _ = filepath.Abs(path) // an empty result is passed over below
		target, _ := filepath.EvalSymlinks(path)
		for _, dir := range []string{path, target} {
			info, err := os.Stat(dir)
			if err != nil {
				continue
			}
			if !info.IsDir() {
				dir = filepath.Dir(dir)
			}
			folders = append(folders, dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
		}
	}
	return folders
}

// addLabels gives d the table that the options name, else the nearest one if it has none.
func (o *Options) addLabels(d *scene.Dataset, paths []string) (err error) {
	if o.Labels != "" {
		d.Labels, err = scannet.ReadLabels(o.Labels)
		return err
	}
	if d.Labels != nil {
		return nil
	}
	for _, path := range nearby(paths, labelFile) {
		if d.Labels, err = scannet.ReadLabels(path); err == nil {
			break
		}
		o.warnf("passed over a label table: %v", err)
	}
	return nil
}

// addSplits gives d the nearest list for each split that it lacks.
func (o *Options) addSplits(d *scene.Dataset, paths []string) {
	if d.Splits == nil {
		d.Splits = map[string][]string{}
	}
	for _, path := range nearby(paths, splitFile) {
		name := files.SplitName(path)
		if d.Splits[name] != nil {
			continue
		}
		if ids, err := scannet.ReadSplit(path); err != nil {
			o.warnf("passed over a split list: %v", err)
		} else {
			d.Splits[name] = ids
		}
	}
}

// FindSplit returns the scan ids of a split without reading any scene. The split is a list file,
// or the name of a list that lies near one of the paths.
func FindSplit(split string, near ...string) ([]string, error) {
	var d scene.Dataset
	new(Options).addSplits(&d, near)
	return resolveSplit(split, d.Splits)
}

func resolveSplit(split string, known map[string][]string) ([]string, error) {
	info, err := os.Stat(split)
	switch isFile := err == nil && !info.IsDir(); {
	case !isFile && known[split] != nil:
		return known[split], nil
	case isFile || strings.ContainsAny(split, `./\`):
		return scannet.ReadSplit(split)
	case len(known) == 0:
		return nil, fmt.Errorf("no list for the split %q was found nearby; give Options.Split the path of scannetv2_%s.txt", split, split)
	}
	return nil, suggest.Unknown("split", split, slices.Sorted(maps.Keys(known)))
}
