package scannet

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Scan is everything that a raw scan's folder says about its geometry and objects.
type Scan struct {
	ID   string
	Type string // such as "Kitchen"; may be empty
	// Mesh is in the scanner's frame, as on disk. Alignment takes it to the axis-aligned frame of
	// boxes. The zero matrix means that the scan has none, and acts as the identity.
	Mesh      pointcloud.Mesh
	Alignment mgl64.Mat4
	Segments  []int             // the segment id of each vertex; nil in a scan without annotation
	Groups    []Group           // the objects, in the file's order
	Meta      map[string]string // the other lines of the .txt file
}

// Group is one annotated object: a label and the segments that make it up.
type Group struct {
	ID       int    `json:"objectId"`
	Segments []int  `json:"segments"`
	Label    string `json:"label"`
	NYU40    int    `json:"-"` // its class in the label mesh; 0 if not known
}

// ReadScan reads the whole of the raw scan in dir. A test scan loads without Segments or Groups.
// [ReadScene] is much faster where only the objects' boxes and colours are wanted.
func ReadScan(dir string) (*Scan, error) {
	files, err := findFiles(dir)
	annotated := !errors.Is(err, ErrNoAnnotation)
	if annotated && err != nil {
		return nil, err
	}
	s := &Scan{ID: files.id}
	if files.meta != "" {
		if err := s.readMeta(files.meta); err != nil {
			return nil, err
		}
	}
	mesh, err := pointcloud.ReadPLY(files.mesh)
	if err != nil {
		return nil, err
	}
	s.Mesh = *mesh
	if !annotated {
		return s, nil
	}
	if s.Segments, err = readSegments(files.segments); err != nil {
		return nil, err
	}
	if err := files.checkLengths(len(s.Mesh.Points), len(s.Segments)); err != nil {
		return nil, err
	}
	first := map[int]int{} // a vertex of each segment
	for vertex, segment := range s.Segments {
		if _, seen := first[segment]; !seen {
			first[segment] = vertex
		}
	}
	s.Groups, _, err = files.readGroups(func(segment int) bool { _, ok := first[segment]; return ok })
	if err != nil {
		return nil, err
	}
	s.readClasses(files.labels, first)
	return s, nil
}

// readClasses fills in each group's NYU40 from the label mesh. Labels never depend on that file,
// so one that is missing or broken, or a value outside nyu40, just leaves the class unknown.
func (s *Scan) readClasses(path string, firstVertex map[int]int) {
	if path == "" {
		return
	}
	mesh, err := pointcloud.ReadPLYVertices(path)
	if err != nil {
		return
	}
	classes := mesh.Property("label")
	if len(classes) != len(s.Segments) {
		return
	}
	for i, g := range s.Groups {
		for _, segment := range g.Segments {
			if vertex, ok := firstVertex[segment]; ok && isNYU40(int(classes[vertex])) {
				s.Groups[i].NYU40 = int(classes[vertex])
				break
			}
		}
	}
}

// Aligned returns the mesh in the axis-aligned frame. Its points are new; the rest is shared.
func (s *Scan) Aligned() *pointcloud.Mesh {
	mesh := s.Mesh
	mesh.Transform(s.alignment())
	return &mesh
}

func (s *Scan) alignment() mgl64.Mat4 {
	if s.Alignment == (mgl64.Mat4{}) {
		return mgl64.Ident4()
	}
	return s.Alignment
}
