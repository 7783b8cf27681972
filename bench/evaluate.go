package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/probes"
)

// evaluateGoal is the most that the whole of evaluate may take with a model that answers at once.
const evaluateGoal = 5 * time.Second

// evaluateBenchmark times evaluate with such a model, from an empty folder to the report. The baseline is run alone.
func evaluateBenchmark(flags *flag.FlagSet) func(*bench) error {
	suite := flags.String("suite", probes.CoreSuite, "the suite to ask")
	return func(b *bench) error {
		dir, answers, spec := b.tool("evaluation"), b.tool("answers.jsonl"), "exec:"+b.tool("instant")
		afresh := func(name, output string, args ...string) trial {
			return func() (timing, error) {
				if err := os.RemoveAll(output); err != nil {
					return timing{}, err
				}
				return b.once(name, "", append(append([]string{b.binary}, args...), "--model", spec, "--json", "-o", output)...)
			}
		}
		timings, err := b.medians(afresh("evaluate", dir, "evaluate", "--suite", *suite), afresh("run alone", answers, "run", filepath.Join(dir, benchmark.ProbesFile)))
		if err != nil {
			return err
		}
		whole := timings[0]
		counts := gjson.GetBytes(whole.stdout, "counts")
		if n := counts.Get("answered").Int(); n == 0 || n != counts.Get("expected").Int() {
			return errors.New("evaluate did not score every probe")
		}
		if err := report(fmt.Sprintf("Evaluating on %s, %s probes", *suite, counts.Get("expected")), timings[1], whole); err != nil {
			return err
		}
		if min(whole.wall, whole.cpu) > evaluateGoal { // on a busy machine, the CPU time is the fairer of the two
			return fmt.Errorf("evaluate took over %v", evaluateGoal)
		}
		return nil
	}
}
