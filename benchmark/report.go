package benchmark

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/output/report"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Set is a part of a report: questions, and the models that answered them.
type Set struct {
	Name      string
	Questions *Questions
	// Models that have no name and one file are joined, where those are shards that one [model.Run] each wrote.
	Models []Model
}

// ReportOptions adjusts [NewReport]. The zero value is the default.
type ReportOptions struct {
	// Options say how to score. With Scenes, the page also shows their bias and the rooms of failures.
	score.Options
	Title string
	Note  string // shown under the title
	// Train is what the blind reference model learns from, besides each set's questions on other rooms; see [ReadTraining].
	Train []record.Probe
	// Sources are the paths that Scenes were read from. Points are drawn from the scans among them.
	Sources []string
	// Frames are the folders of the scans' frames. A failure shows those that its probes name, as thumbnails.
	Frames []string
	// NoGeometry leaves out points, floor plans and frames, which a scan's licence may forbid one to share.
	NoGeometry bool
}

// Report is one page of findings, figures and failures.
type Report struct {
	Warnings []string // the page lists them too

	page *report.Report
}

// WriteHTML writes the page, which needs no network.
func (r *Report) WriteHTML(w io.Writer) error { return r.page.WriteHTML(w) }

// WriteFigures writes each figure into dir, as SVG and PDF, and returns how many there are.
func (r *Report) WriteFigures(dir string) (int, error) { return r.page.WriteFigures(dir) }

// NewReport scores each set's models beside the reference models, and lays out the page.
func NewReport(o ReportOptions, sets ...Set) (*Report, error) {
	in := report.Input{Title: o.Title, Note: o.Note, Train: o.Train, Frames: o.Frames, NoGeometry: o.NoGeometry}
	for _, set := range sets {
		read, err := set.read(o.Options)
		if err != nil {
			return nil, err
		}
		in.Sets = append(in.Sets, read...)
	}
	if o.Scenes != nil {
		if err := o.addScenes(&in); err != nil {
			return nil, err
		}
	}
	page, err := report.Build(in)
	if err != nil {
		return nil, explained(err, nil)
	}
	return &Report{page.Warnings, page}, nil
}

// read reads the set's answer files. A model with several descriptions of each scene has items
// of its own, and so gets a set of its own.
func (s Set) read(o score.Options) ([]report.Set, error) {
	s.Questions = s.Questions.suit(s.Models...)
	if err := s.Questions.prepare(&o); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	entrants, err := s.Questions.readModels(s.Models, o.Partial)
	if err != nil {
		return nil, err
	}
	var sets []report.Set
	var models []report.Model
	var shardable []int // the models that were given as one bare file
	for i, e := range entrants {
		if !sameItems(e.items, s.Questions.Probes) {
			sets = append(sets, report.Set{Name: s.Name, Probes: e.items, Options: o, Models: []report.Model{e.Model}})
			continue
		}
		if m := s.Models[i]; m.Name == "" && m.files() == m.Runs[0][0] {
			if at := slices.IndexFunc(shardable, func(j int) bool { return models[j].Runs[0].Lacks(e.Runs[0]) }); at >= 0 {
				models[shardable[at]].Join(e.Runs[0])
				continue
			}
			shardable = append(shardable, len(models))
		}
		models = append(models, e.Model)
	}
	if len(models) > 0 {
		sets = append(sets, report.Set{Name: s.Name, Probes: s.Questions.Probes, Options: o, Models: models})
	}
	return sets, nil
}

// addScenes gives the page the scenes, their bias and the files of their points.
func (o *ReportOptions) addScenes(in *report.Input) (err error) {
	in.Scenes, in.Lexicon = o.Scenes, cmp.Or(o.Lexicon, scene.DefaultLexicon())
	if in.Unedited, err = unedited(o.Scenes, o.Sources); err != nil {
		return err
	}
	if in.Bias, err = bias.Measure(in.Unedited, "", stats.PerScan); err != nil {
		return err
	}
	if len(o.Train) > 0 {
		in.Bias.AddQuestions(o.Train, in.Unedited, 3)
	}
	if o.NoGeometry || len(o.Sources) == 0 {
		return nil
	}
	if in.Edits, err = edit.History(o.Sources); err != nil {
		return err
	}
	files, err := dataset.Locate(o.Sources)
	in.Locate = func(id string) (string, bool) {
		if len(files[id]) == 0 {
			return "", false
		}
		return files[id][0], true
	}
	return err
}

// unedited leaves out the scenes of the folders of edited scenes among the paths, which would count
// a room's objects once more for each edit. Where there are no others, it keeps them.
func unedited(d *scene.Dataset, paths []string) (*scene.Dataset, error) {
	kept := *d
	for _, path := range paths {
		list := filepath.Join(path, files.EditedTable)
		if _, err := os.Stat(list); err != nil {
			continue
		}
		edited, err := dataset.Load([]string{list}, dataset.Options{})
		if err != nil {
			return nil, err
		}
		kept.Scenes = slices.DeleteFunc(slices.Clone(kept.Scenes), func(s scene.Scene) bool { return edited.Scene(s.ID) != nil })
	}
	if len(kept.Scenes) == 0 {
		return d, nil
	}
	return &kept, nil
}
