package dataset

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/sync/errgroup"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
)

// job reads one scene.
type job struct {
	origin string // where it lies, for messages
	id     string // empty where only reading tells
	slow   bool   // it reads a point cloud
	// dataset names the catalog to look for, and room is what that says.
	dataset, room string
	read          func() (s scene.Scene, warnings []string, err error)
}

type result struct {
	job
	scene    scene.Scene
	warnings []string
	err      error
}

// run does the jobs on every core, and returns their results in the jobs' order.
func run(jobs []job, terminal io.Writer) []result {
	step := func() {}
	if terminal != nil && len(jobs) > 1 && slices.ContainsFunc(jobs, func(j job) bool { return j.slow }) {
		progress := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(40))
		defer progress.Wait()
		step = progress.AddBar(int64(len(jobs)), mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.CountersNoUnit("reading scans %d/%d")),
			mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO))).Increment
	}
	results := make([]result, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, j := range jobs {
		group.Go(func() error {
			results[i] = j.do()
			step()
			return nil
		})
	}
	_ = group.Wait() // errors are in the results
	return results
}

// maxObjects bounds a scene, since its graph relates every pair of objects.
const maxObjects = 10_000

func (j job) do() result {
	r := result{job: j}
	if r.scene, r.warnings, r.err = j.read(); r.err != nil {
		return r
	}
	r.scene.Room = cmp.Or(r.scene.Room, j.room)
	listed := len(r.scene.Objects)
	if listed > maxObjects {
		r.err = fmt.Errorf("%s: %s has %s objects, more than the limit of %s; split it into rooms", j.origin, r.scene.ID, table.Count(listed), table.Count(maxObjects))
		return r
	}
	if copies := scene.MergeCopies(&r.scene); copies > 0 {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: merged %d of its %d objects into others that they repeat; their ids still work as aliases", r.scene.ID, copies, listed))
	}
	return r
}
