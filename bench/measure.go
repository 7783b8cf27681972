package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// A timing is the cost of one command.
type timing struct {
	name   string
	wall   time.Duration
	peakMB float64 // of the largest process; 0 where the system does not say
	stdout []byte
	cpu    time.Duration // user and system, with that of its children
}

// once runs a command in the folder dir, or in the current one if that is empty.
func (b *bench) once(name, dir string, argv ...string) (timing, error) {
	var stdout, stderr bytes.Buffer
	cost := filepath.Join(b.dir, "cost")
	cmd := exec.Command(b.tool("meter"), append([]string{cost}, argv...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return timing{}, fmt.Errorf("%s: %w\n%s", name, err, &stderr)
	}
	text, err := os.ReadFile(cost)
	if err != nil {
		return timing{}, err
	}
	t := timing{name: name, stdout: stdout.Bytes()}
	_, err = fmt.Sscan(string(text), &t.wall, &t.cpu, &t.peakMB)
	t.peakMB /= 1e6
	return t, err
}

// A trial is one run of a command.
type trial func() (timing, error)

func (b *bench) command(name string, argv ...string) trial {
	return func() (timing, error) { return b.once(name, "", argv...) }
}

// medians returns each trial's median. They take turns, so that a machine that slows down slows all alike.
func (b *bench) medians(trials ...trial) ([]timing, error) {
	runs := make([][]timing, len(trials))
	for range max(b.runs, 1) {
		for i, run := range trials {
			t, err := run()
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], t)
		}
	}
	medians := make([]timing, len(trials))
	for i, own := range runs {
		slices.SortFunc(own, func(x, y timing) int { return cmp.Compare(x.wall, y.wall) })
		medians[i] = own[len(own)/2]
	}
	return medians, nil
}

// report prints the timings in Markdown, each with its speed as a ratio to the first.
func report(title string, timings ...timing) error {
	t := table.Table{
		Title:  fmt.Sprintf("%s (%d cores)", title, runtime.NumCPU()),
		Header: []string{"", "Seconds", "CPU seconds", "Peak MB", "Speed", "By CPU time"},
	}
	for _, x := range timings {
		t.Add(x.name, seconds(x.wall), seconds(x.cpu), megabytes(x.peakMB), times(timings[0].wall, x.wall), times(timings[0].cpu, x.cpu))
	}
	return table.Markdown.Print(os.Stdout, t)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()) }

func megabytes(mb float64) string { return table.Count(int(mb + 0.5)) }

// times formats the ratio of a to b.
func times[T time.Duration | float64](a, b T) string {
	return fmt.Sprintf("%.2fx", float64(a)/float64(b))
}
