package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/scene"
)

// sceneFlags are the flags of every command that reads scenes.
type sceneFlags struct {
	paths []string
	dataset.Options

	unsplit *scene.Dataset // what beyondSplit last read
}

// register adds --scenes, --labels, --split, --skip-bad, --units and --up.
func (f *sceneFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "scenes", nil, "an index, or any `SOURCE` that index reads; may be repeated")
	f.registerOptions(cmd)
}

// registerOptions adds all but --scenes, for a command that takes its sources as arguments.
func (f *sceneFlags) registerOptions(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Labels, "labels", "", "the label table, a `TSV` (default: the one in the index or beside the scans)")
	cmd.Flags().StringVar(&f.Split, "split", "", "use only the scans of a split: a `LIST` file, or a name such as val")
	cmd.Flags().BoolVar(&f.SkipBad, "skip-bad", false, "warn of a broken scan and go on")
	registerFrame(cmd, &f.Frame)
}

// registerFrame adds --units and --up.
func registerFrame(cmd *cobra.Command, f *scene.Frame) {
	into := func(field *string) func(string) error {
		return func(value string) error {
			*field = strings.ToLower(value)
			return f.Validate()
		}
	}
	cmd.Flags().Func("units", "convert the scenes' lengths from this `UNIT`: m, cm, mm, in or ft (default m)", into(&f.Units))
	cmd.Flags().Func("up", "turn the scenes upright from this `AXIS` pointing up: z, y, x, -z, -y or -x (default z)", into(&f.Up))
}

// scanFolders finds the scans whose meshes can be edited. A mesh is edited in the frame of its files, so none may need converting.
func (a *app) scanFolders(f *sceneFlags) (func(sceneID string) (dir string, ok bool), error) {
	locate, err := dataset.ScanFolders(f.paths)
	if err != nil || !f.Frame.Converts() {
		return locate, err
	}
	a.warn("with --units or --up, edits change the boxes of objects, and no edited mesh is written")
	return func(string) (string, bool) { return "", false }, nil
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
