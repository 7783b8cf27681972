package prompt

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Inputs sums up the bytes of the scan, the frames and the picture that are shown with a probe, and is empty if
// there are none. Where they lie plays no part. Each file is read once.
func (p *Presenter) Inputs(probe *record.Probe) (string, error) {
	var files []string
	if path, ok := p.paths[probe.SceneID]; ok {
		files = scanFiles(probe.SceneID, path)
	}
	if image, ok := p.images[probe.Image]; ok {
		files = append(files, image)
	}
	sum, err := p.sums.of(files)
	if err != nil || !p.film.shows(probe) {
		return sum, err
	}
	frames, err := p.film.sum(probe)
	return sum + frames[:min(len(frames), 12)], err
}

// scanFiles returns the file of a scan's points and, if it has one, that of the matrix that aligns them.
func scanFiles(id, points string) []string {
	matrix := filepath.Join(filepath.Dir(points), filepath.Base(id)+".txt")
	if _, err := os.Stat(matrix); err != nil {
		return []string{points}
	}
	return []string{points, matrix}
}

// fileSums remembers the sums of files.
type fileSums struct{ byPath sync.Map }

func (s *fileSums) of(files []string) (string, error) {
	if len(files) == 0 {
		return "", nil
	}
	all := sha256.New()
	for _, file := range files {
		once, _ := s.byPath.LoadOrStore(file, sync.OnceValues(func() ([]byte, error) { return fileio.Sum(file) }))
		sum, err := once.(func() ([]byte, error))()
		if err != nil {
			return "", err
		}
		all.Write(sum)
	}
	return fmt.Sprintf("%.6x", all.Sum(nil)), nil
}
