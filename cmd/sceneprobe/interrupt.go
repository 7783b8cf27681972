package main

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
)

var (
	// interrupted is done after Ctrl-C or SIGTERM.
	interrupted, interrupt = context.WithCancel(context.Background())
	// openModels counts the models that are yet to be closed.
	openModels atomic.Int32
)

// windDown gives a command a moment to finish the scan that it is writing, and if it has a model open,
// to stop that and return. A second interrupt cuts that short.
func windDown(again <-chan os.Signal) {
	idle, hasModel := make(chan struct{}), openModels.Load() > 0
	interrupt()
	go func() {
		if mesh.StopWriting(); !hasModel {
			close(idle)
		}
	}()
	select {
	case <-idle:
	case <-again:
	case <-time.After(5 * time.Second):
	}
}
