package prompt

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/internal/version"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// findPaths gives each scene its file's absolute path. An id is only ever looked up, never made into a path.
func findPaths(ids []string, files map[string][]string) (map[string]string, error) {
	paths := map[string]string{}
	var missing []string
	for _, id := range ids {
		found := files[id]
		if len(found) == 0 {
			missing = append(missing, id)
			continue
		}
		if len(found) > 1 {
			return nil, fmt.Errorf("%s is both %s and %s; give only one of them to Choices.Sources", id, found[0], found[1])
		}
		path, err := filepath.Abs(found[0])
		if err != nil {
			return nil, err
		}
		paths[id] = path
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("Choices.Sources has no mesh or points for %s; give the folder of scans or arrays, since an index or an object table holds no meshes and serves only Choices.Form graph",
			shortfall(missing, len(ids), "scene"))
	}
	return paths, nil
}

// findImages gives each probe's picture its absolute path in the first folder that has it. The name may lack its extension.
func findImages(probes []record.Probe, dirs ...string) (map[string]string, error) {
	if len(dirs) == 0 {
		return nil, nil
	}
	for _, dir := range dirs {
		if _, err := os.Stat(dir); err != nil {
			return nil, fileio.OpenError(dir, err)
		}
	}
	dir := strings.Join(dirs, " with ")
	cure := "give Choices.Images the folder that holds them"
	paths := map[string]string{}
	var missing []string
	for i := range probes {
		name := probes[i].Image
		if _, seen := paths[name]; seen || name == "" {
			continue
		}
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("probe %s: its image %q lies outside %s; name it from within that folder", probes[i].ID, name, dir)
		}
		if paths[name] = imagefile.Find(dirs, name); paths[name] == "" {
			missing = append(missing, name)
			if probes[i].Kind == record.Dialogue {
				cure = "a dialogue is asked only with both its pictures, so give Choices.Images once for the source folder and once for the edited one, and make the edits that are missing"
			}
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s lacks %s; %s", dir, shortfall(missing, len(paths), "image"), cure)
	}
	return paths, nil
}

// lazyViews returns, for each scene, a function that draws it at most once.
func (p *Presenter) lazyViews(cache string, frame scene.Frame) map[string]func() ([]string, error) {
	draw := map[string]func() ([]string, error){}
	for id, path := range p.paths {
		draw[id] = sync.OnceValues(func() ([]string, error) {
			sum, err := p.sums.of(scanFiles(id, path))
			if err != nil {
				return nil, err
			}
			return cachedViews(path, sum, cache, frame)
		})
	}
	return draw
}

// cachedViews returns the pictures of the scan whose points are in file, and draws them unless the
// cache has them all. Each file appears whole and their list comes last, so runs may share a cache.
func cachedViews(file, sum, cache string, frame scene.Frame) ([]string, error) {
	key := sha256.Sum256(fmt.Appendln(nil, version.String(), frame, file, sum))
	dir, err := filepath.Abs(filepath.Join(cache, fmt.Sprintf("%.12x", key)))
	if err != nil {
		return nil, err
	}
	list := filepath.Join(dir, "views.v1.txt")
	if pictures := listedPictures(list); pictures != nil {
		return pictures, nil
	}
	scan, err := dataset.Owner(file)
	if err != nil {
		return nil, err
	}
	pictures, err := views.Write(scan.In(frame), dir)
	if err != nil {
		return nil, err
	}
	return pictures, fileio.UpdateFile(list, func(w io.Writer) error {
		var names strings.Builder
		for _, path := range pictures {
			names.WriteString(filepath.Base(path) + "\n")
		}
		_, err := io.WriteString(w, names.String())
		return err
	})
}

// listedPictures returns the files that a list names beside itself, or nil unless all are there.
func listedPictures(list string) (pictures []string) {
	names, _ := os.ReadFile(list) // no list, no pictures
	for name := range strings.Lines(string(names)) {
		picture := filepath.Join(filepath.Dir(list), filepath.Base(strings.TrimSuffix(name, "\n")))
		if _, err := os.Stat(picture); err != nil {
			return nil
		}
		pictures = append(pictures, picture)
	}
	return pictures
}
