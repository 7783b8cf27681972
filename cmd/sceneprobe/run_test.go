package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/testkit/fakemodel"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

func fakeModel() { fakemodel.Main(os.Args[1:]) }

// A runDir is a folder with probes.jsonl, in groups of three. The fake model gets two in three right.
type runDir struct {
	*testing.T
	dir    string
	probes []record.Probe
}

func newRunDir(t *testing.T, n int) *runDir {
	d := &runDir{T: t, dir: t.TempDir()}
	for i := range n {
		d.probes = append(d.probes, record.Probe{
			ID: fmt.Sprint("q", i), Group: fmt.Sprint("g", i/3), Kind: record.QA, Role: record.Original,
			SceneID: fmt.Sprint("room", i/30), Question: fmt.Sprint("Say word", i), Answers: []string{fmt.Sprint("word", i+i%3/2)},
		})
	}
	if err := record.WriteProbes(filepath.Join(d.dir, "probes.jsonl"), d.probes); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *runDir) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.Context(), name, args...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "SCENEPROBE_METEOR=off")
	return cmd
}

func (d *runDir) run(spec string, more ...string) *exec.Cmd {
	return d.command("sceneprobe", append([]string{"run", "probes.jsonl", "--model", spec, "-o", "answers.jsonl"}, more...)...)
}

func (d *runDir) must(cmd *exec.Cmd) string {
	d.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.Fatalf("%v: %v\n%s", cmd.Args, err, out)
	}
	return string(out)
}

func (d *runDir) lines() int {
	data, _ := os.ReadFile(filepath.Join(d.dir, "answers.jsonl"))
	return bytes.Count(data, []byte("\n"))
}

// startUntil starts a run, and returns once the answer file has that many lines.
func (d *runDir) startUntil(cmd *exec.Cmd, lines int) {
	d.Helper()
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	for deadline := time.Now().Add(30 * time.Second); d.lines() < lines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("%d answers, want %d", d.lines(), lines)
		}
	}
}

func (d *runDir) checkAnsweredOnce() {
	d.Helper()
	answers, err := record.ReadAnswers(filepath.Join(d.dir, "answers.jsonl"))
	if err != nil || len(answers) != len(d.probes) {
		d.Fatalf("%d answers to %d probes, error %v", len(answers), len(d.probes), err)
	}
	byID := map[string]string{}
	for _, a := range answers {
		byID[a.ID] = a.Answer
	}
	for _, p := range d.probes {
		if "Say "+byID[p.ID] != p.Question {
			d.Fatalf("%s has the answer %q", p.ID, byID[p.ID])
		}
	}
}

func TestRunSurvivesSIGKILL(t *testing.T) {
	d, random := newRunDir(t, 1500), rand.New(rand.NewPCG(1, 2))
	run := func() *exec.Cmd { return d.run("exec:fakemodel -pause 500us", "--batch", "7") }
	for range 20 {
		cmd, before := run(), d.lines()
		if random.IntN(4) == 0 { // while it starts and reads the file
			d.startUntil(cmd, 0)
			time.Sleep(time.Duration(random.IntN(40_000)) * time.Microsecond)
		} else {
			d.startUntil(cmd, before+1+random.IntN(30))
			time.Sleep(time.Duration(random.IntN(1000)) * time.Microsecond)
		}
		if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil {
			t.Fatalf("the run ended before it was killed (%v)", err)
		}
	}
	if out := d.must(run()); !strings.Contains(out, "from before") {
		t.Errorf("nothing was resumed: %s", out)
	}
	d.checkAnsweredOnce()
}

func TestStoppedRunLeavesNoChild(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
	for signal, code := range map[os.Signal]int{os.Interrupt: exitInterrupted, os.Kill: -1} {
		d := newRunDir(t, 9)
		// Every descendant holds standard error, so Wait returns early only if all have gone.
		cmd := d.run("exec:sleep 60 & fakemodel -hang q5", "--batch", "9", "--name", "fake")
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		d.startUntil(cmd, 5)
		if out, err := d.run("exec:fakemodel", "--name", "fake").CombinedOutput(); err == nil || !bytes.Contains(out, []byte("another run is writing")) {
			t.Errorf("a second writer: %v, %s", err, out)
		}
		start := time.Now()
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != code || time.Since(start) > 30*time.Second {
			t.Fatalf("%v: %v after %v\n%s", signal, err, time.Since(start), &stderr)
		}
		if out := d.must(d.run("exec:fakemodel", "--name", "fake")); !strings.Contains(out, "4 answers, after 5") {
			t.Error(out)
		}
		d.checkAnsweredOnce()
	}
}

func TestLargeBatchDoesNotDeadlock(t *testing.T) {
	for _, spec := range []string{"exec:fakemodel", "exec:fakemodel -gather"} {
		d := newRunDir(t, 6000) // several pipes full, each way
		d.must(d.run(spec, "--batch", "6000", "--timeout", "30s", "--load-timeout", "30s"))
		d.checkAnsweredOnce()
	}
}

func TestRunOverOwnStreams(t *testing.T) {
	d := newRunDir(t, 10)
	cmd := d.run("stdio:mine", "--batch", "4", "--json")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	replies, _ := cmd.StdinPipe()
	requests, _ := cmd.StdoutPipe()
	d.startUntil(cmd, 0)
	for lines := bufio.NewScanner(requests); lines.Scan(); {
		var r model.Request
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil || r.ID == "" {
			t.Fatalf("not a request: %s", lines.Bytes())
		}
		fmt.Fprintf(replies, "{\"id\":%q,\"answer\":%q}\n", r.ID, strings.TrimPrefix(r.Prompt, "Say "))
	}
	if err := cmd.Wait(); err != nil || !strings.Contains(stderr.String(), `"answered":10`) {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	d.checkAnsweredOnce()
}
