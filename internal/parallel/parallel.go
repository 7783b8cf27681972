// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// For calls do for each i from 0 up to n, in no fixed order, and returns when all are done. Work that
// writes only to its own slot i gives the same result on any number of cores.
func For(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start, step := 0, max(1, n/(runtime.GOMAXPROCS(0)*64)); start < n; start += step {
		group.Go(func() error {
			for i := start; i < min(start+step, n); i++ {
				do(i)
			}
			return nil
		})
	}
	_ = group.Wait() // no piece fails
}
