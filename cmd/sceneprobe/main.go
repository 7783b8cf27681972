// Sceneprobe tells whether a 3D language model looks at the scene or guesses.
//
// Run "sceneprobe demo" for the whole job on generated rooms, or "sceneprobe help" for the commands.
package main

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func main() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		windDown(interrupts)
		fileio.RemovePending()
		os.Exit(exitInterrupted)
	}()
	// Never touched, so it takes no memory; it spares short jobs the collector's many early cycles.
	ballast := make([]byte, 24<<20)
	code := execute(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	if interrupted.Err() != nil {
		fileio.RemovePending()
		code = exitInterrupted
	}
	os.Exit(code)
}

// collectOften keeps the heap near its live size until restore is called. It is for commands that hold a
// mesh, whose arrays have no pointers and so cost the collector next to nothing.
func collectOften() (restore func()) {
	before := debug.SetGCPercent(15)
	return func() { debug.SetGCPercent(before) }
}
