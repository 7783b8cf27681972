package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/score"
)

type evaluating struct {
	scoring
	asking      runFlags
	job         benchmark.Evaluation
	page        benchmark.ReportOptions
	suite       choice
	probeFile   string
	qa, answers []string
}

func (a *app) evaluateCommand() *cobra.Command {
	e := &evaluating{scoring: scoring{app: a}, suite: choice{what: "suite", value: probes.CoreSuite, known: probes.SuiteNames()}}
	cmd := &cobra.Command{
		Use:   "evaluate --model SPEC -o DIR",
		Short: "Ask a model a suite, and say whether it looks",
		Long: `Ask a model a suite of probes, and print its verdict and its sight by ability. DIR gets probes.jsonl,
answers.jsonl, result.json, table.tex and report.html. The same command resumes, and retries what failed.
Of several shards, the last to finish gives the result.

The suites core-1 and quick-1 are built in, and ask about the scans of ScanNet val. The suite paper is built
from --qa. With --scenes, a model must also beat a guesser that knows the kind of room. The scenes are
then shown to the model too, so add --scene-as none for one that loads them by their id.

` + specsHelp,
		Example: `  sceneprobe evaluate --model "exec:python my_model.py" -o my-model
  sceneprobe evaluate --model oracle --suite quick-1 -o oracle
  sceneprobe evaluate --model openai:my-vlm --base-url http://localhost:8000/v1 --frames posed_images -o my-vlm
  srun sceneprobe evaluate --model "exec:python my_model.py" --shard auto -o my-model
  sceneprobe evaluate --answers results.json results.repeat.json --name LEO -o leo`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(e.answers) > 0 {
				return nil
			}
			return arguments()(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			e.answers = append(e.answers, args...)
			if err := e.check(cmd.Flags()); err != nil {
				return err
			}
			return e.run()
		},
	}
	e.asking.registerAsking(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&e.job.Dir, "output", "o", "", "the `DIR` to write into, one for each model")
	flags.Var(&e.suite, "suite", "the suite to ask, by `NAME`: "+strings.Join(e.suite.known, ", "))
	flags.StringArrayVar(&e.qa, "qa", nil, "ScanQA's question `FILE`, for --suite paper")
	flags.StringVar(&e.probeFile, "probes", "", "ask this probe or question `FILE` in place of a suite")
	flags.StringArrayVar(&e.answers, "answers", nil, "in place of --model, the `FILE` of replies that a model's own loop wrote; more may follow")
	flags.StringVar(&e.job.Model, "name", "", "the model's `NAME` in the table and the report, and in the answers of an exec model")
	flags.BoolVar(&e.asking.resume, "resume", true, "go on from the answers in DIR; --resume=false starts afresh, and keeps its files under other names")
	flags.BoolVar(&e.page.Partial, "partial", false, "give a result in spite of missing, failed or malformed answers")
	flags.StringVar(&e.columns.ID, "id-column", "", "the column of ids in --answers, by `NAME`")
	flags.StringVar(&e.columns.Reply, "reply-column", "", "the column of replies in --answers, by `NAME`")
	flags.BoolVar(&e.page.NoGeometry, "no-geometry", false, "leave points and floor plans out of the report, as a scan's licence may forbid you to share them")
	flags.BoolVar(&e.asking.json, "json", false, "print the result as JSON, or the counts of a run that has none yet")
	require(cmd, "output")
	return cmd
}

// importFlags are the flags that go with --answers. The others say how to ask a model.
var importFlags = []string{"answers", "output", "suite", "qa", "probes", "name", "resume", "partial", "id-column", "reply-column",
	"no-geometry", "json", "scenes", "labels", "split", "skip-bad", "units", "up"}

