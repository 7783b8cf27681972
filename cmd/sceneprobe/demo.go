package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/synth/demo"
)

func (a *app) demoCommand() *cobra.Command {
	var dir string
	var seed uint64
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run the whole job on generated rooms, offline",
		Long: `Generate furnished rooms with a planted bias, in ScanNet's format, and run the whole job on them.

The rooms are generated and the models are reference models, so the numbers say nothing
about any real dataset or model.`,
		Example: "  sceneprobe demo -o my-demo",
		Args:    arguments(),
		RunE: func(*cobra.Command, []string) error {
			err := demo.Run(dir, seed, execute, a.stdout)
			if errors.Is(err, demo.ErrOccupied) {
				return usagef("-o %w", err)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "sceneprobe-demo", "the `DIR` to write into: a new or an empty one, or an earlier demo's")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "the seed of the rooms")
	return cmd
}
