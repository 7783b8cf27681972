package scannet

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// labelledCloud is a cloud with an instance number and a class number on each point.
type labelledCloud struct {
	mesh      *pointcloud.Mesh
	instances []int
	classOf   map[int]int // the class of most of an instance's points; the lowest in a tie
}

// newLabelledCloud takes one instance and one class per point. NaN in either means none.
func newLabelledCloud(mesh *pointcloud.Mesh, instances, classes []float64) (*labelledCloud, error) {
	numbers, classOf, err := files.Instances(instances, classes)
	return &labelledCloud{mesh, numbers, classOf}, err
}

// objects measures the instances numbered first or higher, in order. An object's id is its
// instance number less shift.
func (c *labelledCloud) objects(sceneID string, align mgl64.Mat4, first, shift int, name func(class int) string) ([]scene.Object, []string) {
	var groups []scene.Group
	for instance, class := range c.classOf {
		if instance >= first {
			groups = append(groups, scene.Group{ID: instance - shift, Label: name(class), Segments: []int{instance}})
		}
	}
	s, warnings := measure.Scene(&scene.Mesh{ID: sceneID, Mesh: *c.mesh, Alignment: align, Segments: c.instances, Groups: groups})
	return s.Objects, warnings
}

// whyEmpty gives the reason, should objects find none.
func (c *labelledCloud) whyEmpty(first int) error {
	for instance := range c.classOf {
		if instance >= first {
			return errors.New("every labelled point has a coordinate that is NaN or infinite; export the scan again")
		}
	}
	return ErrNoAnnotation
}

// unknownWarnings reports the objects whose class has no name.
func unknownWarnings(s *scene.Scene) []string {
	n := lo.CountBy(s.Objects, func(o scene.Object) bool { return o.Label == files.UnknownLabel })
	if n == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: objects labelled %q because their class is outside nyu40: %d", s.ID, files.UnknownLabel, n)}
}
