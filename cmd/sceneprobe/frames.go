package main

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/internal/scans/visible"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (a *app) framesCommand() *cobra.Command {
	var output, poses, sizeText, sceneID string
	var frame scene.Frame
	cmd := &cobra.Command{
		Use:   "frames SCAN --poses DIR -o frames.jsonl",
		Short: "Count each object's pixels in each frame of a scan",
		Long: `Write what each frame of a walk through a scan shows: the pixels of each object, by its id.

The scan's mesh is drawn from each pose. Where there is no mesh, the sensor's depth readings are
counted in the objects' boxes. Frames in which tracking was lost are skipped and counted.`,
		Example: `  sceneprobe frames scans/scene0000_00 --poses posed_images -o frames.jsonl
  sceneprobe frames scans/scene0000_00 --poses scene0000_00.sens --size 320x240 -o frames.jsonl
  sceneprobe frames scenes.parquet --scene scene0448_01 --poses posed_images -o frames.jsonl`,
		Args: arguments("SCAN"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var size image.Point
			if cmd.Flags().Changed("size") {
				if size, err = views.ParseSize(sizeText); err != nil {
					return usagef("--size %s: %v", sizeText, err)
				}
			}
			room, err := a.openRoom(args[0], sceneID, frame)
			if err != nil {
				return err
			}
			defer collectOften()()
			return a.writeFrames(output, room, dataset.FrameSource{Path: poses, Sole: true, Near: args}, size)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&poses, "poses", "", "the scan's frames: their `DIR`, a root that holds those of many scans, or a .sens file")
	flags.StringVarP(&output, "output", "o", "", "the `FILE` to write: .jsonl, .csv or .parquet")
	flags.StringVar(&sizeText, "size", "", "count at this size in pixels: `WIDTHxHEIGHT`, or the width alone (default the depth camera's)")
	flags.StringVar(&sceneID, "scene", "", "take the scene with this `ID` from an index or a folder of scans")
	registerFrame(cmd, &frame)
	require(cmd, "poses", "output")
	return cmd
}

// openRoom reads the scan at a path or, given an id, that scene of the many there.
func (a *app) openRoom(path, id string, frame scene.Frame) (*visible.Room, error) {
	if id != "" {
		find, err := dataset.ScanFolders([]string{path})
		if err != nil {
			return nil, err
		}
		dir, ok := find(id)
		if !ok {
			d, err := dataset.Load([]string{path}, dataset.Options{Scene: id, Frame: frame, Warn: a.warning})
			if err != nil {
				return nil, err
			}
			return visible.New(&d.Scenes[0], nil), nil
		}
		path = dir
	}
	scan, err := dataset.Open(path)
	if err != nil {
		return nil, err
	}
	room, warnings, err := visible.Open(scan.In(frame))
	if a.warn(warnings...); err != nil && id == "" && slices.Contains([]string{".parquet", ".jsonl", ".csv"}, filepath.Ext(path)) {
		return nil, usagef("%s is a table of scenes; choose one with --scene", path)
	}
	return room, err
}

func (a *app) writeFrames(output string, room *visible.Room, source dataset.FrameSource, size image.Point) error {
	var frames *dataset.Frames
	var camera dataset.Intrinsics
	written, seen := 0, map[int]bool{}
	err := fileio.StreamRecords(output, func(write func(record.Frame) error) (err error) {
		frames, err = room.Each(source, size, func(f *dataset.Frame, pixels map[int]int) error {
			written, camera = written+1, f.Depth
			for id := range pixels {
				seen[id] = true
			}
			return write(record.Frame{SceneID: room.Scene.ID, Name: f.Name, Pixels: pixels})
		})
		return err
	})
	if err != nil {
		return err
	}
	a.warn(frames.Warnings...)
	if size == (image.Point{}) {
		size = image.Pt(camera.Width, camera.Height)
	}
	from := "the mesh"
	if room.Model == nil {
		from = "sensor depth and boxes"
	}
	fmt.Fprintf(a.stdout, "Wrote %s: %s at %dx%d, from %s. They show %s of %s.\n", output, table.Plural(written, "frame"),
		size.X, size.Y, from, table.Count(len(seen)), table.Plural(len(room.Scene.Objects), "object"))
	if frames.Lost > 0 {
		fmt.Fprintf(a.stdout, "Skipped %s in which tracking was lost.\n", table.Plural(frames.Lost, "frame"))
	}
	return nil
}
