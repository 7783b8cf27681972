// Meter runs a command and writes what it cost to a file: wall and CPU nanoseconds, and peak bytes.
//
// On Linux a process starts with its parent's peak memory as its own, so the parent must be as small as this.
//
//	meter COST_FILE COMMAND...
package main

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"time"
)

func main() {
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	start := time.Now()
	err := cmd.Run()
	if wall, state := time.Since(start), cmd.ProcessState; err == nil {
		err = os.WriteFile(os.Args[1], fmt.Appendf(nil, "%d %d %d\n", wall, state.UserTime()+state.SystemTime(), peakBytes(state)), 0o600)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// peakBytes reads Maxrss by name, since Windows has no such field.
func peakBytes(state *os.ProcessState) int64 {
	peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss")
	switch {
	case !peak.IsValid():
		return 0
	case runtime.GOOS == "darwin":
		return peak.Int()
	}
	return peak.Int() * 1024
}
