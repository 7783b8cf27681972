package fileio

import (
	"path/filepath"
	"strings"
)

// Stem returns a file's name without its folder and its last extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
