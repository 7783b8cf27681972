package vectors

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestReadVectors(t *testing.T) {
	const glove = "Bin -1 0\nbin 1 0\ntrash 1 1\ncan 1 -1\nBIN -1 0\ncup 1 0.5\ncup holder 9 9\nsky 0 1\nice 1 0\ncream 1 0\nice_cream -1 0\n"
	words := []string{"bin", "sky", "Trash Can", "cup", "ice cream", "zzz"}
	for _, text := range []string{glove, "\ufeff11 2\r\n" + strings.ReplaceAll(glove, "\n", " \r\n"), strings.ReplaceAll(glove, "\n", "\r")} {
		v, err := ReadVectors(testenv.File(t, "v.txt", text), words)
		if err != nil {
			t.Fatal(err)
		}
		if got := nearest(t, v, "bin", words...) + fmt.Sprint(v.Missing(words)); got != "[Trash Can cup sky ice cream zzz][zzz]" {
			t.Error(got)
		}
	}
}

func TestBadVectors(t *testing.T) {
	for text, want := range map[string]string{
		"a 1 2\nbin 1\n":         ":2: a vector of 1",
		"a 1 2\nbin 1 nan\n":     ":2: the word is followed",
		"a 1 2\r\rbin 1\r":       ":3: a vector of 1",
		"a 1 2\r\nbin 1\r\n":     ":2: a vector of 1",
		"a\n":                    "holds no vectors",
		"1 2\nbin \x01\x02 \x03": "binary=False",
	} {
		if _, err := ReadVectors(testenv.File(t, "v.txt", text), []string{"bin"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEmbedAsksForEachWordOnce(t *testing.T) {
	var words []string
	for i := range 140 {
		words = append(words, fmt.Sprint(i%70))
	}
	asked := 0
	v, err := Embed(words, func(batch []string) (vectors [][]float64, _ error) {
		for _, word := range batch {
			vectors, asked = append(vectors, []float64{1, float64(len(word))}), asked+1
		}
		return vectors, nil
	})
	if err != nil || asked != 70 || nearest(t, v, "7", "10", "9") != "[9 10]" {
		t.Errorf("asked for %d words: %v", asked, err)
	}
}
