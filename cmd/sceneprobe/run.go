package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

type runFlags struct {
	modelFlags
	shown               presentFlags
	dialogue            dialogueRunFlags
	options             model.RunOptions
	spec, output, shard string
	train               []string
	json, resume        bool
	model               model.Spec // spec, once resolved
}

const specsHelp = `Your model:
  exec:COMMAND  a program that reads a JSON request a line, and prints {"id": ..., "answer": ...}
  openai:NAME   a model behind an OpenAI-compatible server
  stdio:NAME    as exec, over this command's own standard output and input

Reference models:
  oracle        gives the known answer, else "unanswerable"
  blind         never sees the scene: it learns from --train, or has one guess for each question type;
                with --strongest it is the guesser of audit and report, which needs no --train
  context       knows the room's type and its other classes from --scenes, but not the thing asked about
  random        draws an answer afresh for each probe
  noisy:P       is the oracle, but answers each group blind with probability P`

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run PROBES --model SPEC -o answers.jsonl",
		Short: "Ask a model the probes",
		Long: `Ask a model the probes, and append its answers to a file. The same command resumes, and
retries what failed.

` + specsHelp,
		Example: `  sceneprobe run random.jsonl --model "exec:python my_model.py" --batch 8 -o answers.jsonl
  sceneprobe run random.jsonl --model openai:my-vlm --base-url http://localhost:8000/v1 --scenes scans --scene-as views -o vlm.jsonl
  sceneprobe run probes.jsonl --model "exec:python -m sceneprobe.vlm HuggingFaceTB/SmolVLM-256M-Instruct" --frames posed_images -o smol.jsonl
  sceneprobe run dialogues.jsonl --model "exec:python my_model.py" --order 34125 --q-probing -o probing.jsonl
  srun sceneprobe run random.jsonl --model "exec:python my_model.py" --shard auto -o "answers/{shard}.jsonl"
  sceneprobe run random.jsonl --model blind --train ScanQA_v1.0_train.json -o blind.jsonl`,
		Args: arguments("PROBES"),
		RunE: func(_ *cobra.Command, args []string) error { return a.runProbes(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the answer `FILE` to append to; {shard} in its name becomes I-of-N")
	flags.StringVar(&f.Process.Name, "name", "", "the `NAME` of an exec model in its answers (default: the command)")
	flags.BoolVar(&f.resume, "resume", true, "go on from the answers in the file; --resume=false starts afresh, and keeps them under another name")
	flags.BoolVar(&f.json, "json", false, "print the counts as JSON")
	f.registerAsking(cmd)
	f.dialogue.register(cmd)
	require(cmd, "model", "output")
	return cmd
}

// registerAsking adds the flags that run and evaluate share.
func (f *runFlags) registerAsking(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.spec, "model", "", "the model's `SPEC`: "+strings.Join(model.Specs(), ", "))
	flags.StringVar(&f.shard, "shard", "", "ask only the part `I/N`, from 0/N; or auto, under Slurm or torchrun")
	flags.IntVar(&f.options.Batch, "batch", 1, "send up to `N` requests before waiting for their replies")
	flags.IntVar(&f.options.Limit, "limit", 0, "ask only the first `N` probes, rounded up to whole groups")
	flags.StringArrayVar(&f.train, "train", nil, "a question `FILE` that a reference model learns its guesses from; may be repeated")
	flags.BoolVar(&f.Strongest, "strongest", false, "make blind the strongest guesser; without --train it learns from the probes of other rooms")
	flags.Uint64Var(&f.Seed, "seed", 0, "the seed of the draws of noisy and random")
	f.register(cmd)
	f.shown.register(cmd)
}

func (a *app) runProbes(path string, f *runFlags) error {
	if err := f.resolve(); err != nil {
		return err
	}
	probes, err := a.readQuestions(path)
	if err != nil {
		return err
	}
	s, err := a.ask(f, probes, func(m model.Model) (model.Summary, error) {
		return model.Run(interrupted, m, probes, f.output, f.options)
	})
	if err != nil && s.Probes == 0 {
		return err
	}
	return errors.Join(cmp.Or(err, failures(s)), a.printRun(f, s))
}

