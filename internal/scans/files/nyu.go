package files

// NYU40 lists the classes of NYU Depth v2 by id, spelt as in ScanNet's label table. Id 0 is no class.
var NYU40 = []string{
	"", "wall", "floor", "cabinet", "bed", "chair", "sofa", "table", "door", "window", "bookshelf",
	"picture", "counter", "blinds", "desk", "shelves", "curtain", "dresser", "pillow", "mirror", "floor mat",
	"clothes", "ceiling", "books", "refrigerator", "television", "paper", "towel", "shower curtain", "box", "whiteboard",
	"person", "night stand", "toilet", "sink", "lamp", "bathtub", "bag", "otherstructure", "otherfurniture", "otherprop",
}

// UnknownLabel is the label of an object whose class number has no name.
const UnknownLabel = "unknown"

// NYU40Name returns the name of a class id, or UnknownLabel.
func NYU40Name(id int) string {
	if id < 1 || id >= len(NYU40) {
		return UnknownLabel
	}
	return NYU40[id]
}
