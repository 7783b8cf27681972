package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// A step is a command line. Its words name inputs and the outputs of other steps.
type step struct{ name, line string }

var steps = []step{
	{"index, object table", "index objects.jsonl -o scenes.parquet"},
	{"show", "show scene0011_00 --scenes scenes.parquet"},
	{"bias", "bias --scenes scenes.parquet --qa qa.json"},
	{"probe qa", "probe qa --qa qa.json -o qa.jsonl"},
	{"probe sr", "probe sr --qa qa.json -o sr.jsonl"},
	{"probe opposite", "probe opposite --qa qa.json -o opposite.jsonl"},
	{"probe opposite, verified", "probe opposite --pairing verified --qa qa.json --scenes scenes.parquet -o opposite-verified.jsonl"},
	{"probe random-scene", "probe random-scene --qa qa.json -o random.jsonl"},
	{"probe random-scene, verified", "probe random-scene --pairing verified --qa qa.json --scenes scenes.parquet -o random-verified.jsonl"},
	{"probe rephrase", "probe rephrase --qa qa.json -o rephrase.jsonl"},
	{"probe choices, rotations", "probe choices --qa qa.json --scenes scenes.parquet --orders rotations -o choices.jsonl"},
	{"probe exist", "probe exist --scenes scenes.parquet --sampler adversarial -o exist.jsonl"},
	{"probe describe", "probe describe --scenes scenes.parquet -o describe.jsonl"},
	{"records", "records probes qa.json"},
	{"audit", "audit exist.jsonl --scenes scenes.parquet"},
	{"export", "export random.jsonl --to scanqa -o exported.json"},
	{"run, blind", "run random.jsonl --model blind --train qa.json -o blind.jsonl"},
	{"run, noisy", "run random.jsonl --model noisy:0.3 --train qa.json -o noisy.jsonl"},
	{"score", "score random.jsonl noisy.jsonl"},
	{"compare", "compare random.jsonl blind.jsonl noisy.jsonl"},
	{"report", "report random.jsonl noisy.jsonl --scenes scenes.parquet --qa qa.json -o report.html"},
	{"relations", "relations --scenes scenes.parquet -o facts.jsonl"},
	{"probe spatial", "probe spatial --scenes scenes.parquet -o spatial.jsonl"},
	{"probe dialogue", "probe dialogue --scenes scenes.parquet --per-scene 1 --edited changed -o dialogues.jsonl"},
	{"probe exist, matched", "probe exist --scenes scenes.parquet --sampler matched -o matched.jsonl"},
	{"probe situated", "probe situated --scenes scenes.parquet -o situated.jsonl"},
	{"probe measure", "probe measure --scenes scenes.parquet -o measure.jsonl"},
	{"probe suite, paper", "probe suite --name paper --qa qa.json -o paper.jsonl"},
	{"evaluate", "evaluate --probes random.jsonl --model noisy:0.3 --train qa.json -o evaluation"},
	{"probe exist, training rooms", "probe exist --scenes scenes.parquet --split train.txt -o training.jsonl"},
	{"export, sharegpt", "export training.jsonl --to sharegpt -o sharegpt.json"},
	{"probe measure, training rooms", "probe measure --scenes scenes.parquet --split train.txt -o pairs.jsonl"},
	{"export, preference", "export pairs.jsonl --to preference -o preference.json"},
	{"frames", "frames filmed/scene0000_00 --poses walk -o frames.jsonl"},
	{"render, poses", "render filmed/scene0000_00 --poses walk --size 320x240 -o drawn"},
	{"probe seen", "probe seen --scenes filmed --frames walks -o seen.jsonl"},
	{"index, cloud", "index cloud -o cloud.parquet"},
	{"points", "points cloud -o cloud.npy"},
	{"render", "render cloud -o cloud.png"},
	{"edit", "edit cloud --remove 18 -o edited"},
	{"index, raw scans", "index scans -o scans.parquet"},
}

const (
	growth     = 10 // the large job, in usual ones
	usualTiles = 7  // copies of the scan in the usual cloud
	usualFilms = 10 // scans with frames
	usualLaps  = 3  // of the walk
)

