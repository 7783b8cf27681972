package scannet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func labelledText(instance, class string, rows ...string) string {
	return fmt.Sprintf("ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"property int %s\nproperty float %s\nend_header\n%s\n", len(rows), instance, class, strings.Join(rows, "\n"))
}

func labelledFile(t *testing.T, instance, class string, rows ...string) string {
	return testenv.File(t, smallID+"_vh_clean_2.labels.ply", labelledText(instance, class, rows...))
}

func TestReadLabelledPLY(t *testing.T) {
	for _, c := range []struct {
		instance, class, want string
		rows                  []string
	}{
		{"instance", "label", "nyu40: 0 wall [0 0 0]; 7 chair [2 2 2];", []string{"0 0 0 0 1", "1 1 1 7 5", "2 2 2 7 5", "1 1 1 7 4", "9 9 9 -1 2"}},
		{"objectId", "NYU40", "nyu40: 3 unknown [1 1 1];", []string{"0 0 0 0 0", "1 1 1 3 0"}},
		{"scalar_instance_id", "Semantic", "class-id: 1 class 157 [0 0 0]; 2 class 5 [1 1 1];", []string{"0 0 0 1 157", "1 1 1 2 5"}},
	} {
		s, _, err := ReadLabelledPLY(labelledFile(t, c.instance, c.class, c.rows...))
		got := s.Vocabulary + ":"
		for _, o := range s.Objects {
			got += fmt.Sprintf(" %d %s %v;", o.ID, o.Label, o.Max)
		}
		if err != nil || got != c.want || s.ID != smallID {
			t.Errorf("%s %q, %v; want %q", s.ID, got, err, c.want)
		}
	}
	_, _, err := ReadLabelledPLY(labelledFile(t, "quality", "label", "0 0 0 1 1"))
	if err == nil || !strings.Contains(err.Error(), "need an instance and a label property, but have x, y, z, quality, label") {
		t.Errorf("error %v", err)
	}
}
