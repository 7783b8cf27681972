package text_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/internal/testkit/awkward"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score/text"
)

type meteorItem struct {
	Candidate  string   `json:"candidate_tok"`
	References []string `json:"references_tok"`
	Stats      string   `json:"meteor_stats"`
	Score      float64  `json:"METEOR"`
}

type meteorCorpus struct {
	Corpus map[string]float64
	Items  []meteorItem
}

func realMeteor(tb testing.TB) *text.Meteor {
	tb.Helper()
	m, err := text.OpenMeteor(testenv.Meteor(tb), text.MeteorOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = m.Close() })
	return m
}

func readMeteorCorpus(tb testing.TB, name string) (c meteorCorpus) {
	tb.Helper()
	data, err := os.ReadFile(testenv.Data(tb, "metrics/"+name+".expected.json"))
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

// agrees compares counts, or scores where the item has no counts. The reference prints one chunk
// for a whole match, and leaves it out only when it adds items up.
func (item meteorItem) agrees(got []float64) bool {
	if item.Stats == "" {
		return math.Abs(text.MeteorScore(got)-item.Score) < 1e-12
	}
	var want []float64
	for field := range strings.FieldsSeq(item.Stats) {
		x, _ := strconv.ParseFloat(field, 64)
		want = append(want, x)
	}
	if want[20] == 1 && want[21] == want[0] && want[22] == want[1] {
		want[20] = 0
	}
	return slices.Equal(got, want)
}

// checkMeteor wants the reference's result for every item, and returns the corpus score.
func checkMeteor(t *testing.T, m *text.Meteor, items []meteorItem) float64 {
	t.Helper()
	sum, wrong := make([]float64, 23), 0
	for _, item := range items {
		got := m.Stats(item.Candidate, item.References)
		floats.Add(sum, got)
		if !item.agrees(got) {
			if wrong++; wrong <= 5 {
				t.Errorf("%q against %q:\n got %v\nwant %s", item.Candidate, item.References, got, strings.ReplaceAll(item.Stats, ".0", ""))
			}
		}
	}
	t.Logf("%d of %d items agree with the reference", len(items)-wrong, len(items))
	return text.MeteorScore(sum)
}

func TestMeteorOnRealAnswers(t *testing.T) {
	for _, name := range []string{"short", "long"} {
		t.Run(name, func(t *testing.T) {
			c, m := readMeteorCorpus(t, name), realMeteor(t)
			if got, want := checkMeteor(t, m, c.Items), c.Corpus["METEOR"]; math.Abs(got-want) > 1e-12 {
				t.Errorf("corpus score %v, want %v", got, want)
			}
			for _, item := range c.Items {
				if got := text.MeteorScore(m.Stats(item.Candidate, item.References)); math.Abs(got-item.Score) > 1e-12 {
					t.Fatalf("%q: score %v, want %v", item.Candidate, got, item.Score)
				}
			}
		})
	}
}

func rawMeteorItems(t *testing.T, name string) (items []meteorItem) {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, "metrics/"+name+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var pair struct {
			Candidate  string
			References []string
		}
		if err := json.Unmarshal([]byte(line), &pair); err != nil {
			t.Fatal(err)
		}
		items = append(items, meteorItem{Candidate: pair.Candidate, References: pair.References})
	}
	return items
}

func TestMeteorOnRawAnswers(t *testing.T) {
	items, m, sum := rawMeteorItems(t, "short"), realMeteor(t), make([]float64, 23)
	for _, item := range items {
		floats.Add(sum, m.Stats(item.Candidate, item.References))
	}
	if got := 100 * text.MeteorScore(sum); math.Abs(got-14.34) > 0.005 {
		t.Errorf("METEOR %v, want 14.34", got)
	}
}

// awkwardMeteorItems pairs each generated text with an unrelated one and with a copy in which some
// words are replaced or swapped.
func awkwardMeteorItems(n int, prepare func(string) string) []meteorItem {
	texts, rng := awkward.Texts(1, 2*n), rand.New(rand.NewPCG(1, 2))
	items := make([]meteorItem, n)
	clean := func(s string) string { return strings.ReplaceAll(prepare(s), "|||", "") } // the jar's separator
	for i := range items {
		words, others := strings.Split(texts[i], " "), strings.Split(texts[n+i], " ")
		for range rng.IntN(4) {
			j, k := rng.IntN(len(words)), rng.IntN(len(words))
			words[j], words[k] = words[k], words[j]
			words[rng.IntN(len(words))] = others[rng.IntN(len(others))]
		}
		items[i] = meteorItem{Candidate: clean(texts[i]), References: []string{clean(texts[n+i]), clean(strings.Join(words, " "))}}
	}
	return items
}

// askMeteorJar fills in the items' statistics from the reference.
func askMeteorJar(t *testing.T, items []meteorItem) {
	t.Helper()
	var in strings.Builder
	for _, item := range items {
		line := fmt.Sprintf("SCORE ||| %s ||| %s", strings.Join(item.References, " ||| "), item.Candidate)
		fmt.Fprintln(&in, strings.NewReplacer("\n", " ", "\r", " ").Replace(line))
	}
	java := exec.Command("java", "-Xmx2G", "-Dfile.encoding=UTF-8", "-jar", filepath.Join(testenv.Meteor(t), "meteor-1.5.jar"), "-", "-", "-stdio", "-l", "en", "-norm")
	java.Stdin = strings.NewReader(in.String())
	out, err := java.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != len(items) {
		t.Fatalf("the jar answered %d of %d items: %v", len(lines), len(items), err)
	}
	for i := range items {
		items[i].Stats = lines[i]
	}
}

func TestMeteorAgainstJar(t *testing.T) {
	if _, err := exec.LookPath("java"); err != nil || testing.Short() {
		t.Skip("needs Java, and a run without -short")
	}
	const n = 10000
	m := realMeteor(t)
	items := slices.Concat(awkwardMeteorItems(n, text.Tokenize), awkwardMeteorItems(n, strings.Clone))
	askMeteorJar(t, items)
	t.Run("tokenized", func(t *testing.T) { checkMeteor(t, m, items[:n]) })
	t.Run("raw", func(t *testing.T) { checkMeteor(t, m, items[n:]) })
}

// BenchmarkMeteor opens a warm cache and scores as many short items as ScanQA's val split has.
func BenchmarkMeteor(b *testing.B) {
	items, dir := readMeteorCorpus(b, "short").Items, testenv.Meteor(b)
	realMeteor(b)
	for _, n := range []int{0, 4675} {
		b.Run(fmt.Sprintf("items=%d", n), func(b *testing.B) {
			for b.Loop() {
				m, err := text.OpenMeteor(dir, text.MeteorOptions{})
				if err != nil {
					b.Fatal(err)
				}
				for i := range n {
					m.Stats(items[i%len(items)].Candidate, items[i%len(items)].References)
				}
				_ = m.Close()
			}
		})
	}
}
