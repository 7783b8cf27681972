package edit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The list of edits, and its format version.
const (
	editsFile = "edits.jsonl"
	version   = 1
)

// An entry is a line of the list of edits.
type entry struct {
	Version     int             `json:"v"`
	SceneID     string          `json:"scene_id"`
	Source      string          `json:"source"`
	From        string          `json:"from"` // "mesh" or "boxes"
	Op          Op              `json:"op"`
	Object      int             `json:"object"`
	Also        []int           `json:"also,omitempty"` // further objects that a removal took out
	Color       string          `json:"color,omitempty"`
	Donor       string          `json:"donor,omitempty"`
	DonorObject *int            `json:"donor_object,omitempty"`
	Offset      *pointcloud.Vec `json:"offset,omitempty"`
	IDs         map[int]int     `json:"ids"`
	Digest      string          `json:"digest"` // tells one edit from another, whatever its name
}

func newEntry(d *Draft) (entry, error) {
	e := entry{Version: version, Source: d.source.ID, From: "boxes", Op: d.edit.Op, Object: d.edit.Object, Also: d.also}
	if d.write != nil {
		e.From = "mesh"
	}
	switch e.Op {
	case Recolor:
		e.Color = d.edit.Color
	case Swap:
		e.Donor, e.DonorObject = d.edit.Donor.ID, new(d.edit.DonorObject)
	case Move:
		e.Offset = new(d.edit.Offset)
	}
	h := sha256.New()
	if err := json.NewEncoder(h).Encode(e); err != nil {
		return e, fmt.Errorf("cannot keep an edit of %s: %w", e.Source, err)
	}
	var data []byte // the same edit of a source with other labels or boxes is another scene
	for i := range d.Scene.Objects {
		o := &d.Scene.Objects[i]
		data = append(data, o.Label...)
		for _, v := range [...]float64{o.Min[0], o.Min[1], o.Min[2], o.Max[0], o.Max[1], o.Max[2]} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(v)))
		}
	}
	h.Write(data)
	e.IDs, e.Digest = maps.Clone(d.IDs), fmt.Sprintf("%.12x", h.Sum(nil))
	return e, nil
}

// A folder is the edited scenes that were found in a directory, and those that are to join them.
type folder struct {
	dir     string
	taken   map[string]bool   // ids in use, here or elsewhere
	named   map[string]string // ids by digest
	entries map[string][]byte // lines of the list of edits that were found, by id
	scenes  map[string][]byte // the same for the object table
	added   map[string]addition
	scans   []string // the edited scans that were found
}

type addition struct {
	entry entry
	scene *scene.Scene
}

func readFolder(dir string) (*folder, error) {
	f := &folder{dir, map[string]bool{}, map[string]string{}, map[string][]byte{}, map[string][]byte{}, map[string]addition{}, nil}
	if dir == "" {
		return f, nil
	}
	for _, list := range []string{editsFile, files.EditedTable, mesh.SplitFile} {
		if err := fileio.CheckOutput(filepath.Join(dir, list)); err != nil {
			return f, fmt.Errorf("%w, with another Options.Dir", err)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return f, fileio.OpenError(dir, err)
	}
	for _, file := range entries {
		switch name := file.Name(); name {
		case editsFile:
			err = f.readLines(name, f.entries)
		case files.EditedTable:
			err = f.readLines(name, f.scenes)
		default:
			f.taken[name] = true
			if id, ok := mesh.ScanOf(dir, name); ok {
				f.taken[id], f.scans = true, append(f.scans, id)
			}
		}
		if err != nil {
			return f, err
		}
	}
	return f, nil
}

func (f *folder) readLines(name string, lines map[string][]byte) error {
	path := filepath.Join(f.dir, name)
	records, err := fileio.ReadRecords(path)
	if err != nil {
		return err
	}
	for _, r := range records {
		id := r.Text("scene_id")
		var line bytes.Buffer
		if r.Err != nil || id == "" || json.Compact(&line, []byte(r.Raw)) != nil {
			return fileio.Errorf(path, r.Line, "not the record of an edited scene; mend the line, or use another folder")
		}
		if name == editsFile {
			if v := r.Text("v"); v != strconv.Itoa(version) {
				return fileio.Errorf(path, r.Line, "a list of edits of version %q, not %d; use another folder", v, version)
			}
			f.named[r.Text("digest")] = id
		}
		f.taken[id], lines[id] = true, line.Bytes()
	}
	return nil
}

// add reports whether the entry had not been added yet.
func (f *folder) add(e entry, s *scene.Scene) bool {
	_, known := f.added[e.SceneID]
	f.taken[e.SceneID], f.named[e.Digest], f.added[e.SceneID] = true, e.SceneID, addition{e, s}
	return !known
}

func (f *folder) write() error {
	if len(f.added) == 0 {
		return nil
	}
	added := slices.Collect(maps.Values(f.added))
	entries, scenes, errs := make([][]byte, len(added)), make([][]byte, len(added)), make([]error, len(added))
	parallel.For(len(added), func(i int) {
		if entries[i], errs[i] = fileio.Marshal(added[i].entry); errs[i] == nil {
			scenes[i], errs[i] = added[i].scene.MarshalJSON()
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	for i, a := range added {
		f.entries[a.entry.SceneID], f.scenes[a.entry.SceneID] = entries[i], scenes[i]
	}
	ids := map[string][]byte{}
	for id := range f.scenes {
		ids[id] = []byte(id)
	}
	for _, id := range f.scans {
		ids[id] = []byte(id)
	}
	if err := f.writeLines(editsFile, f.entries); err != nil {
		return err
	}
	if err := f.writeLines(files.EditedTable, f.scenes); err != nil {
		return err
	}
	return f.writeLines(mesh.SplitFile, ids)
}

// writeLines writes the lines in order of id.
func (f *folder) writeLines(name string, lines map[string][]byte) error {
	return fileio.UpdateFile(filepath.Join(f.dir, name), func(w io.Writer) error {
		for _, id := range slices.Sorted(maps.Keys(lines)) {
			if _, err := w.Write(append(bytes.TrimSpace(lines[id]), '\n')); err != nil {
				return err
			}
		}
		return nil
	})
}
