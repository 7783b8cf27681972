package scannet

import "slices"

// nyu40 names the vocabulary of the 40 NYU Depth v2 classes.
const nyu40 = "nyu40"

// nyu40Names lists the classes by id, spelt as in ScanNet's label table. Id 0 is no class.
var nyu40Names = []string{
	"", "wall", "floor", "cabinet", "bed", "chair", "sofa", "table", "door", "window", "bookshelf",
	"picture", "counter", "blinds", "desk", "shelves", "curtain", "dresser", "pillow", "mirror", "floor mat",
	"clothes", "ceiling", "books", "refrigerator", "television", "paper", "towel", "shower curtain", "box", "whiteboard",
	"person", "night stand", "toilet", "sink", "lamp", "bathtub", "bag", "otherstructure", "otherfurniture", "otherprop",
}

// nyu40ID returns the id of a class name, or 0.
func nyu40ID(name string) int { return max(slices.Index(nyu40Names, name), 0) }

// isNYU40 reports whether id is that of a class.
func isNYU40(id int) bool { return id >= 1 && id < len(nyu40Names) }
