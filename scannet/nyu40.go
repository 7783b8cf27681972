package scannet

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
)

// nyu40 names the vocabulary of the 40 NYU Depth v2 classes.
const nyu40 = "nyu40"

// nyu40ID returns the id of a class name, or 0.
func nyu40ID(name string) int { return max(slices.Index(files.NYU40, name), 0) }

// isNYU40 reports whether id is that of a class.
func isNYU40(id int) bool { return id >= 1 && id < len(files.NYU40) }
