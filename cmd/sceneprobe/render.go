package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

type renderFlags struct {
	views.Shoot
	size    string
	eye, at []float64
	camera  pointcloud.Camera
	focus   int
	frame   scene.Frame
	poses   string
	walk    bool
	path    framesFlags
}

func (a *app) renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render SCAN -o view.png",
		Short: "Draw pictures of a scan",
		Long: `Draw a scan's folder, a PLY file or preprocessed point arrays.

A name that ends in .png gets one picture, or a contact sheet of several. A folder gets a file for
each view. Each camera is printed as the flags that take the same picture of another scan.

With --poses or --walk, draw colour and depth along a camera path, in the posed_images layout.`,
		Example: `  sceneprobe render scans/scene0000_00 -o room.png --boxes --labels
  sceneprobe render scans/scene0000_00 -o sheet.png --view all
  sceneprobe render scans/scene0000_00 -o views/
  sceneprobe render scans/scene0000_00 -o close.png --focus 7 --highlight 7
  sceneprobe render scans/scene0000_00 --poses posed_images -o drawn
  sceneprobe render scans/scene0000_00 --walk --max-frames 32 -o drawn`,
		Args: arguments("SCAN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("poses") || f.walk {
				return a.renderPath(args[0], &f, cmd.Flags().Changed("size"))
			}
			if err := f.settle(cmd.Flags().Changed); err != nil {
				return usageError{err}
			}
			return a.render(args[0], f.frame, &f.Shoot)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.Output, "output", "o", "", "the `PATH` to write: a .png file, or a folder")
	flags.StringSliceVar(&f.Names, "view", nil, "the `VIEWS` to draw: top, dollhouse, inside1 to inside4, inside or all (default dollhouse; for a folder, all)")
	flags.StringVar(&f.size, "size", fmt.Sprint(views.DefaultSize.X, "x", views.DefaultSize.Y), "each view's size in pixels: `WIDTHxHEIGHT`, or the width alone")
	flags.IntVar(&f.focus, "focus", 0, "take a close view of the object with this `ID`")
	flags.Float64SliceVar(&f.eye, "eye", nil, "put the camera at `X,Y,Z`, in metres")
	flags.Float64SliceVar(&f.at, "at", nil, "point the camera at `X,Y,Z`")
	flags.Float64Var(&f.camera.FOV, "fov", views.InsideFOV, "with --eye: the field of view from left to right, in `DEGREES`")
	flags.Float64Var(&f.camera.Span, "span", 0, "with --eye: an orthographic view this many `METRES` wide")
	flags.BoolVar(&f.Style.Boxes, "boxes", false, "draw the boxes of the objects in sight")
	flags.BoolVar(&f.Style.Labels, "labels", false, "name the objects in sight")
	flags.IntSliceVar(&f.Style.Highlight, "highlight", nil, "outline and name the objects with these `IDS`")
	flags.StringVar(&f.poses, "poses", "", "draw frames along the camera path in `DIR`, by default at its depth camera's size")
	flags.BoolVar(&f.walk, "walk", false, "draw frames along a generated walk through the room")
	f.path.registerMax(cmd, fmt.Sprintf("draw `N` evenly spaced frames of the path (default: all, or %d of a walk)", film.WalkFrames))
	registerFrame(cmd, &f.frame)
	require(cmd, "output")
	cmd.MarkFlagsRequiredTogether("eye", "at")
	cmd.MarkFlagsMutuallyExclusive("view", "focus", "eye")
	cmd.MarkFlagsMutuallyExclusive("fov", "span")
	for _, still := range []string{"view", "focus", "eye", "fov", "span", "boxes", "labels", "highlight"} {
		cmd.MarkFlagsMutuallyExclusive("poses", "walk", still)
	}
	return cmd
}

// settle completes the shoot from the flags that were given.
func (f *renderFlags) settle(given func(flag string) bool) (err error) {
	if f.Style.Size, err = views.ParseSize(f.size); err != nil {
		return fmt.Errorf("--size %s: %w", f.size, err)
	}
	switch {
	case given("max-frames"):
		return errors.New("--max-frames needs --poses or --walk")
	case given("eye") && (len(f.eye) != 3 || len(f.at) != 3):
		return errors.New("--eye and --at each take three numbers, X,Y,Z")
	case given("eye"):
		f.camera.Eye, f.camera.At, f.Camera = pointcloud.Vec(f.eye), pointcloud.Vec(f.at), &f.camera
	case given("fov") || given("span"):
		return errors.New("--fov and --span need --eye and --at")
	case given("focus"):
		f.Focus = &f.focus
	}
	return f.Check()
}

func (a *app) render(path string, frame scene.Frame, shoot *views.Shoot) error {
	defer collectOften()()
	source, err := dataset.Open(path)
	if err != nil {
		return err
	}
	s, err := views.Read(source.In(frame))
	if err != nil {
		return err
	}
	a.warn(s.Warnings...)
	if (shoot.Style.Boxes || shoot.Style.Labels) && len(s.Scene.Objects) == 0 {
		a.warn(path + " has no annotation, so there are no boxes or labels to draw")
	}
	chosen, written, err := shoot.Take(s)
	for _, file := range written {
		fmt.Fprintln(a.stderr, "Wrote", file)
	}
	for _, v := range chosen {
		fmt.Fprintf(a.stdout, "%-10s %s\n", v.Name, cameraFlags(v.Camera))
	}
	return err
}

func (a *app) renderPath(scan string, f *renderFlags, sized bool) (err error) {
	o := film.Options{MaxFrames: f.path.max, Frame: f.frame, Warn: a.warning}
	if !f.walk {
		o.Frames = []string{f.poses}
	}
	if sized {
		if o.Size, err = views.ParseSize(f.size); err != nil {
			return usagef("--size %s: %v", f.size, err)
		}
	}
	if f.Output == "" || strings.EqualFold(filepath.Ext(f.Output), ".png") {
		return usagef("-o %q: frames go into a folder; name one", f.Output)
	}
	defer collectOften()()
	clip, err := film.Scan(scan, f.Output, o)
	if err != nil {
		return err
	}
	a.printClips(clip)
	fmt.Fprintln(a.stdout, clip.Dir)
	return nil
}

func (a *app) printClips(clips ...*film.Clip) {
	for _, c := range clips {
		fmt.Fprintf(a.stderr, "Wrote %s of %dx%d to %s\n", table.Plural(len(c.Names), "frame"), c.Color.Width, c.Color.Height, c.Dir)
	}
}

func cameraFlags(c pointcloud.Camera) string {
	lens := fmt.Sprintf("--fov=%g", c.FOV)
	if c.Span > 0 {
		lens = fmt.Sprintf("--span=%g", c.Span)
	}
	return fmt.Sprintf("--eye=%g,%g,%g --at=%g,%g,%g %s", c.Eye[0], c.Eye[1], c.Eye[2], c.At[0], c.At[1], c.At[2], lens)
}
