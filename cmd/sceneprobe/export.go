package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

func (a *app) exportCommand() *cobra.Command {
	var o benchmark.ExportOptions
	var output string
	var asJSON bool
	var frames framesFlags
	var scenes sceneFlags
	cmd := &cobra.Command{
		Use:   "export PROBES --to FORMAT -o FILE",
		Short: "Write probes for a model's own evaluation loop",
		Long: `Write probes as a model's own evaluation loop loads them, each scene and question once.

The repeat control goes to a second file, NAME.repeat.json. Give the loop's output to
score, with the probe file and not the export as its questions.

For lmms-eval, -o names a folder. It gets a task, with every probe and the frames that it shows.
For llava3d and video-3d-llm, --frames puts posed frames and their index beside the file.

sharegpt and preference are training data, in which the rejected answer is that of a pair's
other side. They refuse the rooms that a suite uses, so make the probes with --split train.`,
		Example: `  sceneprobe export random.jsonl --to scanqa -o probes/ScanQA_v1.0_val.json
  sceneprobe export random.jsonl --to lmms-eval --frames posed_images --max-frames 16 -o task
  sceneprobe export train-pairs.jsonl --to preference -o preference.json`,
		Args: arguments("PROBES"),
		RunE: func(_ *cobra.Command, args []string) error {
			if !slices.Contains(benchmark.ExportFormats(), o.Format) {
				return usageError{suggest.Unknown("format", o.Format, benchmark.ExportFormats())}
			}
			if o.SceneAs != "" && o.Format != "lmms-eval" {
				return usagef("--scene-as is for --to lmms-eval")
			}
			training := o.Format == "sharegpt" || o.Format == "preference"
			if len(scenes.paths) > 0 && !training {
				return usagef("--scenes is for --to sharegpt and --to preference")
			}
			if training && (o.TrueObjects || len(o.Alignments) > 0) {
				return usagef("--true-objects and --alignments are not for --to %s", o.Format)
			}
			if err := frames.check(); err != nil {
				return err
			}
			o.Frames, o.MaxFrames = frames.dirs, frames.max
			beside := []string{benchmark.RepeatPath(output)}
			if o.Format == "sqa3d" {
				beside = append(beside, benchmark.AnnotationsPath(output), benchmark.AnnotationsPath(beside[0]))
			}
			if err := refuseOverwrite(beside, args); err != nil {
				return err
			}
			probes, err := a.readQuestions(args[0])
			if err != nil {
				return err
			}
			if len(scenes.paths) > 0 {
				if o.Scenes, err = a.loadScenes(&scenes); err != nil {
					return err
				}
			}
			files, err := benchmark.Export(output, probes, o)
			if err != nil {
				return err
			}
			return a.printExport(files, asJSON)
		},
	}
	cmd.Flags().StringVar(&o.Format, "to", "", "the `FORMAT` to write: "+strings.Join(benchmark.ExportFormats(), ", "))
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write")
	cmd.Flags().BoolVar(&o.TrueObjects, "true-objects", false, "keep each question's object ids, as published accuracies do; they hint at the answer")
	cmd.Flags().StringArrayVar(&o.Images, "images", nil, "for visdiahalbench, lmms-eval and training data, a `DIR` of source or edited pictures to write beside the file; may be repeated")
	frames.register(cmd, maxShownUsage)
	cmd.Flags().StringArrayVar(&scenes.paths, "scenes", nil, "for training data, write each scene into its prompt as text, from an index or any `SOURCE` that index reads; may be repeated")
	cmd.Flags().StringVar(&o.SceneAs, "scene-as", "", "for lmms-eval, the `FORM` to show each scene in: frames, video or none (default frames)")
	cmd.Flags().StringArrayVar(&o.Alignments, "alignments", nil, "for sqa3d and posed frames, the `PATH` of the raw scans, or for sqa3d of scans_axis_alignment_matrices.json; may be repeated")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	require(cmd, "to", "output")
	return cmd
}

func (a *app) printExport(files []benchmark.Exported, asJSON bool) error {
	for _, f := range files {
		a.warn(f.Warnings()...)
	}
	if asJSON {
		return a.printJSON(map[string]any{"v": record.Version, "files": files})
	}
	for _, f := range files {
		fmt.Fprintf(a.stdout, "Wrote %s: %s for %s\n", f.Path, table.Plural(f.Rows, "row"), table.Plural(f.Probes, "probe"))
		if f.Videos > 0 {
			fmt.Fprintf(a.stdout, "Wrote the frames of %s, and their index, in %s\n", table.Plural(f.Videos, "video"), filepath.Dir(f.Path))
		}
	}
	return nil
}
