package scannet

import (
	"math"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testenv"
)

// FuzzTextFiles feeds the readers of a scan's .txt and aggregation, label tables and split lists.
func FuzzTextFiles(f *testing.F) {
	testenv.FuzzFile(f, []string{
		"axisAlignment = 1 0 0 2 0 1 0 3 0 0 1 0 0 0 0 1\nsceneType = Office\n",
		`{"segGroups":[{"id":0,"objectId":0,"segments":[1,2.0,"3"],"label":"chair"},{"id":1,"segments":[],"label":"desk"}]}`,
		"id\traw_category\tcategory\tnyu40class\n1\tstool\tstool\tchair\n",
		"scene_id\nscene0001_00 # first\nscene0002_00\n",
	}, func(t *testing.T, path string) {
		var s Scan
		if testenv.Accepted(t, path, s.readMeta(path)) && slices.ContainsFunc(s.Alignment[:], math.IsNaN) {
			t.Errorf("alignment %v", s.Alignment)
		}
		groups, err := readAggregation(path)
		if testenv.Accepted(t, path, err) && slices.ContainsFunc(groups, func(g Group) bool { return g.ID < 0 || g.Label == "" }) {
			t.Errorf("groups %v", groups)
		}
		if labels, err := ReadLabels(path); testenv.Accepted(t, path, err) && len(labels) == 0 {
			t.Error("an empty label table")
		}
		if ids, err := ReadSplit(path); testenv.Accepted(t, path, err) && (len(ids) == 0 || ids[0] == "") {
			t.Errorf("split %q", ids)
		}
	})
}
