package mesh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
}

// Record describes the result as a scan named newID.
func (r *Result) Record(newID string) Record {
	return Record{V: 1, Scene: newID, Source: r.Scan.ID, Edits: r.Edits, IDs: r.IDs}
}

// FreeID returns the first name for a rescan of the source's room, from _50 up, that dir lacks.
func FreeID(dir, sourceID string) string {
	for n := firstRescan; ; n++ {
		id := fmt.Sprintf("%s_%d", scene.RoomOf(sourceID), n)
		if _, err := os.Lstat(filepath.Join(dir, id)); err != nil && id != sourceID {
			return id
		}
	}
}

// Write puts the result in dir/newID, in ScanNet's layout and with its Record, and lists it in
// dir's SplitFile. The folder appears whole or not at all. One that exists is never replaced: the
// error is then fs.ErrExist. Write is safe for concurrent use.
func Write(dir, newID string, r *Result) error {
	if !filepath.IsLocal(newID) || strings.ContainsAny(newID, "/\\#\r\n\t ") || newID[0] == '.' {
		return fmt.Errorf("%q cannot name a scan; use an id such as %s", newID, FreeID(dir, r.Scan.ID))
	}
	target := filepath.Join(dir, newID)
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s: %w; choose another id or folder", target, fs.ErrExist)
	}
	writing.RLock()
	defer writing.RUnlock()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fileio.OpenError(dir, err)
	}
	pending, err := os.MkdirTemp(dir, ".edit-")
	if err != nil {
		return fileio.OpenError(dir, err)
	}
	defer os.RemoveAll(pending)
	draft := filepath.Join(pending, newID) // unlike pending, it gets the usual permissions
	if err := r.writeFiles(draft, newID); err != nil {
		return err
	}
	if err := os.Rename(draft, target); err != nil {
		return err
	}
	return updateSplit(dir)
}

// writing is shared by the calls of Write that are under way.
var writing sync.RWMutex

// StopWriting waits for the scans that are being written, and holds up any others for ever. A program
// calls it when it is interrupted, so as to leave no draft behind.
func StopWriting() { writing.Lock() }

func (r *Result) writeFiles(folder, id string) error {
	s := *r.Scan
	s.ID, s.Meta = id, map[string]string{}
	maps.Copy(s.Meta, r.Scan.Meta)
	edits := r.Edits
	if earlier := s.Meta["edits"]; earlier != "" {
		edits = slices.Concat([]string{earlier}, edits)
	}
	// Loaders split these lines at every "=".
	s.Meta["edits"] = strings.ReplaceAll(strings.Join(edits, "; "), "=", " ")
	s.Meta["editedFrom"] = r.Scan.ID
	if err := dataset.SaveMesh(folder, &s); err != nil {
		return err
	}
	return fileio.WriteFile(filepath.Join(folder, id+RecordSuffix), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(r.Record(id))
	})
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
		if _, err := os.Stat(filepath.Join(dir, entry.Name(), entry.Name()+RecordSuffix)); err == nil {
			ids = append(ids, entry.Name())
		}
	}
	slices.Sort(ids)
	return fileio.UpdateFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(slices.Compact(ids), "\n")+"\n")
		return err
	})
}

// WriteRescan is Write under the name that FreeID gives, which it returns. If another process takes
// that name first, it tries the next.
func WriteRescan(dir string, r *Result) (string, error) {
	for id := FreeID(dir, r.Scan.ID); ; {
		err := Write(dir, id, r)
		next := FreeID(dir, r.Scan.ID)
		if !errors.Is(err, fs.ErrExist) || next == id {
			return id, err
		}
		id = next
	}
}
