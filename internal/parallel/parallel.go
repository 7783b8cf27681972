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
	workers := min(runtime.GOMAXPROCS(0), n)
	if workers == 0 {
		return
	}
	step := max(1, n/(workers*64))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for {
				end := int(next.Add(int64(step)))
				if end-step >= n {
					return
				}
				for i := end - step; i < min(end, n); i++ {
					do(i)
				}
			}
		})
	}
	wg.Wait()
}
