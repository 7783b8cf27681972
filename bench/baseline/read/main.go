// Read reads the bytes that index needs of each scan in a folder, and does nothing with them.
//
//	read SCANS_DIR MESH_BYTES
package main

import (
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
)

func main() {
	scans, err := os.ReadDir(os.Args[1])
	check(err)
	meshBytes, err := strconv.ParseInt(os.Args[2], 10, 64)
	check(err)
	limits := map[string]int64{
		"_vh_clean_2.ply": meshBytes, "_vh_clean_2.0.010000.segs.json": math.MaxInt64, ".aggregation.json": math.MaxInt64, ".txt": math.MaxInt64,
	}
	buffer := make([]byte, 128<<10)
	for _, scan := range scans {
		for suffix, limit := range limits {
			f, err := os.Open(filepath.Join(os.Args[1], scan.Name(), scan.Name()+suffix))
			check(err)
			// The wrapper hides Discard's ReadFrom, whose buffer is small.
			_, err = io.CopyBuffer(struct{ io.Writer }{io.Discard}, io.LimitReader(f, limit), buffer)
			check(err)
			check(f.Close())
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
