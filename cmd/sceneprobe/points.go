package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/scannet"
)

const maxSample = 10_000_000

func (a *app) pointsCommand() *cobra.Command {
	var output string
	var sample int
	var seed uint64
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
			cloud, warnings, err := scannet.ReadPoints(args[0])
			if err != nil {
				return err
			}
			if len(cloud.Points) == 0 {
				return fileio.Errorf(args[0], 0, "holds no points; give a scan's folder or its mesh")
			}
			if len(cloud.Colors) == 0 {
				warnings = append(warnings, args[0]+": has no colours, so they are written as 0")
			}
			a.warn(warnings...)
			rows := files.PointRows(cloud)
			if sample > 0 {
				rows = seeded.Fill(seeded.Rand(seed, "points"), rows, sample)
			}
			if err := fileio.WriteFile(output, func(w io.Writer) error { return files.WritePoints(w, rows) }); err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Wrote %s: %s\n", output, table.Plural(len(rows), "point"))
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write")
	cmd.Flags().IntVar(&sample, "sample", 0, "draw exactly `N` points; they repeat only if the scan has fewer")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "the seed of the sample")
	require(cmd, "output")
	return cmd
}
