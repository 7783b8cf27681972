package vectors

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func FuzzVectors(f *testing.F) {
	testenv.FuzzFile(f, []string{"3 2\nchair 1 0.5\nTrash 0 1\ncan 1e-3 -2\n", "chair 1 0\rtrash_can 0 1\r\nCHAIR 2 2\r"}, func(t *testing.T, path string) {
		vectors, err := ReadVectors(path, []string{"chair", "trash can"})
		testenv.Accepted(t, path, err)
		for word, v := range vectors {
			if !(math.Abs(floats.Norm(v, 2)-1) < 1e-6) {
				t.Errorf("%s has the vector %v, whose length is not 1", word, v)
			}
		}
	})
}
