package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
)

// framesBenchmark times frames on one core and on two beside a ray caster, and then on longer walks for its memory.
func framesBenchmark(flags *flag.FlagSet) func(*bench) error {
	scan := flags.String("scan", "", "the folder of one ScanNet scan")
	poses := flags.String("poses", "", "the folder of its poses, named as 00000.txt is")
	baseline := flags.String("baseline", "bench/baseline/open3d_frames.py", `a Python script that takes the mesh and the poses, and prints {"frames": N}`)
	return func(b *bench) error {
		raw, err := files.Find(*scan)
		if err != nil {
			return err
		}
		frames := func(name string, cores int, poses, file string, env ...string) trial {
			argv := append(append([]string{"env"}, env...), b.binary, "frames", *scan, "--poses", poses, "-o", b.tool(file))
			return b.command(name, onCores(cores, argv...)...)
		}
		timings, err := b.medians(
			b.command("Open3D, one core", onCores(1, b.python, *baseline, raw.Mesh, *poses)...),
			frames("frames, one core", 1, *poses, "1.jsonl"),
			frames("frames, two cores", 2, *poses, "2.jsonl"),
			frames("frames, one core, without AVX-512", 1, *poses, "avx2.jsonl", "GODEBUG=cpu.avx512f=off"),
			frames("frames, one core, without vector instructions", 1, *poses, "portable.jsonl", "GODEBUG=cpu.avx2=off"),
		)
		if err != nil {
			return err
		}
		n, err := sameFrames(timings[0].stdout, b.tool("1.jsonl"), b.tool("2.jsonl"), b.tool("avx2.jsonl"), b.tool("portable.jsonl"))
		if err != nil {
			return err
		}
		if err := report("Counting "+table.Plural(n, "frame"), timings...); err != nil {
			return err
		}
		timings = timings[2:3]
		for _, laps := range []int{20, 100} {
			walk := b.tool(fmt.Sprint("laps", laps))
			if err := repeatWalk(*poses, walk, laps); err != nil {
				return err
			}
			t, err := frames(fmt.Sprintf("%d times the frames", laps), 2, walk, "laps.jsonl")()
			if err != nil {
				return err
			}
			timings = append(timings, t)
		}
		return report("Longer walks", timings...)
	}
}

// sameFrames checks that our files are all alike, and have as many frames as the baseline drew.
func sameFrames(baseline []byte, ours ...string) (int, error) {
	first, err := os.ReadFile(ours[0])
	for _, path := range ours[1:] {
		other, otherErr := os.ReadFile(path)
		if err = cmp.Or(err, otherErr); err == nil && !bytes.Equal(first, other) {
			return 0, fmt.Errorf("%s and %s differ", filepath.Base(ours[0]), filepath.Base(path))
		}
	}
	var theirs struct{ Frames int }
	if err = cmp.Or(err, json.Unmarshal(baseline, &theirs)); err == nil && theirs.Frames != bytes.Count(first, []byte("\n")) {
		err = errors.New("the baseline drew another number of frames")
	}
	return theirs.Frames, err
}

// repeatWalk fills a folder with links to the poses, lap after lap.
func repeatWalk(poses, dir string, laps int) error {
	poses, err := filepath.Abs(poses)
	paths, globErr := filepath.Glob(filepath.Join(poses, "[0-9]*.txt"))
	err = cmp.Or(err, globErr, os.Mkdir(dir, 0o777))
	for i := 0; i < laps*len(paths) && err == nil; i++ {
		err = os.Symlink(paths[i%len(paths)], filepath.Join(dir, fmt.Sprintf("%05d.txt", i)))
	}
	return err
}
