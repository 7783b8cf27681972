// Command make draws the frozen suites from ScanNet val. It is the record of how they were made: since the
// generators go on improving, it gives the released bytes only at the commit that added their card.
//
//	go run ./probes/suites/make -scenes SCENES -split scannetv2_val.txt -o probes/suites EVIDENCE...
package main

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

func main() {
	log.SetFlags(0)
	scenes := flag.String("scenes", "", "an index or object table of all of ScanNet's scans")
	split := flag.String("split", "val", "the scans to ask about")
	dir := flag.String("o", ".", "the folder to write to")
	flag.Parse()
	if err := run(*scenes, *split, *dir, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(scenes, split, dir string, evidence []string) error {
	if scenes == "" || len(evidence) == 0 {
		return errors.New("give -scenes, and the ScanQA, SQA3D and ScanRefer files whose text vetoes a \"no\"")
	}
	from, err := gather(scenes, split, evidence)
	if err != nil {
		return err
	}
	core, quick, err := from.draw()
	if err != nil {
		return err
	}
	return errors.Join(write(dir, probes.CoreSuite, core), write(dir, probes.QuickSuite, quick))
}

// write packs a suite, and prints the hashes to pin.
func write(dir, name string, suite []record.Probe) error {
	sum := sha256.New()
	err := fileio.WriteFile(filepath.Join(dir, name+".jsonl.gz"), func(w io.Writer) error {
		packed, err := gzip.NewWriterLevel(w, gzip.BestCompression)
		if err != nil {
			return err
		}
		lines := json.NewEncoder(io.MultiWriter(packed, sum))
		for _, p := range suite {
			if err := lines.Encode(p); err != nil {
				return err
			}
		}
		return packed.Close()
	})
	if err == nil {
		fmt.Printf("%s: %d probes, SHA-256 %x, questions %s\n", name, len(suite), sum.Sum(nil), record.Hash(suite))
	}
	return err
}
