package picture

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// FuzzPlan checks that an earlier plan is either refused and left as it was, or merged into one that reads back.
func FuzzPlan(f *testing.F) {
	f.Add([]byte(`{"v":1,"image":"1","output":"a.png","box":[0,0,2,2],"op":"swap","old":"cup","new":"mug"}` + "\n" + `{"output":"gone.png"}`))
	dir, plans := filepath.Dir(testenv.File(f, "a.png", "")), []Plan{{Image: "1", Output: "b.png", Op: Remove, Old: "cup"}}
	path := filepath.Join(dir, PlanFile)
	f.Fuzz(func(t *testing.T, earlier []byte) {
		if err := os.WriteFile(path, earlier, 0o600); err != nil {
			t.Fatal(err)
		}
		if testenv.Accepted(t, path, carry(t, plans, Options{Dir: dir})) {
			if err := carry(t, plans, Options{Dir: dir}); err != nil {
				t.Errorf("the merged plan is refused: %v", err)
			}
		} else if after, _ := os.ReadFile(path); !bytes.Equal(earlier, after) {
			t.Errorf("the refused plan became %q", after)
		}
	})
}
