package main

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/scene"
)

// sceneFlags are the flags of every command that reads scenes.
type sceneFlags struct {
	paths []string
	dataset.Options
}

// register adds --scenes, --labels, --split and --skip-bad.
func (f *sceneFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "scenes", nil, "an index, or any `SOURCE` that index reads; may be repeated")
	f.registerOptions(cmd)
}

// registerOptions adds all but --scenes, for a command that takes its sources as arguments.
func (f *sceneFlags) registerOptions(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Labels, "labels", "", "the label table, a `TSV` (default: the one in the index or beside the scans)")
	cmd.Flags().StringVar(&f.Split, "split", "", "use only the scans of a split: a `LIST` file, or a name such as val")
	cmd.Flags().BoolVar(&f.SkipBad, "skip-bad", false, "warn of a broken scan and go on")
}

// loadScenes reads the scenes that the flags name, with warnings and progress on standard error.
func (a *app) loadScenes(f *sceneFlags) (*scene.Dataset, error) {
	options := f.Options
	options.Warn = func(warning string) { a.warn(warning) }
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		options.Progress = file
	}
	return dataset.Load(f.paths, options)
}