func (e *evaluating) check(flags *pflag.FlagSet) (err error) {
	switch f := &e.asking; {
	case e.job.Dir == "":
		return usagef("-o names no folder; give one such as my-model")
	case e.probeFile != "" && flags.Changed("suite"):
		return usagef("give --suite or --probes, not both")
	case (e.suite.value == probes.PaperSuite) != (len(e.qa) > 0):
		return usagef("--suite paper and --qa ScanQA_v1.0_val.json go together; the other suites are built in")
	case len(e.answers) > 0:
		flags.Visit(func(given *pflag.Flag) {
			if !slices.Contains(importFlags, given.Name) {
				err = usagef("--answers takes replies that are already made; leave out --%s", given.Name)
			}
		})
		return err
	case !flags.Changed("model"):
		return usagef("missing --model SPEC, or --answers FILE with the replies of the model's own loop")
	case e.columns != benchmark.Columns{}:
		return usagef("--id-column and --reply-column are for --answers")
	case f.shard != "" && !f.resume:
		return usagef("one shard cannot start afresh for all; leave out --resume=false, and write to a new folder")
	case f.shard != "" && e.page.Partial:
		return usagef("--partial is not for a shard; to score unfinished shards, give their files to --answers")
	case strings.HasPrefix(f.spec, "exec:"):
		f.Process.Name = e.job.Model
	}
	return e.asking.resolveAsking()
}

func (e *evaluating) run() (err error) {
	f := &e.asking
	if e.job.Questions, err = e.readSuite(); err != nil {
		return err
	}
	e.job.Afresh, e.job.Warn, e.job.Reword = !f.resume, e.warning, flagNames.Replace
	if len(f.shown.scenes.paths) > 0 && (len(e.answers) > 0 || f.model.IsReference()) {
		if _, err := e.scenesOf(f); err != nil {
			return err
		}
	}
	if len(e.answers) > 0 {
		return e.conclude(func() (*score.Result, error) { return e.job.Import(e.page, e.answers...) })
	}
	var whole bool
	s, err := e.ask(f, e.job.Questions.Probes, func(m model.Model) (s model.Summary, err error) {
		s, whole, err = e.job.Ask(interrupted, m, f.options)
		return s, err
	})
	f.output = e.job.AnswersPath(f.options.Shard)
	switch {
	case err != nil && s.Probes == 0:
		return err
	case whole || e.page.Partial && err == nil:
		if s.Answered == 0 && f.shard == "" {
			fmt.Fprintf(e.stderr, "Asked nothing: %s holds every answer from before. If the model has changed, write to a new folder.\n", e.job.Dir)
		}
		return e.conclude(func() (*score.Result, error) { return e.job.Conclude(e.page) })
	}
	if err = cmp.Or(err, failures(s)); err == nil && f.options.Limit > 0 {
		fmt.Fprintln(e.stderr, "No result yet: the same command without --limit asks the rest.")
	} else if err == nil {
		fmt.Fprintln(e.stderr, "No result yet: the last shard to finish gives it, as does a rerun once all have.")
	}
	return errors.Join(err, e.printRun(f, s))
}

// readSuite returns the questions of --suite or --probes, and gives the job their name.
func (e *evaluating) readSuite() (*benchmark.Questions, error) {
	if e.probeFile != "" {
		q, err := e.columns.ReadQuestions(e.probeFile)
		if err == nil {
			e.job.Suite = cmp.Or(q.Suite(), fileio.Stem(e.probeFile))
			e.warn(q.Warnings...)
		}
		return q, err
	}
	questions, err := e.readQuestions(e.qa...)
	if err != nil {
		return nil, err
	}
	e.job.Suite = e.suite.value
	suite, err := probes.Suite(e.suite.value, probes.SuiteOptions{Questions: questions})
	return e.columns.Questions(suite.Probes), err
}

// conclude settles how to score, calls finish, and prints its result.
func (e *evaluating) conclude(finish func() (*score.Result, error)) (err error) {
	if err := e.load(); err != nil {
		return err
	}
	e.page.Meteor, e.page.Frames = e.options.Meteor, e.asking.shown.frames.dirs
	if paths := e.asking.shown.scenes.paths; len(paths) > 0 {
		// A model may have opened files that hold no annotation, and its answers are still worth a result.
		if e.page.Scenes, err = e.scenesOf(&e.asking); err != nil {
			e.warning("the result does without --scenes, which cannot be indexed: " + err.Error())
		} else {
			e.page.Sources = paths
		}
	}
	result, err := finish()
	if err != nil {
		return err
	}
	e.warn(withoutMeteorAdvice(result.Warnings)...)
	if e.asking.json {
		return e.printJSON(result)
	}
	if err := table.Print(e.stdout, summary.Evaluation(result, e.job.Suite)...); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "\nWrote %s, with %s and %s beside it\n", filepath.Join(e.job.Dir, benchmark.ReportFile), benchmark.ResultFile, benchmark.TableFile)
	return err
}
