package main

import (
	"context"
	"os"
	"sync/atomic"
	"time"
)

var (
	// interrupted is done after Ctrl-C or SIGTERM.
	interrupted, interrupt = context.WithCancel(context.Background())
	// openModels counts the models that are yet to be closed.
	openModels atomic.Int32
)

// windDown gives a command that has a model open a moment to stop it and return. A second
// interrupt cuts that short.
func windDown(again <-chan os.Signal) {
	waiting := openModels.Load() > 0
	interrupt()
	if waiting {
		select {
		case <-again:
		case <-time.After(5 * time.Second):
		}
	}
}
