package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/report"
)

// setFiles is a question file and the arguments that follow it.
type setFiles struct {
	name, questions string
	models          []string
}

// splitSets starts a set at the first argument and at each later question file. A set is named
// after its file, or after its whole path where two files share a name.
func splitSets(args []string) ([]setFiles, error) {
	var sets []setFiles
	for i, arg := range args {
		if i == 0 || formats.HoldsQuestions(arg) {
			sets = append(sets, setFiles{name: strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg)), questions: arg})
		} else {
			last := &sets[len(sets)-1]
			last.models = append(last.models, arg)
		}
	}
	named := map[string]int{}
	for _, set := range sets {
		named[set.name]++
	}
	for i, set := range sets {
		if named[set.name] > 1 {
			sets[i].name = set.questions
		}
		if len(set.models) == 0 && formats.HoldsQuestions(set.questions) {
			return nil, usagef("%s holds questions, and no answer file follows it; name its answers next, or give training questions with --qa", set.questions)
		}
	}
	return sets, nil
}

// readSet returns a question file's set. A model with several descriptions of each scene has items
// of its own, and so gets a set of its own.
func (r *reporting) readSet(files setFiles) ([]report.Set, error) {
	if err := r.open(files.questions); err != nil {
		return nil, err
	}
	var sets []report.Set
	set := report.Set{Name: files.name, Probes: r.probes, Options: r.options}
	var shardable []int // the models that were given as one bare file
	for i, m := range parseModels(files.models) {
		model := report.Model{Name: m.name}
		asked := r.probes
		for _, shards := range m.runs {
			answers, err := r.readRun(shards)
			if err != nil {
				return nil, err
			}
			run := report.Run{Malformed: answers.Malformed, Warnings: answers.Warnings}
			asked, run.Answers = answers.Spread(r.probes)
			model.Runs = append(model.Runs, run)
		}
		if len(asked) != len(r.probes) {
			sets = append(sets, report.Set{Name: set.Name, Probes: asked, Options: set.Options, Models: []report.Model{model}})
			continue
		}
		if files.models[i] == m.runs[0][0] {
			if at := slices.IndexFunc(shardable, func(j int) bool { return set.Models[j].Runs[0].Lacks(model.Runs[0]) }); at >= 0 {
				set.Models[shardable[at]].Join(model.Runs[0])
				continue
			}
			shardable = append(shardable, len(set.Models))
		}
		set.Models = append(set.Models, model)
	}
	if len(set.Models) > 0 {
		sets = append(sets, set)
	}
	return sets, nil
}

func (r *reporting) readRun(shards []string) (*formats.Answers, error) {
	answers, err := formats.ReadAnswers(r.probes, shards...)
	if err != nil {
		return nil, err
	}
	return answers, answers.OtherSet
}
