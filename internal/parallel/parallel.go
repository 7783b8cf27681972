// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do for each i from 0 up to n, in no fixed order, and returns when all are done. Work that
// writes only to its own slot i gives the same result on any number of cores.
func For(n int, do func(i int)) { On(runtime.GOMAXPROCS(0), n, do) }

// Do is [For] over tasks of different kinds.
func Do(tasks ...func()) { For(len(tasks), func(i int) { tasks[i]() }) }

// pixelsAtOnce bounds the memory of the pictures that are worked on together.
const pixelsAtOnce = 4096 * 4096

// CoresFor returns how many cores may each hold a picture of so many pixels: all, unless the pictures are large.
func CoresFor(pixels int) int {
	return max(1, min(runtime.GOMAXPROCS(0), pixelsAtOnce/max(pixels, 1)))
}

// On is [For] on a number of cores.
func On(cores, n int, do func(i int)) {
	var group sync.WaitGroup
	var taken atomic.Int64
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
