package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
)

// Shard is one of Count parts of a probe set, with Index from 0. The groups are sorted by id and
// dealt out in turn, so none is split and the probes' order plays no part. The zero value is the
// whole set.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	n, errCount := strconv.Atoi(count)
	if errIndex != nil || errCount != nil || n < 1 {
		return Shard{}, fmt.Errorf("%q is not a shard; write I/N, as in 0/4", text)
	}
	s := Shard{i, n}
	return s, s.check()
}

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 0 || s.Index >= s.Count) {
		return fmt.Errorf("there is no shard %d/%d; they are numbered from 0 to %d", s.Index, s.Count, s.Count-1)
	}
	return nil
}

// String returns "I/N", or "" for the whole set.
func (s Shard) String() string {
	if s.Count <= 1 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s Shard) pick(probes []record.Probe) []*record.Probe {
	all := lo.ToSlicePtr(probes)
	if s.Count <= 1 {
		return all
	}
	mine := map[string]bool{}
	for i, group := range slices.Sorted(maps.Keys(lo.KeyBy(all, groupOf))) {
		mine[group] = i%s.Count == s.Index
	}
	return slices.DeleteFunc(all, func(p *record.Probe) bool { return !mine[groupOf(p)] })
}

// ClusterShard returns the shard of this process, from the variables that a Slurm job array, srun
// and torchrun set. They nest in that order, but ranks that only restate srun's tasks, as submitit's do,
// count once. getenv is usually [os.Getenv].
func ClusterShard(getenv func(string) string) (Shard, error) {
	e := &launchEnv{getenv: getenv}
	array, ranks := e.array(), e.shard("RANK", "WORLD_SIZE")
	// SLURM_NTASKS would not do: it is also set in a batch script, which runs only once.
	tasks := e.shard("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")
	if e.ranksCoverTasks(ranks, tasks) {
		tasks = Shard{}
	}
	var s Shard
	for _, level := range []Shard{array, tasks, ranks} {
		if level.Count > 0 {
			s = Shard{s.Index*level.Count + level.Index, max(s.Count, 1) * level.Count}
		}
	}
	if s.Count == 0 {
		e.fail(errors.New("not started by a Slurm job array, srun or torchrun: none of SLURM_ARRAY_TASK_ID, SLURM_STEP_NUM_TASKS and WORLD_SIZE is set"))
	}
	return s, cmp.Or(e.err, s.check())
}

// ranksCoverTasks reports whether the ranks already count across srun's tasks, and do not start anew in each.
func (e *launchEnv) ranksCoverTasks(ranks, tasks Shard) bool {
	if ranks.Count <= 1 {
		return false
	}
	// submitit gives each task its own number as its rank. A torchrun in each task can give the same numbers,
	// but leaves its mark.
	copied := ranks == tasks && e.getenv("TORCHELASTIC_RUN_ID") == ""
	return copied || e.number("LOCAL_WORLD_SIZE", 0) != ranks.Count
}

// launchEnv reads a launcher's variables and keeps the first error.
type launchEnv struct {
	getenv func(string) string
	err    error
}

func (e *launchEnv) fail(err error) { e.err = cmp.Or(e.err, err) }

func (e *launchEnv) number(name string, absent int) int {
	text := e.getenv(name)
	if text == "" {
		return absent
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		e.fail(fmt.Errorf("%s is %q, not a whole number from 0 to 2 billion", name, text))
	}
	return int(n)
}

func (e *launchEnv) shard(index, count string) Shard {
	if e.getenv(count) == "" {
		return Shard{}
	}
	s := Shard{e.number(index, -1), e.number(count, 0)}
	if s.Index < 0 || s.Index >= s.Count {
		e.fail(fmt.Errorf("%s=%q and %s=%q name no shard", index, e.getenv(index), count, e.getenv(count)))
	}
	return s
}

func (e *launchEnv) array() Shard {
	if e.getenv("SLURM_ARRAY_TASK_ID") == "" {
		return Shard{}
	}
	id, first := e.number("SLURM_ARRAY_TASK_ID", 0), e.number("SLURM_ARRAY_TASK_MIN", 0)
	step, count := max(e.number("SLURM_ARRAY_TASK_STEP", 1), 1), e.number("SLURM_ARRAY_TASK_COUNT", 0)
	last := e.number("SLURM_ARRAY_TASK_MAX", first+(count-1)*step)
	count = cmp.Or(count, (last-first)/step+1)
	if count > 1 && last > first && (last-first)%(count-1) == 0 && e.getenv("SLURM_ARRAY_TASK_STEP") == "" {
		step = (last - first) / (count - 1)
	}
	if id < first || id > last || (id-first)%step != 0 || (last-first)/step+1 != count {
		e.fail(fmt.Errorf("the job array is not one evenly spaced range (task %d of %d tasks from %d to %d)", id, count, first, last))
	}
	return Shard{(id - first) / step, count}
}
