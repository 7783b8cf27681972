package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const scanNetScans = 1513

// indexBenchmark times index on one core and on two, beside a script and beside only reading the bytes.
func indexBenchmark(flags *flag.FlagSet) func(*bench) error {
	scan := flags.String("scan", "", "the folder of one ScanNet scan, to which every scan of the tree is linked")
	baseline := flags.String("baseline", "", `a Python script that takes the tree and prints {"scans": N, "objects": N}`)
	n := flags.Int("scans", scanNetScans, "how many scans the tree has")
	return func(b *bench) error {
		tree := filepath.Join(b.dir, "scans")
		if err := linkScans(*scan, tree, *n); err != nil {
			return err
		}
		size, err := vertexBytes(filepath.Join(tree, scanName(0), scanName(0)+"_vh_clean_2.ply"))
		if err != nil {
			return err
		}
		indexes := [2]string{filepath.Join(b.dir, "1.parquet"), filepath.Join(b.dir, "2.parquet")}
		trials := []trial{
			b.command("index, one core", onCores(1, b.binary, "index", tree, "-o", indexes[0], "--json")...),
			b.command("index, two cores", onCores(2, b.binary, "index", tree, "-o", indexes[1], "--json")...),
			b.command("Only reading, one core", onCores(1, b.tool("read"), tree, strconv.Itoa(size))...),
		}
		if *baseline != "" {
			trials = slices.Insert(trials, 0, b.command("NumPy, one core", onCores(1, b.python, *baseline, tree)...))
		}
		timings, err := b.medians(trials...)
		if err == nil && *baseline != "" {
			err = sameCounts(timings[0].stdout, timings[1].stdout)
		}
		if err = cmp.Or(err, sameBytes(indexes)); err != nil {
			return err
		}
		return report("Indexing "+table.Plural(*n, "scan"), timings...)
	}
}

func sameBytes(indexes [2]string) error {
	first, firstErr := os.ReadFile(indexes[0])
	second, secondErr := os.ReadFile(indexes[1])
	if err := cmp.Or(firstErr, secondErr); err != nil || bytes.Equal(first, second) {
		return err
	}
	return errors.New("one core and two wrote different indexes")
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
