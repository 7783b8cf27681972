package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

type reporting struct {
	scoring
	page            benchmark.ReportOptions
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
	flags.BoolVar(&r.page.NoGeometry, "no-geometry", false, "leave out points and floor plans, which a scan's licence may forbid you to share")
	flags.StringVar(&r.figures, "figures", "", "also write each figure into `DIR`, as SVG and PDF")
	flags.StringVar(&r.page.Title, "title", "", "the page's title, as `TEXT`")
	flags.StringVar(&r.page.Note, "note", "", "a line of `TEXT` to show under the title")
	return cmd
}

func (r *reporting) run(args []string) error {
	if len(args) == 0 && len(r.scenes.paths) == 0 {
		return usagef("there is nothing to report on; name QUESTIONS and ANSWERS, or give --scenes")
	}
	sets, err := r.readSets(args)
	if err != nil {
		return err
	}
	if r.page.Train, err = benchmark.ReadTraining(r.qa, nil); err != nil {
		return err
	}
	if err := r.load(); err != nil {
		return err
	}
	r.page.Options, r.page.Sources = r.options, r.scenes.paths
	page, err := benchmark.NewReport(r.page, sets...)
	if err != nil {
		return err
	}
	r.warn(withFlags(page.Warnings)...)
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

// readSets starts a set at the first argument and at each later question file. A set is named
// after its file, or after its whole path where two files share a name.
func (r *reporting) readSets(args []string) (sets []benchmark.Set, err error) {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	named := map[string]int{}
	for i, arg := range args {
		if i > 0 && !r.columns.HoldsQuestions(arg) {
			last := &sets[len(sets)-1]
			last.Models = append(last.Models, parseModel(arg))
			continue
		}
		sets = append(sets, benchmark.Set{Name: arg})
		named[stem(arg)]++
	}
	for _, set := range sets {
		if len(set.Models) == 0 && r.columns.HoldsQuestions(set.Name) {
			return nil, usagef("%s holds questions, and no answer file follows it; name its answers next, or give training questions with --qa", set.Name)
		}
	}
	for i := range sets {
		path := sets[i].Name
		if sets[i].Questions, err = r.questions(path); err != nil {
			return nil, err
		}
		if named[stem(path)] == 1 {
			sets[i].Name = stem(path)
		}
	}
	return sets, nil
}
