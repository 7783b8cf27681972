package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

type renderFlags struct {
	output, size string
	names        []string
	eye, at      []float64
	camera       pointcloud.Camera
	focus        int
	style        views.Style
}

func (a *app) renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render SCAN -o view.png",
		Short: "Draw pictures of a scan",
		Long: `Draw a scan's folder, a PLY file or preprocessed point arrays.

A name that ends in .png gets one picture, or a contact sheet of several. A folder gets a file for
each view. Each camera is printed as the flags that take the same picture of another scan.`,
		Example: `  sceneprobe render scans/scene0000_00 -o room.png --boxes --labels
  sceneprobe render scans/scene0000_00 -o sheet.png --view all
  sceneprobe render scans/scene0000_00 -o views/
  sceneprobe render scans/scene0000_00 -o close.png --focus 7 --highlight 7`,
		Args: arguments("SCAN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			return a.render(cmd, args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `PATH` to write: a .png file, or a folder")
	flags.StringSliceVar(&f.names, "view", nil, "the `VIEWS` to draw: top, dollhouse, inside1 to inside4, inside or all (default dollhouse; for a folder, all)")
	flags.StringVar(&f.size, "size", fmt.Sprint(views.DefaultSize.X, "x", views.DefaultSize.Y), "each view's size in pixels: `WIDTHxHEIGHT`, or the width alone")
	flags.IntVar(&f.focus, "focus", 0, "take a close view of the object with this `ID`")
	flags.Float64SliceVar(&f.eye, "eye", nil, "put the camera at `X,Y,Z`, in metres")
	flags.Float64SliceVar(&f.at, "at", nil, "point the camera at `X,Y,Z`")
	flags.Float64Var(&f.camera.FOV, "fov", views.InsideFOV, "with --eye: the field of view from left to right, in `DEGREES`")
	flags.Float64Var(&f.camera.Span, "span", 0, "with --eye: an orthographic view this many `METRES` wide")
	flags.BoolVar(&f.style.Boxes, "boxes", false, "draw the boxes of the objects in sight")
	flags.BoolVar(&f.style.Labels, "labels", false, "name the objects in sight")
	flags.IntSliceVar(&f.style.Highlight, "highlight", nil, "outline and name the objects with these `IDS`")
	require(cmd, "output")
	cmd.MarkFlagsRequiredTogether("eye", "at")
	cmd.MarkFlagsMutuallyExclusive("view", "focus", "eye")
	cmd.MarkFlagsMutuallyExclusive("fov", "span")
	return cmd
}

func (f *renderFlags) toFile() bool { return strings.EqualFold(filepath.Ext(f.output), ".png") }

func (f *renderFlags) check(cmd *cobra.Command) (err error) {
	if info, err := os.Stat(f.output); f.output == "" || !f.toFile() && filepath.Ext(f.output) != "" && (err != nil || !info.IsDir()) {
		return usagef("-o %q: pictures are PNG; end a file's name with .png, or a folder's with /", f.output)
	}
	if f.style.Size, err = parsePictureSize(f.size); err != nil {
		return err
	}
	for _, name := range f.names {
		if name != "all" && name != "inside" && !slices.Contains(views.Names, name) {
			return usagef("unknown view %q; choose from %s, inside, all", name, strings.Join(views.Names, ", "))
		}
	}
	if len(f.names) == 0 {
		if f.names = []string{"all"}; f.toFile() {
			f.names = []string{"dollhouse"}
		}
	}
	if !cmd.Flags().Changed("eye") {
		if cmd.Flags().Changed("fov") || cmd.Flags().Changed("span") {
			return usagef("--fov and --span need --eye and --at")
		}
		return nil
	}
	if len(f.eye) != 3 || len(f.at) != 3 {
		return usagef("--eye and --at each take three numbers, X,Y,Z")
	}
	f.camera.Eye, f.camera.At = pointcloud.Vec(f.eye), pointcloud.Vec(f.at)
	if err := f.camera.Validate(); err != nil {
		return usageError{err}
	}
	return nil
}

func parsePictureSize(text string) (image.Point, error) {
	w, h, both := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(w) // what is not a number fails the range below
	height := width * 3 / 4
	if both {
		height, _ = strconv.Atoi(h)
	}
	if min(width, height) < 16 || max(width, height) > 4096 {
		return image.Point{}, usagef("--size %s: give WIDTHxHEIGHT, each from 16 to 4096", text)
	}
	return image.Pt(width, height), nil
}

func (f *renderFlags) views(cmd *cobra.Command, s *views.Scan) ([]views.View, error) {
	switch {
	case cmd.Flags().Changed("eye"):
		return []views.View{{Name: "camera", Camera: f.camera}}, nil
	case cmd.Flags().Changed("focus"):
		v, err := s.Focus(f.focus, f.style.Size)
		return []views.View{v}, err
	}
	return slices.DeleteFunc(s.Views(f.style.Size), func(v views.View) bool {
		return !slices.ContainsFunc(f.names, func(name string) bool { return name == "all" || strings.HasPrefix(v.Name, name) })
	}), nil
}

func (a *app) render(cmd *cobra.Command, path string, f *renderFlags) error {
	defer collectOften()()
	s, err := views.Load(path)
	if err != nil {
		return err
	}
	a.warn(s.Warnings...)
	if (f.style.Boxes || f.style.Labels) && len(s.Scene.Objects) == 0 {
		a.warn(path + " has no annotation, so there are no boxes or labels to draw")
	}
	chosen, err := f.views(cmd, s)
	if err != nil {
		return err
	}
	pictures := make([]*image.RGBA, len(chosen))
	for i, v := range chosen {
		if pictures[i], err = s.Draw(v.Camera, f.style); err != nil {
			return err
		}
	}
	if f.toFile() && len(pictures) > 1 {
		pictures = []*image.RGBA{views.Sheet(chosen, pictures)}
	}
	for i, picture := range pictures {
		output := f.output
		if !f.toFile() {
			output = filepath.Join(output, s.FileName(chosen[i]))
		}
		if err := views.Save(output, picture); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, "Wrote", output)
	}
	for _, v := range chosen {
		fmt.Fprintf(a.stdout, "%-10s %s\n", v.Name, cameraFlags(v.Camera))
	}
	return nil
}

func cameraFlags(c pointcloud.Camera) string {
	lens := fmt.Sprintf("--fov=%g", c.FOV)
	if c.Span > 0 {
		lens = fmt.Sprintf("--span=%g", c.Span)
	}
	return fmt.Sprintf("--eye=%g,%g,%g --at=%g,%g,%g %s", c.Eye[0], c.Eye[1], c.Eye[2], c.At[0], c.At[1], c.At[2], lens)
}
