package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/table"
)

// A timing is the cost of one command.
type timing struct {
	name   string
	wall   time.Duration
	peakMB float64 // of the largest process; 0 where the system does not say
	stdout []byte
	cpu    time.Duration // user and system, with that of its children
}

// time runs a command once to warm the caches, and returns the median of the runs after that.
func (b *bench) time(name string, argv ...string) (timing, error) {
	var runs []timing
	for range b.runs + 1 {
		var stdout, stderr bytes.Buffer
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		start := time.Now()
		if err := cmd.Run(); err != nil {
			return timing{}, fmt.Errorf("%s: %w\n%s", name, err, &stderr)
		}
		runs = append(runs, timing{name, time.Since(start), peakMB(cmd.ProcessState), stdout.Bytes(),
			cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()})
	}
	runs = runs[1:]
	slices.SortFunc(runs, func(x, y timing) int { return cmp.Compare(x.wall, y.wall) })
	return runs[len(runs)/2], nil
}

// peakMB reads Maxrss by name, since Windows has no such field.
func peakMB(state *os.ProcessState) float64 {
	peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss")
	switch {
	case !peak.IsValid():
		return 0
	case runtime.GOOS == "darwin":
		return float64(peak.Int()) / 1e6
	}
	return float64(peak.Int()) * 1024 / 1e6
}

// report prints the timings, each with its speed as a ratio to the first.
func report(title string, timings ...timing) error {
	t := table.Table{Title: fmt.Sprintf("%s (%d cores)", title, runtime.NumCPU()), Header: []string{"", "seconds", "peak MB", "speed"}}
	for _, x := range timings {
		t.Add(x.name, fmt.Sprintf("%.3f", x.wall.Seconds()), fmt.Sprintf("%.0f", x.peakMB), fmt.Sprintf("%.1fx", timings[0].wall.Seconds()/x.wall.Seconds()))
	}
	return table.Print(os.Stdout, t)
}
