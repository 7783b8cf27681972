//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/samber/lo"
)

// intact fails the test unless out/earlier.jsonl is as it was, and alone in its folder.
func intact(t *testing.T, d sampleDir) {
	t.Helper()
	if files := lo.Must(filepath.Glob(d.path("out/*"))); len(files) != 1 || d.read("out/earlier.jsonl") != "earlier" {
		t.Errorf("the folder holds %v, and the earlier output %.40q", files, d.read("out/earlier.jsonl"))
	}
}

func withEarlierOutput(t *testing.T) sampleDir {
	d := samples(t, "data")
	lo.Must(0, os.Mkdir(d.path("out"), 0o700))
	d.write(t, "out/earlier.jsonl", "earlier")
	return d
}

func TestAFullDiskLeavesEarlierOutput(t *testing.T) {
	d := withEarlierOutput(t)
	for _, command := range []string{
		"index objects.jsonl -o", "points scan -o", "bias --scenes objects.jsonl -o", "relations --scenes objects.jsonl -o",
		"probe qa --qa probes.jsonl -o", "export probes.jsonl --to scanqa -o", "audit pope3d.json --items",
		"score probes.jsonl answers.jsonl --items", "report probes.jsonl answers.jsonl -o",
	} {
		cmd := exec.Command("sh", "-c", "ulimit -f 0; SCENEPROBE_METEOR=off exec sceneprobe "+command+" out/earlier.jsonl")
		cmd.Dir = string(d)
		if got, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(got), "earlier.jsonl: cannot write") {
			t.Errorf("%s: %v: %s", command, err, got)
		}
		intact(t, d)
	}
}

func TestAnUnwritableFolderLeavesEarlierOutput(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("needs a user other than root, who may write anywhere")
	}
	d := withEarlierOutput(t)
	lo.Must(0, os.Chmod(d.path("out"), 0o500))
	t.Cleanup(func() { lo.Must(0, os.Chmod(d.path("out"), 0o700)) })
	if got, code := d.run("index @objects.jsonl -o @out/earlier.jsonl"); code != exitFailed || !strings.Contains(got, "cannot write: permission denied") {
		t.Errorf("exit code %d: %s", code, got)
	}
	intact(t, d)
}

func TestCtrlCWhileWritingLeavesEarlierOutput(t *testing.T) {
	d := withEarlierOutput(t)
	cmd := exec.Command("sceneprobe", "points", d.path("scan"), "--sample", "3000000", "-o", d.path("out/earlier.jsonl"))
	lo.Must(0, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && len(lo.Must(os.ReadDir(d.path("out")))) == 1 { // until the new file is under way
		time.Sleep(time.Millisecond)
	}
	_ = cmd.Process.Signal(syscall.SIGINT) // the exit code tells whether it arrived
	if <-ended == nil {
		t.Skip("the write ended before the signal came")
	}
	if code := cmd.ProcessState.ExitCode(); code != exitInterrupted {
		t.Errorf("exit code %d", code)
	}
	intact(t, d)
}