// scaleBenchmark runs every command at the usual size and at ten times that.
func scaleBenchmark(flags *flag.FlagSet) func(*bench) error {
	scan := flags.String("scan", "", "the folder of one ScanNet scan")
	scenes := flags.String("scenes", "scenes.jsonl", "ScanNet's object table")
	questions := flags.String("questions", "ScanQA_v1.0_val.json", "a ScanQA file")
	poses := flags.String("poses", "", "the folder of that scan's frames, in the posed_images layout")
	only := flags.String("only", "", "time only the commands whose names match this regular expression")
	keep := flags.String("keep", "", "a folder that keeps the inputs and outputs, for profiling or another run")
	return func(b *bench) error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		var jobs [2]job
		for i, size := range []int{1, growth} {
			jobs[i] = job{b, filepath.Join(cmp.Or(*keep, b.dir), fmt.Sprint("x", size)), map[string]func(string) error{
				"objects.jsonl": func(to string) error { return copyRecords(*scenes, to, size) },
				"qa.json":       func(to string) error { return copyRecords(*questions, to, size) },
				"scans":         func(to string) error { return linkScans(*scan, to, size*scanNetScans) },
				"cloud":         func(to string) error { return tileScan(*scan, to, size*usualTiles) },
				"train.txt":     func(to string) error { return listTrainingScans(*scenes, to, size) },
				"filmed":        func(to string) error { return linkScans(*scan, to, size*usualFilms) },
				"walks":         func(to string) error { return linkWalks(*poses, to, size*usualFilms) },
				"walk":          func(to string) error { return repeatWalk(*poses, to, size*usualLaps) },
			}}
			if err := os.MkdirAll(jobs[i].dir, 0o750); err != nil {
				return err
			}
		}
		return compareSizes(jobs, slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !wanted.MatchString(s.name) }))
	}
}

func compareSizes(jobs [2]job, steps []step) error {
	t := table.Table{Header: []string{"", "Seconds", "at 10x", "CPU seconds", "at 10x", "Growth", "Peak MB", "at 10x", "Growth"}}
	for _, s := range steps {
		both, err := jobs[0].bench.medians(jobs[0].trial(s), jobs[1].trial(s))
		if err != nil {
			return err
		}
		usual, large := both[0], both[1]
		t.Add(s.name, seconds(usual.wall), seconds(large.wall), seconds(usual.cpu), seconds(large.cpu), times(large.cpu, usual.cpu),
			megabytes(usual.peakMB), megabytes(large.peakMB), times(large.peakMB, usual.peakMB))
		fmt.Fprintln(os.Stderr, strings.Join(t.Rows[len(t.Rows)-1], " | "))
	}
	return table.Markdown.Print(os.Stdout, t)
}

// A job is a folder with the files of one size.
type job struct {
	bench  *bench
	dir    string
	inputs map[string]func(path string) error // what makes each input
}

func (j *job) trial(s step) trial {
	return func() (timing, error) { return j.run(s) }
}

// run makes the files that a step lacks, and times it.
func (j *job) run(s step) (timing, error) {
	words := strings.Fields(s.line)
	for i, word := range words {
		var err error
		if i > 0 && (words[i-1] == "-o" || words[i-1] == "--edited") {
			err = os.RemoveAll(filepath.Join(j.dir, word)) // or run would resume
		} else {
			err = j.provide(word)
		}
		if err != nil {
			return timing{}, err
		}
	}
	return j.bench.once(s.name, j.dir, append([]string{j.bench.binary}, words...)...)
}

// provide makes the file that a word names, if it names one that is not there yet.
func (j *job) provide(word string) error {
	word, _, _ = strings.Cut(word, "/")
	path := filepath.Join(j.dir, word)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if write := j.inputs[word]; write != nil {
		return write(path)
	}
	if i := slices.IndexFunc(steps, func(s step) bool { return strings.HasSuffix(s.line, " -o "+word) }); i >= 0 {
		_, err := j.run(steps[i])
		return err
	}
	return nil
}
