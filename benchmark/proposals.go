package benchmark

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ReadBoxes reads the proposals that replies name by id, for score.Options.Boxes. The file is one JSON object from each scan to
// its boxes: a list, where the id is the position, or an object whose keys end in the id. A box is written as a reply may write it.
// A file named *.pt is Chat-Scene's: a dict from each scan to its "locs", rows of centre and size.
// Any source that [dataset.Load] reads will do too, for a model that chose among annotated objects.
func ReadBoxes(path string) (*scene.Dataset, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return dataset.Load([]string{path}, dataset.Options{})
	}
	if strings.EqualFold(filepath.Ext(path), ".pt") {
		return readTorchBoxes(path)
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
	return sortedOnce(path, d)
}

func sortedOnce(path string, d *scene.Dataset) (*scene.Dataset, error) {
	d.Sort()
	for i := 1; i < len(d.Scenes); i++ {
		if d.Scenes[i].ID == d.Scenes[i-1].ID {
			return nil, fileio.Errorf(path, 0, "the scan %.60q is listed twice; keep one", d.Scenes[i].ID)
		}
	}
	return d, nil
}

func readTorchBoxes(path string) (*scene.Dataset, error) {
	value, err := pth.Read(path)
	if err != nil {
		return nil, err
	}
	scans, ok := value.(*pth.Dict)
	if !ok || len(scans.Keys) == 0 {
		return nil, fileio.Errorf(path, 0, "holds no dict of scans; give Chat-Scene's file of attributes")
	}
	d, taken := &scene.Dataset{}, map[*pth.Array]bool{}
	for i, key := range scans.Keys {
		id, _ := key.(string)
		boxes := scans.Values[i]
		if fields, ok := boxes.(*pth.Dict); ok {
			if at := slices.IndexFunc(fields.Keys, func(key any) bool { return key == "locs" }); at >= 0 {
				boxes = fields.Values[at]
			}
		}
		rows, ok := boxes.(*pth.Array)
		if id == "" || !ok || len(rows.Values) > 0 && (len(rows.Shape) != 2 || rows.Shape[1] != 6) {
			return nil, fileio.Errorf(path, 0, `entry %d (%.60q) has no "locs" with rows of x, y, z, dx, dy, dz; give the file of attributes, and not one of features`, i+1, id)
		}
		if len(rows.Values) > 0 && taken[rows] { // a pickle can name one array any number of times, at no cost
			return nil, fileio.Errorf(path, 0, "scan %.60q has the very array of another; give each scan its own boxes", id)
		}
		if taken[rows] = true; len(rows.Values) > 6*maxProposals {
			return nil, fileio.Errorf(path, 0, "scan %.60q: %w", id, errTooManyProposals)
		}
		s := scene.Scene{ID: id, Incomplete: true}
		for row := range slices.Chunk(rows.Values, 6) {
			box, ok := reply.BoxAround(pointcloud.Vec(row), pointcloud.Vec(row[3:]))
			if !ok {
				return nil, fileio.Errorf(path, 0, "scan %.60q: proposal %d is no box; give finite numbers, and no size below 0", id, len(s.Objects))
			}
			s.Objects = append(s.Objects, scene.Object{ID: len(s.Objects), Box: box})
		}
		d.Scenes = append(d.Scenes, s)
	}
	return sortedOnce(path, d)
}

const (
	maxProposals    = 10_000   // of one scan
	maxProposalText = 64 << 10 // bytes
)

var errTooManyProposals = fmt.Errorf("has more than the limit of %d proposals; keep the likeliest", maxProposals)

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
		if id == maxProposals {
			err = errTooManyProposals
			return false
		}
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
		if len(box.Raw) > maxProposalText {
			err = fmt.Errorf("proposal %d is longer than the limit of %d KiB; keep its box, and leave out its points", id, maxProposalText>>10)
			return false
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
