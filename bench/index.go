package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const scanNetScans = 1513

// indexBenchmark times index on one core and on two, beside a script and beside only reading the bytes.
func indexBenchmark(flags *flag.FlagSet) func(*bench) error {
	scan := flags.String("scan", "", "the folder of one ScanNet scan, to which every scan of the tree is linked")
	baseline := flags.String("baseline", "", `a Python script that takes the tree and prints {"scans": N, "objects": N}; it runs once`)
	n := flags.Int("scans", scanNetScans, "how many scans the tree has")
	return func(b *bench) error {
		tree := filepath.Join(b.dir, "scans")
		if err := linkScans(*scan, tree, *n); err != nil {
			return err
		}
		timings, err := b.timeIndex(tree)
		if err != nil {
			return err
		}
		if *baseline != "" {
			theirs, err := b.once("NumPy, one core", "", onCores(1, b.python, *baseline, tree)...)
			if err != nil {
				return err
			}
			if err := sameCounts(theirs.stdout, timings[0].stdout); err != nil {
				return err
			}
			timings = slices.Insert(timings, 0, theirs)
		}
		return report("Indexing "+table.Plural(*n, "scan"), timings...)
	}
}

// timeIndex times index on one core, on two, and the reading alone.
func (b *bench) timeIndex(tree string) ([]timing, error) {
	var timings []timing
	var indexes [2][]byte
	for i, name := range []string{"index, one core", "index, two cores"} {
		output := filepath.Join(b.dir, "scenes.parquet")
		t, err := b.time(name, onCores(i+1, b.binary, "index", tree, "-o", output, "--json")...)
		if err != nil {
			return nil, err
		}
		if indexes[i], err = os.ReadFile(output); err != nil {
			return nil, err
		}
		timings = append(timings, t)
	}
	if !bytes.Equal(indexes[0], indexes[1]) {
		return nil, errors.New("one core and two wrote different indexes")
	}
	size, err := vertexBytes(filepath.Join(tree, scanName(0), scanName(0)+"_vh_clean_2.ply"))
	if err != nil {
		return nil, err
	}
	reading, err := b.time("Only reading, one core", onCores(1, b.tool("read"), tree, strconv.Itoa(size))...)
	return append(timings, reading), err
}

// onCores confines a command to the first n cores, or without taskset to n threads.
func onCores(n int, argv ...string) []string {
	if _, err := exec.LookPath("taskset"); err == nil {
		return append([]string{"taskset", "-c", fmt.Sprint("0-", n-1)}, argv...)
	}
	return append([]string{"env", fmt.Sprint("GOMAXPROCS=", n), fmt.Sprint("OPENBLAS_NUM_THREADS=", n)}, argv...)
}

// vertexBytes returns where the vertices of a ScanNet mesh end. The faces after them are not needed.
func vertexBytes(path string) (int, error) {
	const endOfHeader, rowBytes = "end_header\n", 16
	mesh, err := pointcloud.ReadPLYVertices(path)
	if err != nil {
		return 0, err
	}
	data, err := os.ReadFile(path)
	return bytes.Index(data, []byte(endOfHeader)) + len(endOfHeader) + rowBytes*len(mesh.Points), err
}

func sameCounts(theirs, ours []byte) error {
	var want, got struct{ Scans, Scenes, Objects int }
	if json.Unmarshal(theirs, &want) != nil || json.Unmarshal(ours, &got) != nil {
		return errors.New("cannot read the counts")
	}
	if want.Scans != got.Scenes || want.Objects != got.Objects {
		return fmt.Errorf("index found %d objects in %d scans, and the baseline %d in %d", got.Objects, got.Scenes, want.Objects, want.Scans)
	}
	return nil
}
