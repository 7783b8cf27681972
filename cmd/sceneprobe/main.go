// Sceneprobe tells whether a 3D language model looks at the scene or guesses.
//
// Run "sceneprobe demo" for the whole job on generated rooms, or "sceneprobe help" for the commands.
package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func main() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		fileio.RemovePending()
		os.Exit(exitInterrupted)
	}()
	os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr))
}
