package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
)

type editFlags struct {
	output, id              string
	script                  mesh.Script
	blank, scramble, asJSON bool
	seed                    uint64
	frames                  framesFlags
	film                    filmFlags
}

func (a *app) editCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use:   "edit SCAN_DIR -o DIR",
		Short: "Remove, recolour, swap or move objects in a scan",
		Long: `Write an edited copy of a scan into DIR, named like a rescan of its room. A raw scan's copy has
ScanNet's layout. A labelled cloud's (.pth, .npy or .ply) has the layout that it came in.

Edits are made in the order typed, and ids are always the source's. If one cannot be made cleanly,
it is refused with the reason and nothing is written.

With --frames or --walk, the scan before and after also goes to DIR/posed_images, as frames with the same poses.`,
		Example: `  sceneprobe edit scans/scene0000_00 -o edited --remove 18
  sceneprobe edit scans/scene0000_00 -o edited --recolor 32=red --move 18=0,-1,0
  sceneprobe edit scans/scene0000_00 -o edited --swap 18=scans/scene0000_00:28
  sceneprobe edit clouds/scene0001_00_vert.npy -o edited --remove 4
  sceneprobe edit scans/scene0000_00 -o blind --scramble
  sceneprobe edit scans/scene0000_00 -o edited --recolor 32=red --frames posed_images --paint`,
		Args: arguments("SCAN_DIR"),
		RunE: func(_ *cobra.Command, args []string) error { return a.edit(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `DIR` that gets the new scan")
	flags.Func("remove", "take out the object with this `ID`, and close the hole", f.script.Remove)
	flags.Func("recolor", "paint an object and keep its shading: `ID=COLOR`", f.script.Recolor)
	flags.Func("swap", "replace an object by one from any scan: `ID=SCAN_DIR:ID`", f.script.Swap)
	flags.Func("move", "shift an object, in metres along the aligned axes: `ID=DX,DY,DZ`", f.script.Move)
	flags.BoolVar(&f.blank, "blank", false, "leave an empty grey room, to run a model blind")
	flags.BoolVar(&f.scramble, "scramble", false, "leave a fog of the scan's size and colours, to run a model blind")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of --scramble")
	flags.StringVar(&f.id, "id", "", "the new scan's `NAME` (default: the first free of ROOM_50 and up)")
	flags.BoolVar(&f.asJSON, "json", false, "print the new scan's name, its edits and the map of ids as JSON")
	f.frames.register(cmd, fmt.Sprintf("write `N` frames of each side (default %d)", film.EditFrames))
	f.film.register(cmd)
	registerFrame(cmd, &f.script.Frame)
	require(cmd, "output")
	cmd.MarkFlagsMutuallyExclusive("blank", "scramble")
	return cmd
}

// prepareFilm returns nil if no frames are asked for.
func (a *app) prepareFilm(dir string, f *editFlags) (*film.Edit, error) {
	o, err := a.filmOptions(f.film, f.frames)
	switch {
	case o == nil:
		return nil, err
	case o.Paint && !f.script.OnlyRecolors():
		return nil, usagef("--paint can show only --recolor; leave it out to have the edits drawn")
	}
	o.Frame = f.script.Frame
	return film.PrepareEdit(dir, *o)
}

func (a *app) edit(dir string, f *editFlags) error {
	if f.blank {
		f.script.Blank()
	}
	if f.scramble {
		f.script.Scramble(f.seed)
	}
	if f.script.Empty() {
		return usagef("nothing to do; give --remove, --recolor, --swap, --move, --blank or --scramble")
	}
	if err := f.script.CheckOutput(dir, f.output); err != nil {
		return usagef("-o %q: %v", f.output, err)
	}
	defer collectOften()()
	filming, err := a.prepareFilm(dir, f)
	if err != nil {
		return err
	}
	made, err := f.script.Run(dir, f.output, f.id)
	if err != nil {
		return err
	}
	if filming != nil {
		before, after, err := filming.Film(f.output, &f.script, made)
		if err != nil {
			return err
		}
		a.printClips(before, after)
	}
	if f.asJSON {
		return a.printJSON(made)
	}
	fmt.Fprintln(a.stderr, strings.Join(made.Edits, "\n"))
	fmt.Fprintln(a.stdout, made.Path)
	return nil
}
