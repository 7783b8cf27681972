package mesh

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Script gathers edits as a user writes them, to be made in that order. Ids are always the source's.
type Script struct {
	Frame scene.Frame // of the source and the donors; the result is in it too

	steps  []Step
	donors []string

	touched  []int
	recolors int
}

func (sc *Script) add(object int, step Step) {
	sc.touched, sc.steps = append(sc.touched, object), append(sc.steps, step)
}

// Touched lists the objects that the edits name.
func (sc *Script) Touched() []int { return sc.touched }

// OnlyRecolors reports whether every edit is a recolouring.
func (sc *Script) OnlyRecolors() bool { return sc.recolors == len(sc.steps) }

// Empty reports whether there is nothing to do.
func (sc *Script) Empty() bool { return len(sc.steps) == 0 }

// Blank leaves an empty grey room.
func (sc *Script) Blank() { sc.steps = append(sc.steps, Blank) }

// Scramble leaves a fog of the scan's size and colours.
func (sc *Script) Scramble(seed uint64) {
	sc.steps = append(sc.steps, func(s *scene.Mesh) (*Result, error) { return Scramble(s, seed) })
}

// CheckOutput refuses a folder that lies within the source or a donor.
func (sc *Script) CheckOutput(source, dir string) error {
	for _, scan := range append(sc.donors, source) {
		if dir == "" || liesIn(dir, scan) {
			return fmt.Errorf("name a folder outside the scan %s", scan)
		}
	}
	return nil
}

// Run edits the scan at source and writes the result into dir, under id or else the first free name.
func (sc *Script) Run(source, dir, id string) (Record, error) {
	scan, err := readIn(source, sc.Frame)
	if err != nil {
		return Record{}, err
	}
	r, err := Chain(scan, sc.steps...)
	if err != nil {
		return Record{}, err
	}
	if sc.Frame.Converts() {
		if r.Scan.Alignment, err = sc.unconverted(source, r.Scan.Alignment, scan.Alignment); err != nil {
			return Record{}, err
		}
	}
	if id == "" {
		return writeRescan(dir, r)
	}
	return write(dir, id, r)
}

// unconverted takes the conversion from the script's frame out of a result's alignment.
func (sc *Script) unconverted(source string, result, read mgl64.Mat4) (mgl64.Mat4, error) {
	if result != read {
		return sc.Frame.After(mgl64.Ident4()).Inv().Mul4(result), nil
	}
	scan, err := dataset.Open(source) // only its own matrix leaves the old points as they were, to the bit
	if err != nil {
		return result, err
	}
	m, err := scan.Mesh()
	if err != nil {
		return result, err
	}
	return m.Alignment, nil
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

// Remove takes out objects: "ID" or "ID,ID".
func (sc *Script) Remove(text string) error {
	for number := range strings.SplitSeq(text, ",") {
		id, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil {
			return errors.New("give an object's id, such as 18; a picture of the scan with Style.Labels shows the ids")
		}
		sc.add(id, func(s *scene.Mesh) (*Result, error) { return Remove(s, id) })
	}
	return nil
}

// Recolor paints an object: "ID=COLOR".
func (sc *Script) Recolor(text string) error {
	id, color := cutID(text)
	if id < 0 {
		return errors.New("give ID=COLOR, such as 32=red")
	}
	sc.recolors++
	sc.add(id, func(s *scene.Mesh) (*Result, error) { return Recolor(s, id, color) })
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

// Swap replaces an object by one of any scan: "ID=SCAN_DIR:ID".
func (sc *Script) Swap(text string) error {
	id, dir, donorID, err := parseSwap(text)
	if err != nil {
		return err
	}
	sc.donors = append(sc.donors, dir)
	sc.add(id, func(s *scene.Mesh) (*Result, error) {
		donor, err := readIn(dir, sc.Frame)
		if err != nil {
			return nil, err
		}
		return Swap(s, id, donor, donorID)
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

// Move shifts an object, in metres: "ID=DX,DY,DZ".
func (sc *Script) Move(text string) error {
	id, offset, err := parseMove(text)
	if err != nil {
		return err
	}
	sc.add(id, func(s *scene.Mesh) (*Result, error) { return Move(s, id, offset) })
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