// ask opens the model, settles f.options, and calls run. The model is closed before it returns.
func (a *app) ask(f *runFlags, probes []record.Probe, run func(model.Model) (model.Summary, error)) (s model.Summary, err error) {
	if f.options.Dialogue, err = f.dialogue.options(probes); err != nil {
		return s, err
	}
	if f.Probes = probes; f.model.IsReference() {
		if f.Train, err = a.readQuestions(f.train...); err != nil {
			return s, err
		}
	}
	if f.model.Kind == "context" {
		if _, err = a.scenesOf(f); err != nil {
			return s, err
		}
	}
	m, closeModel, err := a.openModel(f.spec, &f.modelFlags)
	if err != nil {
		return s, err
	}
	defer closeModel()
	if err := a.prepareRequests(f, probes); err != nil {
		return s, err
	}
	meter := summary.NewMeter(a.stderr, f.options.Shard)
	defer meter.Clear()
	f.options.Progress, f.options.Warn, f.options.Afresh = meter.Update, a.warning, !f.resume
	if s, err = run(m); s.Probes > 0 && interrupted.Err() != nil {
		err = errors.New("interrupted; the same command resumes")
	}
	return s, err
}

// scenesOf reads --scenes, once.
func (a *app) scenesOf(f *runFlags) (_ *scene.Dataset, err error) {
	if f.Scenes == nil {
		f.Scenes, err = a.loadScenes(&f.shown.scenes)
	}
	return f.Scenes, err
}

// failures returns an error if any probe failed.
func failures(s model.Summary) error {
	if s.Failed == 0 {
		return nil
	}
	return fmt.Errorf("%s of %s failed, first %s; the same command retries them", table.Count(s.Failed), table.Plural(s.Probes, "probe"), s.FirstError)
}

// resolve checks the flags, and settles the name of the shard's file.
func (f *runFlags) resolve() error {
	if err := f.resolveAsking(); err != nil {
		return err
	}
	extension := filepath.Ext(f.output)
	switch {
	case f.output == "":
		return usagef("-o names no file; give one such as answers.jsonl")
	case slices.Contains([]string{".csv", ".parquet", ".gz"}, strings.ToLower(extension)):
		return usagef("-o %s: answers are appended as plain JSON lines; end the name in .jsonl", f.output)
	case f.shard == "auto" && !strings.Contains(f.output, "{shard}"):
		f.output = strings.TrimSuffix(f.output, extension) + ".{shard}" + extension
	}
	f.output = strings.ReplaceAll(f.output, "{shard}", fmt.Sprintf("%d-of-%d", f.options.Shard.Index, max(f.options.Shard.Count, 1)))
	return nil
}

// resolveAsking checks the flags that run and evaluate share, and settles the model and the shard.
func (f *runFlags) resolveAsking() (err error) {
	if f.model, err = model.ParseSpec(f.spec); err != nil {
		return usageError{err}
	}
	switch {
	case f.options.Batch < 1:
		return usagef("--batch must be at least 1")
	case f.options.Batch > 1 && f.model.Kind == "openai":
		return usagef("--batch is not for an openai model, whose server does the batching; give --concurrency")
	case f.options.Limit < 0:
		return usagef("--limit must not be negative")
	case f.Process.Name != "" && f.model.Kind != "exec":
		return usagef("--name is for exec:COMMAND; other models are named by --model")
	case f.Strongest && f.model.Kind != "blind":
		return usagef("--strongest is for --model blind")
	case f.model.Kind == "context" && len(f.shown.scenes.paths) == 0:
		return usagef("--model context needs --scenes, which give each room's type and classes")
	case f.shard == "auto":
		if f.options.Shard, err = model.ClusterShard(os.Getenv); err != nil {
			return usagef("--shard auto: %v; give --shard I/N instead", err)
		}
	case f.shard != "":
		if f.options.Shard, err = model.ParseShard(f.shard); err != nil {
			return usagef("--shard: %v", err)
		}
	}
	return f.shown.check()
}

func (a *app) printRun(f *runFlags, s model.Summary) error {
	if f.json {
		return a.printJSON(struct {
			V      int    `json:"v"`
			Output string `json:"output"`
			Shard  string `json:"shard,omitempty"`
			model.Summary
			Left int `json:"left"`
		}{record.Version, f.output, f.options.Shard.String(), s, s.Left()})
	}
	_, err := fmt.Fprintln(a.stdout, summary.Run(f.output, s))
	return err
}
