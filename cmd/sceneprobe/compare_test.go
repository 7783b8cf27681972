package main

import (
	"strings"
	"testing"
)

// FuzzParseModels checks that a model's name, runs and shards spell the argument that they were cut from.
func FuzzParseModels(f *testing.F) {
	for _, seed := range []string{"a.jsonl", "ours=s1.jsonl,s2.rank0.json+s2.rank1.json", "runs/lr=0.1/a.jsonl", "a=b=c", "=,+"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		m := parseModel(arg)
		var runs []string
		for _, shards := range m.Runs {
			runs = append(runs, strings.Join(shards, "+"))
		}
		if files := strings.Join(runs, ","); arg != files && arg != m.Name+"="+files && arg != "="+files {
			t.Errorf("got %+v", m)
		}
	})
}

func TestAModelsNameMayHoldASlash(t *testing.T) {
	if m := parseModel("org/model=compare_test.go"); m.Name != "org/model" || m.Runs[0][0] != "compare_test.go" {
		t.Errorf("got %+v", m)
	}
}
