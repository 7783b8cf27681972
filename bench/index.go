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
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

const scanNetScans = 1513

// indexBenchmark times index on one core and on two, beside a script and beside only reading the bytes.
func indexBenchmark(flags *flag.FlagSet) func(*bench) error {
	scan := flags.String("scan", "", "the folder of one ScanNet scan, to which every scan of the tree is linked")
	baseline := flags.String("baseline", "bench/baseline/numpy_index.py", `a Python script that takes the tree and prints {"scans": N, "objects": N}`)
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
		index := func(name string, cores int, program, file string) trial {
			return b.command(name, onCores(cores, program, "index", tree, "-o", b.tool(file), "--json")...)
		}
		trials := []trial{
			index("index, one core", 1, b.binary, "1.parquet"),
			index("index, two cores", 2, b.binary, "2.parquet"),
			b.command("Only reading, one core", onCores(1, b.tool("read"), tree, strconv.Itoa(size))...),
		}
		baselines := []trial{b.command("NumPy, one core", onCores(1, b.python, *baseline, tree)...)}
		if b.other != "" {
			baselines = []trial{index("The other index, one core", 1, b.other, "other.parquet"), index("The other index, two cores", 2, b.other, "other.parquet")}
		}
		timings, err := b.medians(append(baselines, trials...)...)
		if err != nil {
			return err
		}
		if err := cmp.Or(sameCounts(timings[0].stdout, timings[len(baselines)].stdout), sameBytes(b.tool("1.parquet"), b.tool("2.parquet"))); err != nil {
			return err
		}
		return report("Indexing "+table.Plural(*n, "link")+" to one scan", timings...)
	}
}

func sameBytes(one, two string) error {
	first, firstErr := os.ReadFile(one)
	second, secondErr := os.ReadFile(two)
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
	if want.Scans = cmp.Or(want.Scans, want.Scenes); want.Scans != got.Scenes || want.Objects != got.Objects {
		return fmt.Errorf("index found %d objects in %d scans, and the baseline %d in %d", got.Objects, got.Scenes, want.Objects, want.Scans)
	}
	return nil
}
