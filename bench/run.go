package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// runBenchmark times run with a subprocess that answers at once. The baseline is that subprocess
// reading the probes from a file, with no runner.
func runBenchmark(flags *flag.FlagSet) func(*bench) error {
	n := flags.Int("probes", 20_000, "how many probes to ask")
	return func(b *bench) error {
		instant, path, answers := b.tool("instant"), filepath.Join(b.dir, "probes.jsonl"), filepath.Join(b.dir, "answers.jsonl")
		probes := make([]record.Probe, *n)
		for i := range probes {
			probes[i] = record.Probe{ID: fmt.Sprint("q", i), Group: fmt.Sprint("g", i/2), Kind: record.QA, Role: record.Original,
				SceneID: fmt.Sprint("room", i/100), Question: "What is on the left of the round wooden table?", Answers: []string{"chair"}}
		}
		if err := record.WriteProbes(path, probes); err != nil {
			return err
		}
		timings, err := b.medians(b.command("the subprocess alone", "sh", "-c", `"$0" <"$1" >"$2"`, instant, path, answers))
		if err != nil {
			return err
		}
		for _, batch := range []string{"1", "64"} {
			t, err := b.medians(b.command("run --batch "+batch, "sh", "-c", `rm "$0" && exec "$@"`, answers,
				b.binary, "run", path, "--model", "exec:"+instant, "--batch", batch, "-o", answers))
			if err != nil {
				return err
			}
			got, err := record.ReadAnswers(answers)
			if err != nil {
				return err
			}
			if len(got) != *n || slices.ContainsFunc(got, func(a record.Answer) bool { return a.Answer != "table?" }) {
				return fmt.Errorf("%s wrote %d answers, or wrong ones", t[0].name, len(got))
			}
			timings = append(timings, t...)
		}
		rates := table.Table{Header: []string{"", "probes a second", "per CPU second"}}
		for _, t := range timings {
			rates.Add(t.name, table.Count(int(time.Duration(*n)*time.Second/t.wall)), table.Count(int(time.Duration(*n)*time.Second/max(t.cpu, 1))))
		}
		if err := report("Asking "+table.Plural(*n, "probe"), timings...); err != nil {
			return err
		}
		return table.Print(os.Stdout, rates)
	}
}
