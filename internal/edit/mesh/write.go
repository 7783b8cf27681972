package mesh

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	// SplitFile lists the edited scans of a folder, as the split "edited".
	SplitFile = "scannetv2_edited.txt"
	// RecordSuffix ends the name of the file that holds an edited scan's Record.
	RecordSuffix = ".edit.json"

	firstRescan = 50 // ScanNet's own rescans stay far below
)

// Record says where an edited scan came from.
type Record struct {
	V      int         `json:"v"`
	Scene  string      `json:"scene"`
	Source string      `json:"source"`
	Edits  []string    `json:"edits"`
	IDs    map[int]int `json:"ids"` // see Result.IDs
	Path   string      `json:"-"`   // where it was written
}

// Record describes the result as a scan named newID.
func (r *Result) Record(newID string) Record {
	return Record{V: 1, Scene: newID, Source: r.Scan.ID, Edits: r.Edits, IDs: r.IDs}
}

// FreeID returns the first name for a rescan of the source's room, from _50 up, that dir lacks.
func FreeID(dir, sourceID string) string {
	for n := firstRescan; ; n++ {
		id := fmt.Sprintf("%s_%d", scene.RoomOf(sourceID), n)
		if !taken(dir, id) && id != sourceID {
			return id
		}
	}
}

// taken reports whether dir has a folder or a record of that name.
func taken(dir, id string) bool {
	_, noFolder := os.Lstat(filepath.Join(dir, id))
	_, noRecord := os.Lstat(filepath.Join(dir, id+RecordSuffix))
	return noFolder == nil || noRecord == nil
}

// ScanOf returns the id of the edited scan that an entry of dir stands for: its folder, or its record if it has no folder.
func ScanOf(dir, entry string) (id string, ok bool) {
	if id, ok := strings.CutSuffix(entry, RecordSuffix); ok {
		return id, true
	}
	_, err := os.Stat(filepath.Join(dir, entry, entry+RecordSuffix))
	return entry, err == nil
}

// Write puts the result in dir as the scan newID, with its Record, and lists it in dir's SplitFile. A raw
// scan takes ScanNet's layout, and a preprocessed one keeps its own. The scan appears whole or not at all.
// One that exists is never replaced: the error is then fs.ErrExist. Write is safe for concurrent use.
func Write(dir, newID string, r *Result) error {
	_, err := write(dir, newID, r)
	return err
}

func write(dir, newID string, r *Result) (Record, error) {
	record := r.Record(newID)
	if !filepath.IsLocal(newID) || strings.ContainsAny(newID, "/\\#\r\n\t ") || newID[0] == '.' {
		return record, fmt.Errorf("%q cannot name a scan; use an id such as %s", newID, FreeID(dir, r.Scan.ID))
	}
	if taken(dir, newID) {
		return record, errTaken(filepath.Join(dir, newID))
	}
	writing.RLock()
	defer writing.RUnlock()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return record, fileio.OpenError(dir, err)
	}
	pending, err := os.MkdirTemp(dir, ".edit-")
	if err != nil {
		return record, fileio.OpenError(dir, err)
	}
	defer os.RemoveAll(pending)
	draft, err := r.writeScan(pending, newID) // unlike pending, it gets the usual permissions
	if err != nil {
		return record, err
	}
	record.Path = filepath.Join(dir, strings.TrimPrefix(draft, filepath.Clean(pending)))
	if info, statErr := os.Stat(draft); statErr != nil || !info.IsDir() {
		err = record.publishFiles(pending, dir)
	} else if err = record.save(draft); err == nil {
		err = os.Rename(draft, record.Path)
	}
	if err != nil {
		return record, err
	}
	return record, updateSplit(dir)
}

func errTaken(path string) error {
	return fmt.Errorf("%s: %w; choose another id or folder", path, fs.ErrExist)
}

// save writes the record into dir, unless one of its name is there.
func (record Record) save(dir string) error {
	f, err := os.OpenFile(filepath.Join(dir, record.Scene+RecordSuffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(f).Encode(record), f.Close())
}

// publishFiles moves a scan that has no folder of its own from pending into dir. Its record claims the name first.
func (record Record) publishFiles(pending, dir string) error {
	if err := record.save(dir); err != nil {
		return err
	}
	moved := []string{filepath.Join(dir, record.Scene+RecordSuffix)}
	err := fs.WalkDir(os.DirFS(pending), ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, name)
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(target, 0o777))
		}
		if _, err := os.Lstat(target); err == nil {
			return errTaken(target)
		}
		moved = append(moved, target)
		return os.Rename(filepath.Join(pending, name), target)
	})
	if err != nil {
		for _, path := range moved {
			_ = os.Remove(path) // the first error is the one to report
		}
	}
	return err
}

// writing is shared by the calls of Write that are under way.
var writing sync.RWMutex

// StopWriting waits for the scans that are being written, and holds up any others for ever. A program
// calls it when it is interrupted, so as to leave no draft behind.
func StopWriting() { writing.Lock() }

// writeScan returns the path of the scan that it writes into dir.
func (r *Result) writeScan(dir, id string) (string, error) {
	s := *r.Scan
	s.ID, s.Meta = id, map[string]string{}
	if s.Origin != "" {
		return dataset.SaveLike(dir, &s)
	}
	maps.Copy(s.Meta, r.Scan.Meta)
	edits := r.Edits
	if earlier := s.Meta["edits"]; earlier != "" {
		edits = slices.Concat([]string{earlier}, edits)
	}
	// Loaders split these lines at every "=".
	s.Meta["edits"] = strings.ReplaceAll(strings.Join(edits, "; "), "=", " ")
	s.Meta["editedFrom"] = r.Scan.ID
	folder := filepath.Join(dir, id)
	return folder, dataset.SaveMesh(folder, &s)
}

var splitLock sync.Mutex

// updateSplit adds the edited scans that dir holds to its split file.
func updateSplit(dir string) error {
	splitLock.Lock()
	defer splitLock.Unlock()
	path := filepath.Join(dir, SplitFile)
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fileio.OpenError(path, err)
	}
	ids := strings.Fields(string(text)) // some may be of scenes edited as boxes, which have no folder
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if id, ok := ScanOf(dir, entry.Name()); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return fileio.UpdateFile(path, fileio.Bytes([]byte(strings.Join(slices.Compact(ids), "\n")+"\n")))
}

// writeRescan writes under the name that FreeID gives. If another process takes that name first, it tries the next.
func writeRescan(dir string, r *Result) (Record, error) {
	for id := FreeID(dir, r.Scan.ID); ; {
		record, err := write(dir, id, r)
		next := FreeID(dir, r.Scan.ID)
		if !errors.Is(err, fs.ErrExist) || next == id {
			return record, err
		}
		id = next
	}
}
