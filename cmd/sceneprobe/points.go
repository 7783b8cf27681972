package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

const maxSample = 10_000_000

func (a *app) pointsCommand() *cobra.Command {
	var output string
	var sample int
	var seed uint64
	var frame scene.Frame
	cmd := &cobra.Command{
		Use:   "points SCAN -o points.npy",
		Short: "Write a scan's aligned points and colours as a NumPy array",
		Long: `Write a scan's points as a float32 array with a row for each: x, y, z in metres in the
axis-aligned frame, then red, green and blue from 0 to 255.

SCAN is a scan's folder or its mesh, annotated or not. Any other PLY file is taken as aligned.`,
		Example: "  sceneprobe points scans/scene0011_00 --sample 40000 -o scene0011_00.npy",
		Args:    arguments("SCAN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("sample") && (sample < 1 || sample > maxSample) {
				return usagef("--sample %d: it must lie between 1 and %s", sample, table.Count(maxSample))
			}
			scan, err := dataset.Open(args[0])
			if err != nil {
				return err
			}
			cloud, warnings, err := scan.In(frame).Points()
			if err != nil {
				return err
			}
			if a.warn(warnings...); len(cloud.Colors) == 0 {
				a.warn(args[0] + ": has no colours, so they are written as 0")
			}
			n, err := files.SavePoints(output, cloud, sample, seed)
			if err == nil {
				fmt.Fprintf(a.stdout, "Wrote %s: %s\n", output, table.Plural(n, "point"))
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write")
	cmd.Flags().IntVar(&sample, "sample", 0, "draw exactly `N` points; they repeat only if the scan has fewer")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "the seed of the sample")
	registerFrame(cmd, &frame)
	require(cmd, "output")
	return cmd
}
