package scannet

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/scans/segments"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ErrNoAnnotation marks a scan that has points but no objects, as those of the test split do.
var ErrNoAnnotation = scene.ErrNoAnnotation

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
	files, err := files.Find(dir)
	if err != nil {
		return nil, err
	}
	s := &Scan{ID: files.ID}
	if files.Meta != "" {
		if err := s.readMeta(files.Meta); err != nil {
			return nil, err
		}
	}
	mesh, err := pointcloud.ReadPLY(files.Mesh)
	if err != nil {
		return nil, err
	}
	s.Mesh = *mesh
	if len(files.Groups) == 0 {
		return s, nil
	}
	if s.Segments, err = new(segments.Reader).Vertices(files.Segments); err != nil {
		return nil, err
	}
	if err := checkLengths(&files, len(s.Mesh.Points), len(s.Segments)); err != nil {
		return nil, err
	}
	first := map[int]int{} // a vertex of each segment
	for vertex, segment := range s.Segments {
		if _, seen := first[segment]; !seen {
			first[segment] = vertex
		}
	}
	s.Groups, _, err = readGroups(&files, func(segment int) bool { _, ok := first[segment]; return ok })
	if err != nil {
		return nil, err
	}
	s.readClasses(files.Labels, first)
	return s, nil
}

// checkLengths checks that the mesh and the segments describe the same vertices.
func checkLengths(files *files.Raw, vertices, listed int) error {
	if vertices == listed {
		return nil
	}
	return fmt.Errorf("%s has %d vertices, but %s lists %d; they must be of the same scan and resolution",
		files.Mesh, vertices, files.Segments, listed)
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

func (s *Scan) alignment() mgl64.Mat4 { return cmp.Or(s.Alignment, mgl64.Ident4()) }

// Scene measures the objects of a scan in memory, as [ReadScene] does those of one on disk. Objects
// without vertices are left out, and so are all of a scan that lacks a segment id for each vertex.
func (s *Scan) Scene() scene.Scene {
	measured, _ := measure.Scene(s.Labelled())
	return measured
}

// Labelled returns the scan as a labelled mesh, which shares its geometry.
func (s *Scan) Labelled() *scene.Mesh {
	return &scene.Mesh{ID: s.ID, Type: s.Type, Mesh: s.Mesh, Alignment: s.Alignment, Segments: s.Segments, Groups: labelledGroups(s.Groups), Meta: s.Meta}
}

func labelledGroups(groups []Group) (all []scene.Group) {
	for _, g := range groups {
		all = append(all, scene.Group(g))
	}
	return all
}
