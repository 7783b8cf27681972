package meteor

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// use opens the data, and returns the score of a paraphrase and whether a cache was built.
func use(dir string) (score float64, built bool) {
	s := must(Open(dir, func() { built = true }))
	defer s.Close()
	return scoreOf(s, "next to", "beside"), built
}

func TestCacheIsRebuiltOnlyWhenNeeded(t *testing.T) {
	cache, dir := t.TempDir(), writeData(t.TempDir(), tinyTable)
	t.Setenv("SCENEPROBE_CACHE", cache)
	expect := func(when string, want float64, wantBuilt bool) {
		t.Helper()
		if got, built := use(dir); math.Abs(got-want) > 1e-12 || built != wantBuilt {
			t.Errorf("%s: score %v, built %v; want %v, %v", when, got, built, want, wantBuilt)
		}
	}
	expect("first", 0.6, true)
	expect("second", 0.6, false)
	path := must(filepath.Glob(filepath.Join(cache, "*")))[0]
	whole := must(os.ReadFile(path))
	for i := 0; i < len(whole); i += len(whole) / 8 {
		check(os.WriteFile(path, whole[:i], 0o600))
		expect("truncated", 0.6, true)
		damaged := bytes.Clone(whole)
		damaged[i] ^= 1
		check(os.WriteFile(path, damaged, 0o600))
		expect("damaged", 0.6, true)
	}
	if !bytes.Equal(must(os.ReadFile(path)), whole) {
		t.Error("a rebuild gave other bytes")
	}
	writeData(dir, strings.Replace(tinyTable, "beside", "behind", 1))
	expect("other data", 0, true)
	t.Setenv("SCENEPROBE_CACHE", filepath.Join(path, "below a file"))
	writeData(dir, tinyTable)
	expect("unwritable", 0.6, true)
}

func TestConcurrentUse(t *testing.T) {
	shared, dir := tinyScorer(t), writeData(t.TempDir(), tinyTable)
	t.Setenv("SCENEPROBE_CACHE", t.TempDir())
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if got, _ := use(dir); got == 0 || got != scoreOf(shared, "next to", "beside") {
				t.Errorf("score %v, want 0.6", got)
			}
		})
	}
	wg.Wait()
	if _, built := use(dir); built {
		t.Error("concurrent builds left no cache")
	}
}

func TestFailedReadGivesNoNumber(t *testing.T) {
	s := tinyScorer(t)
	s.lexicon.file = bytes.NewReader(nil)
	if got, err := scoreOf(s, "next to", "beside"), s.Close(); !math.IsNaN(got) || err == nil {
		t.Errorf("got %v and %v, want NaN and an error", got, err)
	}
}

func TestBadData(t *testing.T) {
	t.Setenv("SCENEPROBE_CACHE", t.TempDir())
	for _, name := range []string{jarName, filepath.Join("data", tableName)} {
		for _, spoil := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 40) }} {
			dir := writeData(t.TempDir(), tinyTable)
			check(spoil(filepath.Join(dir, name)))
			if _, err := Open(dir, nil); err == nil || !strings.Contains(err.Error(), dir) || !strings.Contains(err.Error(), cure) {
				t.Errorf("spoiled %s: got %v, want the place and the cure", name, err)
			}
		}
	}
}

// FuzzLexicon skips the checksum, which would turn nearly every input away.
func FuzzLexicon(f *testing.F) {
	var seed bytes.Buffer
	check(encode(&seed, nil, must(compile(must(locate(writeData(f.TempDir(), tinyTable))))).sections()))
	f.Add(seed.Bytes(), "Mr. sofas next to the shelves")
	f.Add(seed.Bytes(), "No. 5, U.S.A.'s well-made “sofa”... 1,5 -- İ")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		l, err := parseLexicon(data, bytes.NewReader(data), 0)
		if err != nil {
			return
		}
		if got := scoreOf(&Scorer{lexicon: l}, text, "couch beside in front of ledge"); !(0 <= got && got <= 1) {
			t.Errorf("score %v", got)
		}
		if words := normalize(text, l.prefixes); slices.ContainsFunc(words, func(w string) bool { return w == "" || strings.ContainsFunc(w, isSpace) }) {
			t.Errorf("the words are %q", words)
		}
	})
}

func TestHashFollowsTheData(t *testing.T) {
	t.Setenv("SCENEPROBE_CACHE", t.TempDir())
	hash := func(table string) string {
		s := must(Open(writeData(t.TempDir(), table), nil))
		defer s.Close()
		return s.Hash
	}
	const table = "0.5\nsofa\ncouch\n"
	if first := hash(table); first != hash(table) || first == hash("0.5\nsofa\nsettee\n") {
		t.Error("the hash must be the same for copies, and differ for other paraphrases")
	}
}
