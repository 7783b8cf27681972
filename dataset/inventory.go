package dataset

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

// inventory is what the sources hold, before any scan is read.
type inventory struct {
	jobs     []job
	measured []job           // scans whose scenes a table gives, so that only their points are wanted
	seen     map[string]bool // the scans, arrays and meshes that have a job
	labels   scene.LabelTable
	splits   map[string][]string

	warnings []string // about whole files
}

var (
	scanFile   = regexp.MustCompile(`^([^.].*?)(_vh_clean.*\.(ply|json)|\.aggregation\.json)$`)
	scanFolder = regexp.MustCompile(`^scene\d+_\d+$`)
)

func (v *inventory) add(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fileio.OpenError(path, err)
	case info.IsDir():
		return v.addFolder(path)
	case info.Mode().IsRegular() && v.addCloud(path):
		return nil
	}
	return v.addTable(path)
}

// addFolder adds the first of these that the folder is: edited scenes, one scan, a download's root, a folder of
// scans, a folder of arrays, a folder of meshes, a folder of GQA's scene graphs.
func (v *inventory) addFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fileio.OpenError(dir, err)
	}
	if edited, err := v.addEdited(dir, entries); edited {
		return err
	}
	if id := scanID(entries); id != "" {
		v.addScan(dir, id)
		return nil
	}
	found := v.addScans(dir, entries)
	for _, name := range []string{"scans", "scans_test"} {
		inner, _ := os.ReadDir(filepath.Join(dir, name)) // most folders have neither
		found = v.addScans(filepath.Join(dir, name), inner) || found
	}
	for _, extension := range []string{".npy", ".ply"} {
		if found {
			break
		}
		for _, entry := range entries {
			if name := entry.Name(); name[0] != '.' && strings.EqualFold(filepath.Ext(name), extension) {
				found = v.addCloud(filepath.Join(dir, name)) || found
			}
		}
	}
	if !found {
		if found, err = v.addGraphFiles(dir, entries); err != nil {
			return err
		}
	}
	if !found {
		return fileio.Errorf(dir, 0, "holds no scans, arrays or labelled meshes; give ScanNet's root, its scans folder or one scan, or name an object table or an index")
	}
	return nil
}

// addScans adds the entries of dir that are scans or links to scans, and reports whether any is.
// A folder that is named like a scan counts even if it is empty or its link is dead, so that a
// download that stopped half-way does not pass for a whole one.
func (v *inventory) addScans(dir string, entries []fs.DirEntry) (found bool) {
	for _, entry := range entries {
		name := entry.Name()
		if entry.Type().IsRegular() || name[0] == '.' {
			continue
		}
		files, _ := os.ReadDir(filepath.Join(dir, name)) // reading the scan reports the error
		if id := scanID(files); id != "" || scanFolder.MatchString(name) {
			v.addScan(filepath.Join(dir, name), cmp.Or(id, name))
			found = true
		}
	}
	return found
}

// scanID returns the id that a raw scan's files bear, or "" if there are no such files.
func scanID(files []fs.DirEntry) string {
	for _, file := range files {
		if match := scanFile.FindStringSubmatch(file.Name()); match != nil {
			return match[1]
		}
	}
	return ""
}

func (v *inventory) addScan(dir, id string) {
	v.addOnce(dir, id, scannet.ReadScene)
}

// addCloud adds the file if it is a mesh or one of a scan's arrays, and reports whether it is.
func (v *inventory) addCloud(path string) bool {
	if prefix, ok := files.ArrayPrefix(filepath.Base(path)); ok {
		v.addOnce(filepath.Join(filepath.Dir(path), prefix), prefix, scannet.ReadArrays)
		return true
	}
	// A broken mesh has only its name to go by, and the PLY reader says best what is wrong with it.
	if start := head(path, 4); strings.HasPrefix(start, "ply") || strings.EqualFold(filepath.Ext(path), ".ply") && !strings.HasPrefix(start, "{") {
		v.addOnce(path, "", scannet.ReadLabelledPLY)
		return true
	}
	return false
}

func (v *inventory) addOnce(path, id string, read func(string) (scene.Scene, []string, error)) {
	key, _ := filepath.Abs(path) // fails only without a working folder, where reading fails too
	if v.seen[key] {
		return
	}
	if v.seen == nil {
		v.seen = map[string]bool{}
	}
	v.seen[key] = true
	v.jobs = append(v.jobs, job{origin: path, id: id, slow: true, read: func() (scene.Scene, []string, error) { return read(path) }})
}

// head returns a file's first bytes, or "" where it cannot be read.
func head(path string, size int64) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, size))
	return string(start)
}
