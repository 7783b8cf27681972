// Bench times sceneprobe's commands, as whole processes, beside a baseline in the same run.
//
//	go run ./bench frames -scan scans/scene0000_00 -poses posed_images/scene0000_00
//	go run ./bench index -scan scans/scene0000_00
//	go run ./bench large
//	go run ./bench scale -scan scans/scene0000_00 -poses posed_images/scene0000_00 -scenes scenes.jsonl -questions ScanQA_v1.0_val.json
//	go run ./bench run
//	go run ./bench evaluate
//	go run ./bench score -questions ScanQA_v1.0_val.json
//
// With -against PROGRAM, the baseline of index and score is another sceneprobe, such as the release.
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A setUp declares its flags and returns what to do once they are parsed.
type setUp func(*flag.FlagSet) func(*bench) error

var benchmarks = map[string]setUp{
	"evaluate": evaluateBenchmark,
	"frames":   framesBenchmark,
	"index":    indexBenchmark,
	"large":    largeBenchmark,
	"scale":    scaleBenchmark,
	"run":      runBenchmark,
	"score":    scoreBenchmark,
}

// bench is what every benchmark has at hand.
type bench struct {
	dir    string // scratch
	binary string // sceneprobe, built from this checkout
	python string
	other  string // another sceneprobe, or none
	runs   int
}

// tool returns the path of a program that was built for the benchmark, or of a scratch file.
func (b *bench) tool(name string) string { return filepath.Join(b.dir, name) }

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) (err error) {
	if len(args) == 0 || benchmarks[args[0]] == nil {
		return fmt.Errorf("name a benchmark: %v", slices.Sorted(maps.Keys(benchmarks)))
	}
	b, flags := &bench{}, flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.StringVar(&b.python, "python", "python3", "the interpreter that runs the baseline")
	flags.StringVar(&b.other, "against", "", "another sceneprobe `program` to be the baseline of index or score, in place of the script")
	flags.IntVar(&b.runs, "runs", 5, "how many times to run each command; the median is reported")
	do := benchmarks[args[0]](flags)
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "sceneprobe-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	b.binary = b.tool("sceneprobe")
	if out, err := exec.Command("go", "build", "-o", b.dir, "./cmd/sceneprobe", "./bench/meter", "./bench/baseline/...").CombinedOutput(); err != nil {
		return fmt.Errorf("run this from the repository's root: %s", out)
	}
	return do(b)
}
