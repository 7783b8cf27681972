//go:build !purego

package raster

import "golang.org/x/sys/cpu"

func vectorKernels() (found []kernels) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	found = append(found, kernels{"avx2", setUpAVX2, fillAVX2, tallyAVX2})
	if cpu.X86.HasAVX512F {
		found = append(found, kernels{"avx512", setUpAVX2, fillAVX512, tallyAVX2})
	}
	return found
}

//go:noescape
func setUpAVX2(b *batch, c *cluster, l *lens) (live, cut uint64)

//go:noescape
func fillAVX2(tiles []tile, l *lens, b *batch, t *tags, live uint64)

//go:noescape
func fillAVX512(tiles []tile, l *lens, b *batch, t *tags, live uint64)

//go:noescape
func tallyAVX2(tiles []tile, counts []int32)
