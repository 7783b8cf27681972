package benchmark

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ReadBoxes reads the proposals that replies name by id, for score.Options.Boxes. The file is one JSON object from each scan to
// its boxes: a list, where the id is the position, or an object whose keys end in the id. A box is written as a reply may write it.
// Any source that [dataset.Load] reads will do too, for a model that chose among annotated objects.
func ReadBoxes(path string) (*scene.Dataset, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return dataset.Load([]string{path}, dataset.Options{})
	}
	records, err := fileio.ReadRecords(path)
	if err != nil || len(records) != 1 || records[0].Cells || records[0].Has("scene_id") {
		d, notScenes := dataset.Load([]string{path}, dataset.Options{})
		if notScenes != nil && err == nil {
			err = fmt.Errorf(`%w; proposals may also be one JSON object, as in {"scene0011_00": [[x, y, z, dx, dy, dz]]}`, notScenes)
		}
		if notScenes == nil {
			err = nil
		}
		return d, err
	}
	if records[0].Err != nil {
		return nil, fileio.Errorf(path, records[0].Line, "%w", records[0].Err)
	}
	d := &scene.Dataset{}
	for _, f := range records[0].Fields {
		objects, err := proposalsIn(f.Value)
		if err != nil {
			return nil, fileio.Errorf(path, 0, "scan %.60q: %w", f.Name, err)
		}
		d.Scenes = append(d.Scenes, scene.Scene{ID: f.Name, Incomplete: true, Objects: objects})
	}
	d.Sort()
	for i := 1; i < len(d.Scenes); i++ {
		if d.Scenes[i].ID == d.Scenes[i-1].ID {
			return nil, fileio.Errorf(path, 0, "the scan %.60q is listed twice; keep one", d.Scenes[i].ID)
		}
	}
	return d, nil
}

var proposalKey = regexp.MustCompile(`^\D*(\d{1,9})>?$`)

func proposalsIn(boxes gjson.Result) (objects []scene.Object, err error) {
	if locs := boxes.Get("locs"); locs.IsArray() { // as Chat-Scene names them
		boxes = locs
	}
	if boxes.Type != gjson.JSON {
		return nil, fmt.Errorf("holds %.40s; give a list of boxes", boxes.Raw)
	}
	seen := map[int]bool{}
	boxes.ForEach(func(key, box gjson.Result) bool {
		id := len(objects)
		if boxes.IsObject() {
			number := proposalKey.FindStringSubmatch(key.Str)
			if number != nil {
				id, _ = strconv.Atoi(number[1])
			}
			if number == nil || seen[id] {
				err = fmt.Errorf(`the key %.40q must end in an id of its own, as in "obj_7"`, key.Str)
				return false
			}
		}
		found, _ := reply.Boxes(box.Raw, false)
		if len(found.Boxes) != 1 {
			err = fmt.Errorf(`proposal %d is no box; write [x, y, z, dx, dy, dz], or give "center" and "size", with no size below 0`, id)
			return false
		}
		seen[id], objects = true, append(objects, scene.Object{ID: id, Box: found.Boxes[0]})
		return true
	})
	slices.SortFunc(objects, func(a, b scene.Object) int { return a.ID - b.ID })
	return objects, err
}
