package files

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Spellings of the two properties, best first. Case, underscores and CloudCompare's "scalar_" are ignored.
var (
	instanceNames = []string{
		"instance", "instance_id", "instance_ids", "instance_label", "instance_labels", "instances", "instance_gt",
		"ins_label", "inst_label", "ins_id", "inst_id", "inst", "ins", "object_id", "obj_id", "object",
	}
	classNames = []string{
		"nyu40", "nyu40_id", "label", "labels", "label_id", "semantic", "semantic_label", "semantic_labels", "semantic_id",
		"semantic_class", "semantic_gt", "sem_label", "sem", "class", "class_id", "category", "category_id", "classification",
	}
)

// LabelProperties returns the properties that hold each vertex's instance and class. Either may be nil.
func LabelProperties(mesh *pointcloud.Mesh) (instances, classes *pointcloud.Property) {
	return findProperty(mesh, instanceNames), findProperty(mesh, classNames)
}

func findProperty(mesh *pointcloud.Mesh, names []string) *pointcloud.Property {
	for _, name := range names {
		at := slices.IndexFunc(mesh.Properties, func(p pointcloud.Property) bool {
			return fileio.SameName(strings.TrimPrefix(p.Name, "scalar_"), name)
		})
		if at >= 0 {
			return &mesh.Properties[at]
		}
	}
	return nil
}

// Instances takes one instance and one class per point, where NaN means none. It returns the instances
// as integers, and the class of most of each one's points; the lowest in a tie.
func Instances(instances, classes []float64) (numbers []int, classOf map[int]int, err error) {
	numbers, classOf = make([]int, len(instances)), map[int]int{}
	votes := map[[2]int]int{}
	for i := range instances {
		var pair [2]int
		for k, v := range [2]float64{instances[i], classes[i]} {
			n, whole := WholeNumber(v)
			if math.IsNaN(v) || v == math.MaxUint32 { // -1, stored unsigned
				n = -1
			} else if !whole {
				return nil, nil, fmt.Errorf("point %d has instance %v and class %v; both must be whole numbers", i+1, instances[i], classes[i])
			}
			pair[k] = n
		}
		numbers[i] = pair[0]
		votes[pair]++
	}
	most := map[int]int{}
	for pair, n := range votes {
		instance, class := pair[0], pair[1]
		if n > most[instance] || n == most[instance] && class < classOf[instance] {
			most[instance], classOf[instance] = n, class
		}
	}
	return numbers, classOf, nil
}
