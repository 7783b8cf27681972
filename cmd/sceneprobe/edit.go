package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

type editFlags struct {
	output, id              string
	steps                   []mesh.Step // in the order typed
	donors                  []string
	blank, scramble, asJSON bool
	seed                    uint64
}

func (a *app) editCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use:   "edit SCAN_DIR -o DIR",
		Short: "Remove, recolour, swap or move objects in a scan",
		Long: `Write an edited copy of a scan into DIR, in ScanNet's layout and named like a rescan of its room.

Edits are made in the order typed, and ids are always the source's. If one cannot be made cleanly,
it is refused with the reason and nothing is written.`,
		Example: `  sceneprobe edit scans/scene0000_00 -o edited --remove 18
  sceneprobe edit scans/scene0000_00 -o edited --recolor 32=red --move 18=0,-1,0
  sceneprobe edit scans/scene0000_00 -o edited --swap 18=scans/scene0000_00:28
  sceneprobe edit scans/scene0000_00 -o blind --scramble`,
		Args: arguments("SCAN_DIR"),
		RunE: func(_ *cobra.Command, args []string) error { return a.edit(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `DIR` that gets the new scan's folder")
	flags.Func("remove", "take out the object with this `ID`, and close the hole", f.addRemove)
	flags.Func("recolor", "paint an object and keep its shading: `ID=COLOR`", f.addRecolor)
	flags.Func("swap", "replace an object by one from any scan: `ID=SCAN_DIR:ID`", f.addSwap)
	flags.Func("move", "shift an object, in metres along the aligned axes: `ID=DX,DY,DZ`", f.addMove)
	flags.BoolVar(&f.blank, "blank", false, "leave an empty grey room, to run a model blind")
	flags.BoolVar(&f.scramble, "scramble", false, "leave a fog of the scan's size and colours, to run a model blind")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of --scramble")
	flags.StringVar(&f.id, "id", "", "the new scan's `NAME` (default: the first free of ROOM_50 and up)")
	flags.BoolVar(&f.asJSON, "json", false, "print the new scan's name, its edits and the map of ids as JSON")
	require(cmd, "output")
	cmd.MarkFlagsMutuallyExclusive("blank", "scramble")
	return cmd
}

// cutID splits ID=VALUE. The id is negative if the text is not of that form.
func cutID(text string) (id int, value string) {
	number, value, _ := strings.Cut(text, "=")
	id, err := strconv.Atoi(strings.TrimSpace(number))
	if value = strings.TrimSpace(value); err != nil || value == "" {
		return -1, ""
	}
	return id, value
}

func (f *editFlags) addRemove(text string) error {
	for number := range strings.SplitSeq(text, ",") {
		id, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil {
			return errors.New("give an object's id, such as 18; render --labels shows the ids")
		}
		f.steps = append(f.steps, func(s *scene.Mesh) (*mesh.Result, error) { return mesh.Remove(s, id) })
	}
	return nil
}

func (f *editFlags) addRecolor(text string) error {
	id, color := cutID(text)
	if id < 0 {
		return errors.New("give ID=COLOR, such as 32=red")
	}
	f.steps = append(f.steps, func(s *scene.Mesh) (*mesh.Result, error) { return mesh.Recolor(s, id, color) })
	return nil
}

func parseSwap(text string) (id int, donor string, donorID int, err error) {
	id, value := cutID(text)
	colon := strings.LastIndex(value, ":") // the folder's name may hold one too
	donorID, err = strconv.Atoi(value[colon+1:])
	if id < 0 || colon < 1 || err != nil {
		return 0, "", 0, errors.New("give ID=SCAN_DIR:ID, such as 18=scans/scene0001_00:4")
	}
	return id, value[:colon], donorID, nil
}

func (f *editFlags) addSwap(text string) error {
	id, dir, donorID, err := parseSwap(text)
	if err != nil {
		return err
	}
	f.donors = append(f.donors, dir)
	f.steps = append(f.steps, func(s *scene.Mesh) (*mesh.Result, error) {
		donor, err := mesh.Read(dir)
		if err != nil {
			return nil, err
		}
		return mesh.Swap(s, id, donor, donorID)
	})
	return nil
}

func parseMove(text string) (id int, offset pointcloud.Vec, err error) {
	malformed := errors.New("give ID=DX,DY,DZ in metres, such as 18=0.5,-1,0")
	id, value := cutID(text)
	numbers := strings.Split(value, ",")
	if id < 0 || len(numbers) != 3 {
		return id, offset, malformed
	}
	for k, number := range numbers {
		offset[k], err = strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || math.IsNaN(offset[k]) || math.IsInf(offset[k], 0) {
			return id, offset, malformed
		}
	}
	return id, offset, nil
}

func (f *editFlags) addMove(text string) error {
	id, offset, err := parseMove(text)
	if err != nil {
		return err
	}
	f.steps = append(f.steps, func(s *scene.Mesh) (*mesh.Result, error) { return mesh.Move(s, id, offset) })
	return nil
}

// liesIn reports whether path, which need not exist, is the folder dir or within it.
func liesIn(path, dir string) bool {
	folder, err := os.Stat(dir)
	if err != nil {
		return false
	}
	for path, _ = filepath.Abs(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, folder) {
			return true
		}
	}
	return false
}

func (a *app) edit(dir string, f *editFlags) error {
	if f.blank {
		f.steps = append(f.steps, mesh.Blank)
	}
	if f.scramble {
		f.steps = append(f.steps, func(s *scene.Mesh) (*mesh.Result, error) { return mesh.Scramble(s, f.seed) })
	}
	if len(f.steps) == 0 {
		return usagef("nothing to do; give --remove, --recolor, --swap, --move, --blank or --scramble")
	}
	for _, source := range append(f.donors, dir) {
		if f.output == "" || liesIn(f.output, source) {
			return usagef("-o %q: name a folder outside the scan %s", f.output, source)
		}
	}
	defer collectOften()()
	scan, err := mesh.Read(dir)
	if err != nil {
		return err
	}
	result, err := mesh.Chain(scan, f.steps...)
	if err != nil {
		return err
	}
	id := f.id
	if id == "" {
		id, err = mesh.WriteRescan(f.output, result)
	} else {
		err = mesh.Write(f.output, id, result)
	}
	if err != nil {
		return err
	}
	if f.asJSON {
		return a.printJSON(result.Record(id))
	}
	fmt.Fprintln(a.stderr, strings.Join(result.Edits, "\n"))
	fmt.Fprintln(a.stdout, filepath.Join(f.output, id))
	return nil
}
