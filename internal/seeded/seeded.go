// Package seeded gives each piece of work its own random numbers, so that what it draws depends
// neither on the order of the work, nor on what else is in the file, nor on the number of cores.
package seeded

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"strings"
)

// Rand returns the generator for a seed and the names of a piece of work.
func Rand(seed uint64, names ...string) *rand.Rand {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), strings.Join(names, "\x00")...))
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:8]), binary.LittleEndian.Uint64(sum[8:])))
}
