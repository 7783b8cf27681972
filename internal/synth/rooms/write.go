package rooms

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// The numbers of rooms that [Write] makes unless told otherwise.
const (
	DefaultTrain = 40
	DefaultVal   = 30
)

// Options says which rooms [Write] makes.
type Options struct {
	Seed       uint64
	Train, Val int // rooms in each split, rescans not counted; 0 means the default
}

// Paths names what [Write] wrote.
type Paths struct {
	Scans                        string // the folder that holds a folder for each scan
	Labels                       string // the label table
	TrainSplit, ValSplit         string // lists of scan ids
	TrainQuestions, ValQuestions string // in ScanQA's format
}

// Write generates rooms and writes them into dir, laid out like a ScanNet download, with a
// question file for each split. The rooms are those of Generate(o.Seed, o.Train+o.Val), the
// training ones first. A rescan is in its room's split and has no questions. Files of the same
// names are replaced, and nothing else in dir is touched.
func Write(dir string, o Options) (Paths, error) {
	if o.Train < 0 || o.Val < 0 {
		return Paths{}, fmt.Errorf("cannot generate %d training and %d validation rooms; give positive numbers", o.Train, o.Val)
	}
	p := Paths{
		Scans: filepath.Join(dir, "scans"), Labels: filepath.Join(dir, "scannetv2-labels.combined.tsv"),
		TrainSplit: filepath.Join(dir, "scannetv2_train.txt"), ValSplit: filepath.Join(dir, "scannetv2_val.txt"),
		TrainQuestions: filepath.Join(dir, "questions_train.json"), ValQuestions: filepath.Join(dir, "questions_val.json"),
	}
	if err := os.MkdirAll(p.Scans, 0o777); err != nil {
		return Paths{}, err
	}
	train := cmp.Or(o.Train, DefaultTrain)
	rooms := Generate(o.Seed, train+cmp.Or(o.Val, DefaultVal))

	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	g.Go(func() error { return writeText(p.Labels, labelTable()) })
	g.Go(func() error { return writeSplit(p.TrainSplit, p.TrainQuestions, "train", rooms[:train]) })
	g.Go(func() error { return writeSplit(p.ValSplit, p.ValQuestions, "val", rooms[train:]) })
	for _, r := range withRescans(rooms) {
		g.Go(func() error { return scannet.WriteScan(filepath.Join(p.Scans, r.ID), r.Scan()) })
	}
	if err := g.Wait(); err != nil {
		return Paths{}, err
	}
	return p, nil
}

func withRescans(rooms []Room) []Room {
	var all []Room
	for _, r := range rooms {
		all = append(all, r)
		if r.Rescan != nil {
			all = append(all, *r.Rescan)
		}
	}
	return all
}

func writeSplit(listPath, questionsPath, split string, rooms []Room) error {
	var list strings.Builder
	for _, r := range withRescans(rooms) {
		fmt.Fprintln(&list, r.ID)
	}
	if err := writeText(listPath, list.String()); err != nil {
		return err
	}
	var lines []string
	for _, r := range rooms {
		for _, q := range r.Questions(split) {
			line, err := json.Marshal(q)
			if err != nil {
				return err
			}
			lines = append(lines, string(line))
		}
	}
	return writeText(questionsPath, "[\n"+strings.Join(lines, ",\n")+"\n]\n")
}

// labelTable returns the catalog in the layout of ScanNet's label table. The id column is our own.
func labelTable() string {
	var b strings.Builder
	b.WriteString("id\traw_category\tcategory\tnyu40id\tnyu40class\n")
	for i, label := range slices.Sorted(maps.Keys(catalog)) {
		c, category := catalog[label], label
		if c.traits&plural != 0 {
			category = strings.TrimSuffix(label, "s")
		}
		fmt.Fprintf(&b, "%d\t%s\t%s\t%d\t%s\n", i+1, label, category, c.nyu40, files.NYU40[c.nyu40])
	}
	return b.String()
}

func writeText(path, text string) error {
	return fileio.WriteFile(path, fileio.Bytes([]byte(text)))
}
