package views

import (
	"io"
	"path/filepath"
	"testing"

	"codeberg.org/sbinet/npyio"
	"gonum.org/v1/gonum/mat"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func TestArraysAreAlignedOnce(t *testing.T) {
	for suffix, x := range map[string]float64{"_vert.npy": 11, "_aligned_vert.npy": 1} {
		dir := t.TempDir()
		for name, array := range map[string]*mat.Dense{
			suffix:                   mat.NewDense(1, 6, []float64{1, 2, 3, 1, 0, 0.2}),
			"_axis_align_matrix.npy": mat.NewDense(4, 4, []float64{0: 1, 3: 10, 5: 1, 10: 1, 15: 1}),
		} {
			if err := fileio.WriteFile(filepath.Join(dir, "room"+name), func(w io.Writer) error { return npyio.Write(w, array) }); err != nil {
				t.Fatal(err)
			}
		}
		for _, name := range []string{"", "room", "room" + suffix} {
			s, err := load(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			if p, c := s.mesh.Points[0], s.mesh.Colors[0]; p != (vec{x, 2, 3}) || c != [3]uint8{255, 0, 51} {
				t.Errorf("%s as %q: point %v, colour %v", suffix, name, p, c)
			}
		}
	}
}

func load(path string) (*Scan, error) {
	source, err := dataset.Open(path)
	if err != nil {
		return nil, err
	}
	return Read(source)
}
