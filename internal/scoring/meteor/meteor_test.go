package meteor

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const tinyTable = "0.5\nbeside\nnext to\n0.25\nin front of\nahead of\n"

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// writeData writes a tiny jar and a paraphrase table, laid out as pycocoevalcap does.
func writeData(dir, table string) string {
	var jar, packed bytes.Buffer
	z := zip.NewWriter(&jar)
	for _, list := range [][2]string{
		{"function/english.words", "the\nto\nof\n"},
		{"nonbreaking/english.prefixes", "# titles\nMr\n\nNo #NUMERIC_ONLY#\n"},
		{"synonym/english.synsets", "couch\n01 07\nsofa\n07\nshelf\n02\nledge\n02\n"},
		{"synonym/english.exceptions", "shelf\nshelves\n"},
	} {
		must(io.WriteString(must(z.Create(list[0])), list[1]))
	}
	g := gzip.NewWriter(&packed)
	must(io.WriteString(g, table))
	check(z.Close())
	check(g.Close())
	check(os.MkdirAll(filepath.Join(dir, "data"), 0o700))
	check(os.WriteFile(filepath.Join(dir, jarName), jar.Bytes(), 0o600))
	check(os.WriteFile(filepath.Join(dir, "data", tableName), packed.Bytes(), 0o600))
	return dir
}

func tinyScorer(t *testing.T) *Scorer {
	t.Setenv("SCENEPROBE_CACHE", t.TempDir())
	s := must(Open(writeData(t.TempDir(), tinyTable), nil))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func scoreOf(s *Scorer, candidate string, references ...string) float64 {
	stats := s.Stats(candidate, references)
	return stats.Score()
}

func TestScore(t *testing.T) {
	s := tinyScorer(t)
	for _, c := range []struct {
		name, candidate, reference string
		want                       float64
	}{
		{"exact", "Red chair", "red chair", 1},
		{"stem", "chairs", "chair", 0.6},
		{"synonym of a base form", "sofas", "couch", 0.8},
		{"synonym of an irregular form", "ledge", "shelves", 0.8},
		{"paraphrase", "next to", "beside", 0.6},
		{"paraphrase reversed", "in front of", "ahead of", 0.6},
		{"two chunks", "chair red", "red chair", 0.4},
		{"function word missed", "chair", "the chair", 0.4 * 0.75 / (0.85 + 0.15*0.75)},
		{"no match", "lamp", "chair", 0},
		{"empty candidate", "", "chair", 0},
		{"both empty", "", "", 0},
		{"separators", "red |||\nchair", "red\r\nchair", 1},
	} {
		if got := scoreOf(s, c.candidate, c.reference); !(math.Abs(got-c.want) < 1e-12) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if got := scoreOf(s, "sofa", "lamp", "sofa", "couch"); got != 1 {
		t.Errorf("best of three references: got %v, want 1", got)
	}
}

func TestRepetitiveText(t *testing.T) {
	s, long := tinyScorer(t), strings.Repeat("chair ", 1000)
	a := new(aligner)
	s.read(&a.candidate, long+"lamp")
	s.read(&a.reference, long)
	a.findMatches()
	if options, aligned := len(a.options[500]), len(a.align()); options != maxOptions || aligned != 1000 {
		t.Errorf("%d options and %d matches, want %d and 1000", options, aligned, maxOptions)
	}
}
