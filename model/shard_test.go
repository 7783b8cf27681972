package model

import (
	"slices"
	"strings"
	"testing"
)

func TestShardsPartitionWholeGroups(t *testing.T) {
	probes := numberedProbes(100)
	backward := slices.Clone(probes)
	slices.Reverse(backward)
	for _, n := range []int{1, 2, 7, 50} {
		home, total := map[string]int{}, 0
		for i := range n {
			picked := Shard{i, n}.pick(probes)
			total += len(picked)
			for _, p := range append(picked, Shard{i, n}.pick(backward)...) {
				if other, seen := home[p.Group]; seen && other != i {
					t.Fatalf("%s is in shards %d and %d of %d", p.Group, other, i, n)
				}
				home[p.Group] = i
			}
		}
		if total != 100 || len(home) != 34 {
			t.Errorf("%d shards hold %d probes in %d groups", n, total, len(home))
		}
	}
}

func TestClusterShard(t *testing.T) {
	const array, srun = "@ID=8 @MIN=5 @MAX=14 @STEP=3 @COUNT=4 ", "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 "
	for env, want := range map[string]Shard{
		array:                                   {1, 4},
		array + "SLURM_PROCID=0 SLURM_NTASKS=8": {1, 4},
		array + srun:                            {3, 8},
		array + "RANK=2 WORLD_SIZE=3":           {5, 12},
		srun + "RANK=5 WORLD_SIZE=8 LOCAL_WORLD_SIZE=4": {5, 8}, // one torchrun over two nodes
		srun + "RANK=1 WORLD_SIZE=4 LOCAL_WORLD_SIZE=4": {5, 8}, // a torchrun for each task
		srun + "RANK=1 WORLD_SIZE=2":                    {1, 2}, // RANK copied from SLURM_PROCID
		"@ID=3 @MIN=1 @COUNT=3":                         {2, 3},
		// submitit on one node, on two, and in an array.
		"SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 RANK=0 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2": {0, 2},
		srun + "RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2":                                {1, 2},
		srun + "RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=1":                                {1, 2},
		array + srun + "RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2":                        {3, 8},
		// A torchrun in each of two tasks, in a single task, and alone.
		srun + "RANK=0 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2 TORCHELASTIC_RUN_ID=none":                                {2, 4},
		srun + "RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2 TORCHELASTIC_RUN_ID=none":                                {3, 4},
		"SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2 TORCHELASTIC_RUN_ID=none": {1, 2},
		"RANK=1 WORLD_SIZE=2 LOCAL_WORLD_SIZE=2 TORCHELASTIC_RUN_ID=none":                                       {1, 2},
		srun + "RANK=0 WORLD_SIZE=1": {1, 2}, // a script's defaults
		// Errors.
		"":                                     {},
		"RANK=2 WORLD_SIZE=2":                  {},
		"RANK=x WORLD_SIZE=2":                  {},
		"@ID=2":                                {},
		"@ID=3 @MIN=1 @MAX=7 @STEP=1 @COUNT=3": {},
	} {
		values := map[string]string{}
		for pair := range strings.FieldsSeq(strings.ReplaceAll(env, "@", "SLURM_ARRAY_TASK_")) {
			name, value, _ := strings.Cut(pair, "=")
			values[name] = value
		}
		got, err := ClusterShard(func(name string) string { return values[name] })
		if (err != nil) != (want == Shard{}) || err == nil && got != want {
			t.Errorf("%s: got %v, %v; want %v", env, got, err, want)
		}
	}
}
