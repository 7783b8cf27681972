package scene

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// ErrNoAnnotation marks a scan that has points but no objects, as those of a test split do.
var ErrNoAnnotation = errors.New("no annotation (a test scan?)")

// Mesh is a labelled mesh: the geometry of a scan of any dataset, and which object each vertex
// belongs to. A cloud is one without faces.
type Mesh struct {
	ID   string
	Type string // such as "Kitchen"; may be empty
	// Mesh is in the frame of its file. Alignment takes it to the frame of the objects' boxes, in
	// metres with z up. The zero matrix acts as the identity.
	Mesh      pointcloud.Mesh
	Alignment mgl64.Mat4
	Segments  []int             // the segment of each vertex; nil where the source does not say
	Groups    []Group           // the objects, in the source's order
	Meta      map[string]string // what else the source says of the scan, which an edited copy keeps
	// Origin is the path of the preprocessed scan that it was read from, whose layout an edited copy keeps. Raw scans have none.
	Origin string
}

// Group is one object of a [Mesh]: a label and the segments that make it up.
type Group struct {
	ID       int
	Segments []int
	Label    string
	NYU40    int // its class among the 40 of NYU Depth; 0 if not known
}

// Aligned returns the geometry in the frame of the boxes. Its points are new, unless it is in that
// frame already; the rest is shared.
func (m *Mesh) Aligned() *pointcloud.Mesh {
	mesh := m.Mesh
	if m.Alignment != (mgl64.Mat4{}) {
		mesh.Transform(m.Alignment)
	}
	return &mesh
}
