package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/report"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

type reporting struct {
	scoring
	in              report.Input
	qa              []string
	output, figures string
}

func (a *app) reportCommand() *cobra.Command {
	r := &reporting{scoring: scoring{app: a}}
	cmd := &cobra.Command{
		Use:   "report -o report.html [QUESTIONS ANSWERS...]...",
		Short: "Put findings, figures and failures on one page",
		Long: `Write one HTML page that needs no network: what was found, beside the blind and oracle
reference models, then figures, tables and a searchable list of failures.

Files are told from content. Each question file starts a set, and the answer files after it
are its models, written as for compare: NAME=FILE, seeds joined by commas, shards by +.
Shards that run wrote are joined unasked. With --scenes alone, the page shows the data's bias.`,
		Example: `  sceneprobe report -o report.html random.jsonl answers.jsonl
  sceneprobe report -o report.html random.jsonl base=a.jsonl ours=b.jsonl exist.jsonl ours=c.jsonl \
    --scenes scenes.parquet --qa ScanQA_v1.0_train.json --figures figures`,
		RunE: func(_ *cobra.Command, args []string) error { return r.run(args) },
	}
	r.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("scenes").Usage = "the scans, for bias, descriptions and the rooms of failures: an index, or any `SOURCE` that index reads; may be repeated"
	flags.StringVarP(&r.output, "output", "o", "report.html", "the HTML `FILE` to write")
	flags.StringArrayVar(&r.qa, "qa", nil, "a `FILE` of training questions, for the blind model and the Top-K ratio; may be repeated")
	flags.BoolVar(&r.in.NoGeometry, "no-geometry", false, "leave out points and floor plans, which a scan's licence may forbid you to share")
	flags.StringVar(&r.figures, "figures", "", "also write each figure into `DIR`, as SVG and PDF")
	flags.StringVar(&r.in.Title, "title", "", "the page's title, as `TEXT`")
	flags.StringVar(&r.in.Note, "note", "", "a line of `TEXT` to show under the title")
	return cmd
}

func (r *reporting) run(args []string) error {
	if len(args) == 0 && len(r.scenes.paths) == 0 {
		return usagef("there is nothing to report on; name QUESTIONS and ANSWERS, or give --scenes")
	}
	sets, err := splitSets(args)
	if err != nil {
		return err
	}
	for _, files := range sets {
		set, err := r.readSet(files)
		if err != nil {
			return err
		}
		r.in.Sets = append(r.in.Sets, set...)
	}
	if err := r.readData(); err != nil {
		return err
	}
	page, err := report.Build(r.in)
	if err != nil {
		return withPartialHint(err)
	}
	r.warn(page.Warnings...)
	if err := fileio.WriteFile(r.output, page.WriteHTML); err != nil {
		return err
	}
	fmt.Fprintln(r.stdout, "Wrote", r.output)
	if r.figures == "" {
		return nil
	}
	n, err := page.WriteFigures(r.figures)
	if err == nil {
		fmt.Fprintf(r.stdout, "Wrote %s to %s, as SVG and PDF\n", table.Plural(n, "figure"), r.figures)
	}
	return err
}

// readData reads the training questions and the scenes, and measures their bias as bias does by default.
func (r *reporting) readData() (err error) {
	if r.in.Train, err = bias.ReadQuestions(r.qa, nil); err != nil || len(r.scenes.paths) == 0 {
		return err
	}
	if r.in.Lexicon, err = r.lexicon.load(); err != nil {
		return err
	}
	if r.in.Scenes = r.options.Scenes; r.in.Scenes == nil { // no set has loaded them
		if r.in.Scenes, err = r.loadScenes(&r.scenes); err != nil {
			return err
		}
	}
	if r.in.Unedited, err = unedited(r.in.Scenes, r.scenes.paths); err != nil {
		return err
	}
	if r.in.Bias, err = bias.Measure(r.in.Unedited, "", stats.PerScan); err != nil {
		return err
	}
	if len(r.in.Train) > 0 {
		r.in.Bias.AddQuestions(r.in.Train, r.in.Unedited, 3)
	}
	if r.in.NoGeometry {
		return nil
	}
	files, err := dataset.Locate(r.scenes.paths)
	r.in.Locate = func(id string) (string, bool) {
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
		list := filepath.Join(path, dataset.EditedTable)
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
