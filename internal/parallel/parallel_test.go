package parallel

import (
	"slices"
	"testing"
)

func TestOnDoesEachPieceOnce(t *testing.T) {
	for _, cores := range []int{1, 2, 7} {
		for _, n := range []int{0, 1, 6, 127, 128, 1001} {
			done := make([]int, n)
			On(cores, n, func(i int) { done[i]++ })
			if !slices.Equal(done, slices.Repeat([]int{1}, n)) {
				t.Errorf("%d pieces on %d cores were done %v times", n, cores, done)
			}
		}
	}
}

func TestDoWaitsForEveryTask(t *testing.T) {
	var a, b, c int
	Do(func() { a = 1 }, func() { b = 2 }, func() { c = 3 })
	if a != 1 || b != 2 || c != 3 {
		t.Errorf("the tasks left %d, %d and %d", a, b, c)
	}
}

func TestTheLargestPicturesTakeTurns(t *testing.T) {
	if small, large := CoresFor(0), CoresFor(8192*8192); small < 1 || large != 1 {
		t.Errorf("%d cores for empty pictures and %d for the largest", small, large)
	}
}
