package formats

import (
	"fmt"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

func TestRewordingsFindAQuestionWhoseIDBecameAFloat(t *testing.T) {
	questions := []record.Probe{{ID: "7"}, {ID: "8/sr/original", SourceID: "8"}, {ID: "9.0"}}
	got, err := ReadRewordings(testenv.File(t, "r.csv", "id,text\n7.0,a\n7,b\n8.0,c\n9,d\n10.0,e\n"), questions)
	if want := "map[10.0:[e] 7:[a b] 8:[c] 9.0:[d]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}
