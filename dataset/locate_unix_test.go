//go:build unix

package dataset

import (
	"fmt"
	"os"
	"testing"
)

func TestLocateLeavesAPipeToBeLoaded(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	fmt.Fprintln(w, `{"scene_id":"a","objects":[]}`)
	w.Close()
	paths := []string{fmt.Sprint("/dev/fd/", r.Fd())}
	if files, err := Locate(paths); err != nil || len(files) > 0 {
		t.Errorf("located %v, %v", files, err)
	}
	if d, err := Load(paths, Options{}); err != nil || len(d.Scenes) != 1 {
		t.Errorf("loaded %v, %v", d, err)
	}
}
