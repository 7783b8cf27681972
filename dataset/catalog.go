package dataset

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A catalog is what a dataset says of its scans as a whole.
type catalog struct {
	rooms  map[string]string // by scan id
	splits map[string][]string
	labels scene.LabelTable
}

func newCatalog() *catalog {
	return &catalog{rooms: map[string]string{}, splits: map[string][]string{}, labels: scene.LabelTable{}}
}

// addToSplit takes the split's name as the dataset writes it, such as "Validation".
func (c *catalog) addToSplit(split string, ids ...string) {
	split = strings.ToLower(strings.TrimSpace(split))
	if split = cmp.Or(map[string]string{"training": "train", "validation": "val"}[split], split); split != "" {
		c.splits[split] = append(c.splits[split], ids...)
	}
}

func (c *catalog) addClass(vocabulary, label, class string) {
	if label == "" || class == "" {
		return
	}
	if c.labels[vocabulary] == nil {
		c.labels[vocabulary] = map[string]string{}
	}
	c.labels[vocabulary][label] = class
}

// readRows reads a table that has all of the columns, and no broken row.
func readRows(path string, columns ...string) ([]fileio.Record, error) {
	rows, err := fileio.ReadRecords(path, columns...)
	for _, r := range rows {
		if r.Err != nil {
			return nil, fileio.Errorf(path, r.Line, "%w; download the file again", r.Err)
		}
	}
	for _, column := range columns {
		if len(rows) > 0 && !rows[0].Has(column) {
			return nil, fileio.Errorf(path, 0, "has no column %s; download the dataset's own file, or move this one away from the scans", column)
		}
	}
	return rows, err
}

// A catalogFile is a file that a dataset keeps in or above its scans' folders.
type catalogFile struct {
	names []string // where it may lie within such a folder
	read  func(path string, into *catalog) error
	rooms bool // it says which scans show one place, and is missed if it is not found
}

// catalogs holds the files that were read, by path.
type catalogs map[string]*catalog

// find reads the nearest copy of the file above path, and returns nil if there is none. A link is searched from both its ends.
func (read catalogs) find(f catalogFile, path string) (*catalog, error) {
	const levels = 4
	path, _ = filepath.Abs(path) // fails only without a working folder, where reading fails too
	target, _ := filepath.EvalSymlinks(path)
	for _, dir := range slices.Compact([]string{path, target}) {
		for level := 0; level < levels && dir != ""; level, dir = level+1, filepath.Dir(dir) {
			file := existing(dir, f.names...)
			if file == "" {
				continue
			}
			if read[file] == nil {
				c := newCatalog()
				if err := f.read(file, c); err != nil {
					return nil, err
				}
				read[file] = c
			}
			return read[file], nil
		}
	}
	return nil, nil
}

// room returns the scan's [scene.Scene.Room], and whether its dataset should say and does not.
func (read catalogs) room(dataset, path, id string) (room string, missed *catalogFile, err error) {
	for i, f := range catalogFiles[dataset] {
		if !f.rooms {
			continue
		}
		c, err := read.find(f, path)
		if err != nil || c == nil || c.rooms[id] == "" {
			return "", &catalogFiles[dataset][i], err
		}
		if c.rooms[id] != id {
			room = c.rooms[id]
		}
	}
	return room, nil, nil
}

func (s Scan) room() (string, error) {
	room, _, err := catalogs{}.room(s.dataset, s.Path, s.ID)
	return room, err
}

// noteOrigin puts the scan's dataset and room where an edited copy keeps them, since its id will not tell.
func (s Scan) noteOrigin(m *scene.Mesh) error {
	if s.dataset == "" {
		return nil
	}
	room, err := s.room()
	m.Meta = lo.Assign(m.Meta, map[string]string{files.DatasetKey: s.dataset, files.RoomKey: cmp.Or(room, m.ID)})
	return err
}

// consultCatalogs gives each job its room, and d the splits and labels of the jobs' datasets. Splits
// of one name are joined, so that "val" is that of each dataset. A label keeps the class that it has.
func (o *Options) consultCatalogs(d *scene.Dataset, jobs []job) error {
	read, unplaced := catalogs{}, map[string][]string{}
	for i := range jobs {
		j := &jobs[i]
		if j.dataset == "" {
			continue
		}
		room, missed, err := read.room(j.dataset, j.origin, j.id)
		if err != nil {
			return err
		}
		if j.room = room; missed != nil {
			unplaced[missed.names[0]] = append(unplaced[missed.names[0]], j.id)
		}
		for _, f := range catalogFiles[j.dataset] {
			if _, err := read.find(f, j.origin); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unplaced)) {
		if ids := unplaced[name]; len(ids) > 1 {
			o.warnf("no %s nearby lists %s (%s), so each counts as a room of its own; if some show one place, intervals come out too narrow; put the dataset's file in a folder above them",
				name, table.Plural(len(ids), "scan"), some(ids))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(read)) {
		for name, ids := range read[path].splits {
			d.Splits[name] = lists.Distinct(slices.Concat(d.Splits[name], ids))
		}
		for vocabulary, classes := range read[path].labels {
			if d.Labels == nil {
				d.Labels = scene.LabelTable{}
			}
			maps.Copy(classes, d.Labels[vocabulary])
			d.Labels[vocabulary] = classes
		}
	}
	return nil
}
