package prompt

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// MediaFolder is the folder within Choices.Cache that holds frames and videos.
const MediaFolder = "media"

// A mediaStore holds copies of what a model is shown, each named by its content. A path then tells nothing
// of where in a scan a frame was taken, nor of whether its scan was edited.
type mediaStore struct{ dir string }

func (c *Choices) mediaStore() (*mediaStore, error) {
	cache, err := c.cache()
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Join(cache, MediaFolder))
	return &mediaStore{dir}, err
}

func contentName(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// add returns the path of a picture's copy. An error calls the picture by what.
func (s *mediaStore) add(what string, picture []byte) (string, error) {
	kind, ok := strings.CutPrefix(http.DetectContentType(picture), "image/")
	if !ok {
		return "", fmt.Errorf("%s: not a picture; give a PNG or JPEG file", what)
	}
	path := filepath.Join(s.dir, contentName(picture)+"."+strings.Replace(kind, "jpeg", "jpg", 1))
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(picture)) {
		return path, nil
	}
	return path, keep(path, picture)
}

func (s *mediaStore) addFile(path string) (string, error) {
	picture, err := os.ReadFile(path)
	if err != nil {
		return "", fileio.OpenError(path, err)
	}
	return s.add(path, picture)
}
