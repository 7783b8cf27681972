package edit

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// FuzzFolder checks that a folder whose lists are accepted takes another scene and loses none.
func FuzzFolder(f *testing.F) {
	f.Add(`{"v":1,"scene_id":"den_50","digest":"ab","ids":{"1":0}}`+"\r\n", `[{"scene_id":"den_50",`+"\n"+`"objects":[]}]`)
	f.Add("\ufeff"+`{"v":"1","scene_id":7}`, `{"scene_id":"a b"}`+"\n\n"+`{"scene_id":"c"}`)
	dir, s := f.TempDir(), study("new")
	f.Fuzz(func(t *testing.T, edits, table string) {
		for name, text := range map[string]string{editsFile: edits, files.EditedTable: table} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		before, err := readFolder(dir)
		if !testenv.Accepted(t, dir, err) {
			return
		}
		before.add(entry{Version: version, SceneID: s.ID}, &s)
		if err := before.write(); err != nil {
			t.Fatal(err)
		}
		after, err := readFolder(dir)
		if err != nil || !maps.EqualFunc(before.entries, after.entries, slices.Equal) || !maps.EqualFunc(before.scenes, after.scenes, slices.Equal) {
			t.Errorf("%q and %q became %q and %q, %v", before.entries, before.scenes, after.entries, after.scenes, err)
		}
	})
}
