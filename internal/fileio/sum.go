package fileio

import (
	"crypto/sha256"
	"io"
	"os"
)

// Sum returns the SHA-256 of a file's bytes.
func Sum(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, OpenError(path, err)
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return nil, OpenError(path, err)
	}
	return h.Sum(nil), nil
}

// sumOf returns a file's SHA-256, or nil if it cannot be read.
func sumOf(path string) []byte {
	if _, err := os.Stat(path); err != nil { // or Sum would search the folder for a like name, for each new file
		return nil
	}
	sum, _ := Sum(path)
	return sum
}
