package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

func (a *app) showCommand() *cobra.Command {
	var scenes sceneFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show SCENE_ID --scenes S",
		Short: "List one scene's objects",
		Example: `  sceneprobe show scene0011_00 --scenes scenes.parquet
  sceneprobe show scene0011_00 --scenes data/scannet --json`,
		Args: arguments("SCENE_ID"),
		RunE: func(_ *cobra.Command, args []string) error {
			if scenes.Scene = args[0]; scenes.Scene == "" {
				return usagef("SCENE_ID is empty")
			}
			d, err := a.loadScenes(&scenes)
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(d.Scenes[0])
			}
			return table.Print(a.stdout, summary.Scene(&d.Scenes[0]))
		},
	}
	scenes.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the scene as a record of an object table")
	require(cmd, "scenes")
	return cmd
}
