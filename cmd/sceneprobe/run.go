package main

import (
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

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run PROBES --model SPEC -o answers.jsonl",
		Short: "Ask a model the probes",
		Long: `Ask a model the probes, and append its answers to a file. The same command resumes, and
retries what failed.

Your model:
  exec:COMMAND  a program that reads a JSON request a line, and prints {"id": ..., "answer": ...}
  openai:NAME   a model behind an OpenAI-compatible server
  stdio:NAME    as exec, over this command's own standard output and input

Reference models:
  oracle        gives the known answer, else "unanswerable"
  blind         never sees the scene: it learns from --train, or has one guess for each question type;
                with --strongest it is the guesser of audit and report, which needs no --train
  context       knows the room's type and its other classes from --scenes, but not the thing asked about
  random        draws an answer afresh for each probe
  noisy:P       is the oracle, but answers each group blind with probability P`,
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
	flags.StringVar(&f.spec, "model", "", "the model's `SPEC`: "+strings.Join(model.Specs(), ", "))
	flags.StringVarP(&f.output, "output", "o", "", "the answer `FILE` to append to; {shard} in its name becomes I-of-N")
	flags.StringVar(&f.shard, "shard", "", "ask only the part `I/N`, from 0/N; or auto, under Slurm or torchrun")
	flags.IntVar(&f.options.Batch, "batch", 1, "send up to `N` requests before waiting for their replies")
	flags.IntVar(&f.options.Limit, "limit", 0, "ask only the first `N` probes, rounded up to whole groups")
	flags.StringVar(&f.Process.Name, "name", "", "the `NAME` of an exec model in its answers (default: the command)")
	flags.StringArrayVar(&f.train, "train", nil, "a question `FILE` that a reference model learns its guesses from; may be repeated")
	flags.BoolVar(&f.Strongest, "strongest", false, "make blind the strongest guesser; without --train it learns from the probes of other rooms")
	flags.Uint64Var(&f.Seed, "seed", 0, "the seed of the draws of noisy and random")
	flags.BoolVar(&f.resume, "resume", true, "go on from the answers in the file; --resume=false starts afresh, and keeps them under another name")
	flags.BoolVar(&f.json, "json", false, "print the counts as JSON")
	f.register(cmd)
	f.shown.register(cmd)
	f.dialogue.register(cmd)
	require(cmd, "model", "output")
	return cmd
}

func (a *app) runProbes(path string, f *runFlags) error {
	if err := f.resolve(); err != nil {
		return err
	}
	probes, err := a.readQuestions(path)
	if err != nil {
		return err
	}
	if f.options.Dialogue, err = f.dialogue.options(probes); err != nil {
		return err
	}
	if f.Probes = probes; f.model.IsReference() {
		if f.Train, err = a.readQuestions(f.train...); err != nil {
			return err
		}
	}
	if f.model.Kind == "context" {
		if f.Scenes, err = a.loadScenes(&f.shown.scenes); err != nil {
			return err
		}
	}
	m, closeModel, err := a.openModel(f.spec, &f.modelFlags)
	if err != nil {
		return err
	}
	defer closeModel()
	if err := a.prepareRequests(f, probes); err != nil {
		return err
	}
	meter := summary.NewMeter(a.stderr, f.options.Shard)
	f.options.Progress, f.options.Warn, f.options.Afresh = meter.Update, a.warning, !f.resume
	s, err := model.Run(interrupted, m, probes, f.output, f.options)
	meter.Clear()
	if err != nil && s.Probes == 0 {
		return err
	}
	if interrupted.Err() != nil {
		err = errors.New("interrupted; the same command resumes")
	}
	if err == nil && s.Failed > 0 {
		err = fmt.Errorf("%s of %s failed, first %s; the same command retries them",
			table.Count(s.Failed), table.Plural(s.Probes, "probe"), s.FirstError)
	}
	return errors.Join(err, a.printRun(f, s))
}

// resolve checks the flags, and settles the shard and the name of its file.
func (f *runFlags) resolve() (err error) {
	if f.model, err = model.ParseSpec(f.spec); err != nil {
		return usageError{err}
	}
	extension := filepath.Ext(f.output)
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
	case f.output == "":
		return usagef("-o names no file; give one such as answers.jsonl")
	case slices.Contains([]string{".csv", ".parquet", ".gz"}, strings.ToLower(extension)):
		return usagef("-o %s: answers are appended as plain JSON lines; end the name in .jsonl", f.output)
	case f.shard == "auto":
		if f.options.Shard, err = model.ClusterShard(os.Getenv); err != nil {
			return usagef("--shard auto: %v; give --shard I/N instead", err)
		}
		if !strings.Contains(f.output, "{shard}") {
			f.output = strings.TrimSuffix(f.output, extension) + ".{shard}" + extension
		}
	case f.shard != "":
		if f.options.Shard, err = model.ParseShard(f.shard); err != nil {
			return usagef("--shard: %v", err)
		}
	}
	f.output = strings.ReplaceAll(f.output, "{shard}", fmt.Sprintf("%d-of-%d", f.options.Shard.Index, max(f.options.Shard.Count, 1)))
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
