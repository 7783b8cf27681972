// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do for each i from 0 up to n, in no fixed order, and returns when all are done. Work that
// writes only to its own slot i gives the same result on any number of cores.
func For(n int, do func(i int)) {
	var group sync.WaitGroup
	var taken atomic.Int64
	cores := runtime.GOMAXPROCS(0)
	step := max(1, n/(cores*64))
	for range min(cores, n) {
		group.Go(func() {
			for start := int(taken.Add(int64(step))) - step; start < n; start = int(taken.Add(int64(step))) - step {
				for i := start; i < min(start+step, n); i++ {
					do(i)
				}
			}
		})
	}
	group.Wait()
}
