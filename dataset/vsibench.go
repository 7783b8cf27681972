package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
)

// vsiStart matches the start of one of VSI-Bench's box files: a scan's id, then its counts or its boxes.
var vsiStart = regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:\s*\{[^{}]*"object_(counts|bbox)"\s*:\s*\{`)

const maxVSIValues = 5_000_000

type vsiScan struct {
	Dataset string
	Counts  map[string]float64           `json:"object_counts"`
	Boxes   map[string][]json.RawMessage `json:"object_bbox"`
}

// addVSIBench adds one of VSI-Bench's *_meta_info files. They keep only some classes, and do not say
// which, so a scene's classes are those that the file lists for any scan of its dataset.
func (v *inventory) addVSIBench(path string, text []byte) error {
	var scans map[string]vsiScan
	if bytes.Count(text, []byte(",")) > maxVSIValues {
		return fileio.Errorf(path, 0, "more than the limit of %d million values; split the file", maxVSIValues/1_000_000)
	}
	if err := fileio.CheckJSON(path, text); err != nil {
		return err
	}
	if err := fileio.DecodeJSON(path, text, &scans); err != nil {
		return err
	}
	classes := map[string][]string{}
	for _, scan := range scans {
		classes[scan.source()] = slices.AppendSeq(classes[scan.source()], maps.Keys(scan.Boxes))
	}
	for source, labels := range classes {
		classes[source] = lists.Distinct(lists.Map(labels, strings.TrimSpace))
	}
	frame := v.frame
	for _, key := range slices.Sorted(maps.Keys(scans)) {
		id, scan := strings.TrimSpace(key), scans[key]
		v.jobs = append(v.jobs, job{origin: path, id: id, dataset: scan.source(), read: func() (scene.Scene, []string, error) {
			s, warnings, err := scan.scene(id, classes[scan.source()])
			if err != nil {
				return s, nil, fmt.Errorf("%s: scan %s: %w", path, id, err)
			}
			return frame.Convert(s), warnings, nil
		}})
	}
	return nil
}

// source returns the scan's [scene.Scene.Dataset].
func (v *vsiScan) source() string {
	if name := strings.ToLower(strings.TrimSpace(v.Dataset)); name != "scannet" {
		return name
	}
	return ""
}

// scene numbers the boxes from 0, in order of label and then as they are listed. A box that is listed twice
// is one object. A class whose boxes are not as many as its count is not among those that the scene lists in full.
func (v *vsiScan) scene(id string, classes []string) (s scene.Scene, warnings []string, err error) {
	s = scene.Scene{ID: id, Dataset: v.source(), Classes: classes}
	if id == "" || v.Boxes == nil {
		return s, nil, errors.New(`it has no id or no "object_bbox"; download the file again`)
	}
	partial := map[string]bool{}
	for _, label := range lists.Distinct(slices.AppendSeq(slices.Collect(maps.Keys(v.Boxes)), maps.Keys(v.Counts))) {
		name, distinct := strings.TrimSpace(label), map[scene.OrientedBox]bool{}
		if name == "" {
			return s, nil, errors.New("it has boxes with no label; download the file again")
		}
		for i, box := range v.Boxes[label] {
			o := scene.Object{ID: len(s.Objects), Label: name}
			if err := setOBB(&o, box); err != nil {
				return s, nil, fmt.Errorf("%s %d: %w", name, i+1, err)
			}
			if !distinct[*o.Oriented] {
				distinct[*o.Oriented], s.Objects = true, append(s.Objects, o)
			}
		}
		if count, counted := v.Counts[label]; counted && count != float64(len(distinct)) {
			partial[name] = true
			warnings = append(warnings, fmt.Sprintf("%s: VSI-Bench counts %v of %q but has boxes for %d, so that class is not taken as listed in full", id, count, name, len(distinct)))
		}
	}
	if len(partial) > 0 {
		s.Classes = lists.Filter(classes, func(class string) bool { return !partial[class] })
	}
	s.Incomplete = len(s.Classes) == 0
	return s, warnings, nil
}
