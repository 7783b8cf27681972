//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/samber/lo"
)

func TestAnEditThatIsStoppedLeavesOnlyWholeScans(t *testing.T) {
	d := samples(t, "data")
	holds := func(ids ...string) {
		t.Helper()
		want := "[- scannetv2_edited.txt d " + strings.Join(ids, "/ d ") + "/]"
		if got, list := fmt.Sprint(lo.Must(os.ReadDir(d.path("out")))), d.read("out/scannetv2_edited.txt"); got != want || list != strings.Join(ids, "\n")+"\n" {
			t.Fatalf("the folder holds %s and lists %q, want %s", got, list, want)
		}
		if got, code := d.run("index @out -o @out.jsonl"); code != 0 {
			t.Fatal(got)
		}
	}
	d.run("edit @scan --blank -o @out")
	holds("scene0001_50")

	if got, code := d.run("edit @out/scene0001_50 --blank -o @out --id scene0001_50"); code == 0 || !strings.Contains(got, "exists") {
		t.Errorf("an edit onto its source: %s", got)
	}
	full := exec.Command("sh", "-c", "ulimit -f 8; exec sceneprobe edit scan --blank -o out")
	full.Dir = string(d)
	if got, err := full.CombinedOutput(); err == nil || !strings.Contains(string(got), "cannot write") {
		t.Errorf("on a full disk: %v: %s", err, got)
	}
	holds("scene0001_50")

	cmd := exec.Command("sceneprobe", "edit", d.path("scan"), "--blank", "-o", d.path("out"))
	lo.Must(0, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if drafts := lo.Must(filepath.Glob(d.path("out/.edit-*"))); len(drafts) > 0 {
			_ = cmd.Process.Signal(syscall.SIGINT) // it may have ended by now, with the same result
			break
		}
	}
	<-ended
	holds("scene0001_50", "scene0001_51")
}
