package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

type reporting struct {
	scoring
	page            benchmark.ReportOptions
	judge           judgeFlags
	frames          framesFlags
	qa              []string
	output, figures string
}

func (a *app) reportCommand() *cobra.Command {
	r := &reporting{scoring: scoring{app: a}}
	cmd := &cobra.Command{
		Use:   "report -o report.html [QUESTIONS ANSWERS...]...",
		Short: "Put findings, figures and failures on one page",
		Long: `Write one HTML page that needs no network: each model's verdict, where it guesses and what it
invents, beside the guessers; then figures, tables and a searchable list of failures.

Files are told from content. Each question file starts a set, and the answer files after it
are its models, written as for compare: NAME=FILE, seeds joined by commas, shards by +.
A log that holds its questions, as lmms-eval's does, may start a set and is its first model.
A folder that evaluate wrote stands for its answers, and in first place for its questions too.
Shards that run wrote are joined unasked. With --scenes alone, the page shows the data's bias.`,
		Example: `  sceneprobe report -o report.html random.jsonl answers.jsonl
  sceneprobe report -o report.html base my-model
  sceneprobe report -o report.html random.jsonl base=a.jsonl ours=b.jsonl exist.jsonl ours=c.jsonl \
    --scenes scenes.parquet --qa ScanQA_v1.0_train.json --figures figures`,
		RunE: func(_ *cobra.Command, args []string) error { return r.run(args) },
	}
	r.register(cmd)
	r.judge.register(cmd)
	r.frames.registerDirs(cmd)
	flags := cmd.Flags()
	flags.Lookup("scenes").Usage = "the scans, for bias, descriptions and the rooms of failures: an index, or any `SOURCE` that index reads; may be repeated"
	flags.StringVarP(&r.output, "output", "o", "report.html", "the HTML `FILE` to write")
	flags.StringArrayVar(&r.qa, "qa", nil, "a `FILE` of training questions, for the blind model and the Top-K ratio; may be repeated")
	flags.BoolVar(&r.page.NoGeometry, "no-geometry", false, "leave out points, floor plans and frames, which a scan's licence may forbid you to share")
	flags.StringVar(&r.figures, "figures", "", "also write each figure into `DIR`, as SVG and PDF")
	flags.StringVar(&r.page.Title, "title", "", "the page's title, as `TEXT`")
	flags.StringVar(&r.page.Note, "note", "", "a line of `TEXT` to show under the title")
	return cmd
}

func (r *reporting) run(args []string) error {
	if len(args) == 0 && len(r.scenes.paths) == 0 {
		return usagef("there is nothing to report on; name QUESTIONS and ANSWERS, or give --scenes")
	}
	sets, err := r.readGroups(r.group(withProbes(args)))
	if err != nil {
		return err
	}
	if len(sets) == 1 {
		sets[0].Name = cmp.Or(sets[0].Questions.Suite(), sets[0].Name)
	}
	if r.page.Train, err = benchmark.ReadTraining(r.qa, nil); err != nil {
		return err
	}
	if err := r.load(); err != nil {
		return err
	}
	closeJudge, err := r.seatJudge(&r.judge, toJudge(sets)...)
	if err != nil {
		return err
	}
	defer closeJudge()
	r.page.Options, r.page.Sources, r.page.Frames = r.options, r.scenes.paths, r.frames.dirs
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

// toJudge returns the sets' questions that have free text to mark. Where none has, it returns all, for the judge to say so.
func toJudge(sets []benchmark.Set) []*benchmark.Questions {
	all := lists.Map(sets, func(s benchmark.Set) *benchmark.Questions { return s.Questions })
	if open := lists.Filter(all, func(q *benchmark.Questions) bool {
		return slices.Contains(record.Forms(q.Probes), record.TextForm)
	}); len(open) > 0 {
		return open
	}
	return all
}

// readGroups reads a set for each group of arguments. A set is named after its file, or after its whole
// path where two files share a name.
func (r *scoring) readGroups(groups [][]string) ([]benchmark.Set, error) {
	named := map[string]int{}
	for _, group := range groups {
		if len(group) == 1 && r.columns.HoldsQuestions(group[0]) && !r.startsWithLog(group[0]) {
			return nil, usagef("%s holds questions, and no answer file follows it; name its answers next, or give training questions with --qa", group[0])
		}
		named[fileio.Stem(group[0])]++
	}
	sets := make([]benchmark.Set, len(groups))
	for i, group := range groups {
		q, models, err := r.readSet(group, 1)
		if err != nil {
			return nil, err
		}
		r.warn(q.Warnings...)
		sets[i] = benchmark.Set{Name: group[0], Questions: q, Models: models}
		if named[fileio.Stem(group[0])] == 1 {
			sets[i].Name = fileio.Stem(group[0])
		}
	}
	return sets, nil
}

// group starts a group at the first argument, at each later question file, and at a log that shares no
// question with the log that started the last group.
func (r *scoring) group(args []string) (groups [][]string) {
	for i, arg := range args {
		if i == 0 || r.columns.HoldsQuestions(arg) || r.logsApart(groups[len(groups)-1][0], arg) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], arg)
	}
	return groups
}

// logsApart reports whether two arguments are both logs, and share no question.
func (r *scoring) logsApart(args ...string) bool {
	var asked [][]string
	for _, arg := range args {
		if !r.startsWithLog(arg) {
			return false
		}
		q, err := r.columns.ReadQuestions(parseModel(arg).Runs[0]...)
		if err != nil || !q.IsLog() {
			return false
		}
		asked = append(asked, lists.Map(q.Probes, func(p record.Probe) string { return p.ID + " " + p.Question }))
	}
	return len(lo.Intersect(asked...)) == 0
}
