package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

const shardedRun = `sceneprobe run probes.jsonl --model exec:fakemodel --shard auto -o `

// launch runs a shell script in namespaces of its own: it has no network but loopback, and
// whatever it starts ends with it.
func (d *runDir) launch(script string) {
	d.Helper()
	d.must(d.command("timeout", "-s", "KILL", "180", "unshare", "--net", "--pid", "--kill-child", "--mount-proc", "sh", "-ec",
		// With no address but 127.0.0.1, the resolver takes IPv4 to be switched off.
		"ip link set lo up; ip address add 127.0.0.2/8 dev lo\n"+script))
}

func newClusterDir(t *testing.T, programs ...string) *runDir {
	if os.Getenv("SCENEPROBE_CLUSTER") == "" {
		t.Skip("starts real launchers: set SCENEPROBE_CLUSTER=1 (see DEVELOPERS.md)")
	}
	for _, program := range append(programs, "unshare", "ip") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s", program)
		}
	}
	if err := exec.Command("unshare", "--net", "true").Run(); err != nil {
		t.Skipf("needs root, to make a network namespace: %v", err)
	}
	d := newRunDir(t, 300)
	d.must(d.run("exec:fakemodel"))
	return d
}

// checkShards compares the score of a folder's n files with that of the single run.
func (d *runDir) checkShards(folder string, n int) {
	d.Helper()
	files, _ := filepath.Glob(filepath.Join(d.dir, folder, "*.jsonl"))
	if len(files) != n {
		d.Fatalf("%s has the files %v, want %d", folder, files, n)
	}
	score := func(files ...string) *exec.Cmd {
		return d.command("sceneprobe", slices.Concat([]string{"score", "--json", "probes.jsonl"}, files)...)
	}
	if got, want := d.must(score(files...)), d.must(score("answers.jsonl")); got != want {
		d.Errorf("%s scores\n%s\nand one run\n%s", folder, got, want)
	}
	if out, err := score(files[1:]...).CombinedOutput(); err == nil || !strings.Contains(string(out), "no answers from shard 0/") {
		d.Errorf("%s without its first shard: %v, %s", folder, err, out)
	}
}

func torchrun(t *testing.T) string {
	return testenv.Python(t, "torch") + " -m torch.distributed.run --master-addr 127.0.0.1 --no-python "
}

func TestShardsUnderTorchrun(t *testing.T) {
	d := newClusterDir(t)
	d.launch(torchrun(t) + "--nproc-per-node 3 " + shardedRun + "ranks/answers.jsonl")
	d.checkShards("ranks", 3)
}

func TestShardsUnderSlurm(t *testing.T) {
	d := newClusterDir(t, "munged", "slurmctld", "slurmd", "sbatch")
	start, err := filepath.Abs("testdata/slurm.sh")
	if err != nil {
		t.Fatal(err)
	}
	d.launch(". " + start + `
sbatch --array 0-2 --wrap '` + shardedRun + `array/{shard}.jsonl'
sbatch --array 5-14:3 --wrap '` + shardedRun + `stepped/answers.jsonl'
sbatch --array 1-2 --ntasks 2 --wrap 'srun ` + shardedRun + `nested/answers.jsonl'
sbatch --array 1-2 --ntasks 2 --wrap '` + shardedRun + `script/answers.jsonl'
srun --ntasks 3 ` + shardedRun + `tasks/answers.jsonl
drain`)
	for folder, n := range map[string]int{"array": 3, "stepped": 4, "nested": 4, "script": 2, "tasks": 3} {
		d.checkShards(folder, n)
	}
	t.Run("torchrun in an array", func(t *testing.T) {
		d := newClusterDir(t)
		d.launch(". " + start + "\nsbatch --array 1-2 --wrap '" + torchrun(t) +
			"--master-port 2950$SLURM_ARRAY_TASK_ID --nproc-per-node 2 " + shardedRun + "both/answers.jsonl'\ndrain")
		d.checkShards("both", 4)
	})
}
