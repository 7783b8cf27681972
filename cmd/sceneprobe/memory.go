package main

import "runtime/debug"

// collectOften keeps the heap near its live size until restore is called. It is for commands that hold a
// mesh, whose arrays have no pointers and so cost the collector next to nothing.
func collectOften() (restore func()) {
	before := debug.SetGCPercent(15)
	return func() { debug.SetGCPercent(before) }
}
