package score

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/awkward"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score/text"
)

var (
	awkwardSeed  = flag.Uint64("seed", 1, "the seed of the awkward texts")
	awkwardItems = flag.Int("items", 2000, "how many awkward items to compare with pycocoevalcap")
)

type textPair struct {
	ID         string   `json:"id"`
	Candidate  string   `json:"candidate"`
	References []string `json:"references"`
}

// expected is pycocoevalcap's scores, under its keys or ours.
type expected struct {
	Corpus map[string]float64
	Items  []map[string]any
}

// agree compares our scores with the expected ones, whose scale is such that one is perfect.
// An item agrees where its raw score is equal to four decimals.
func agree(t *testing.T, pairs []textPair, want expected, one float64) {
	t.Helper()
	var probes []record.Probe
	var answers []record.Answer
	for _, p := range pairs {
		probes = append(probes, record.Probe{ID: p.ID, Group: p.ID, Role: record.Original, Answers: p.References})
		answers = append(answers, record.Answer{ID: p.ID, Answer: p.Candidate})
	}
	dir := testenv.Meteor(t)
	r := mustScore(t, probes, answers, Options{Protocol: "scanqa", Meteor: func() (*text.Meteor, error) { return text.OpenMeteor(dir, text.MeteorOptions{}) }})
	if len(want.Corpus) != 7 || len(want.Items) != len(pairs) {
		t.Fatalf("expected %d metrics and %d items", len(want.Corpus), len(want.Items))
	}
	for theirs, corpus := range want.Corpus {
		key := strings.ToLower(strings.ReplaceAll(theirs, "-", "_"))
		equal, worst := 0, 0.0
		for i, item := range r.Items() {
			gap := math.Abs(item.Metrics[key]/100 - want.Items[i][theirs].(float64)/one)
			if worst = max(worst, gap); gap < 5e-5 {
				equal++
			}
		}
		gap := math.Abs(r.Metrics[key].Value - 100*corpus/one)
		t.Logf("%-8s corpus off by %.4f; %d of %d items equal, the worst off by %.1g", key, gap, equal, len(pairs), worst)
		if gap > 0.01 || float64(equal) < 0.99*float64(len(pairs)) {
			t.Errorf("%s does not agree", key)
		}
	}
}

func TestStoredReferenceScores(t *testing.T) {
	for _, name := range []string{"short", "long"} {
		t.Run(name, func(t *testing.T) {
			records, err := fileio.ReadRecords(testenv.Data(t, "metrics/"+name+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			var pairs []textPair
			for _, r := range records {
				pairs = append(pairs, textPair{r.ID("id"), r.Text("candidate"), r.Texts("references")})
			}
			var want expected
			data, _ := os.ReadFile(testenv.Data(t, "metrics/"+name+".expected.json"))
			if err := json.Unmarshal(data, &want); err != nil {
				t.Fatal(err)
			}
			agree(t, pairs, want, 1)
		})
	}
}

func TestAwkwardTextsAgainstPycocoevalcap(t *testing.T) {
	python := testenv.Python(t, "pycocoevalcap")
	if _, err := exec.LookPath("java"); err != nil {
		t.Skip("needs Java, to run pycocoevalcap")
	}
	texts, rng := awkward.Texts(*awkwardSeed, 2**awkwardItems), rand.New(rand.NewPCG(*awkwardSeed, 0))
	pairs := make([]textPair, *awkwardItems)
	for i := range pairs {
		// One reference shares a stretch of the candidate, so that there is something to match.
		words := strings.Fields(texts[2*i])
		from := rng.IntN(len(words)/2 + 1)
		similar := strings.Join(words[from:], " ") + " " + texts[rng.IntN(len(texts))]
		pairs[i] = textPair{fmt.Sprint(i), texts[2*i], []string{similar, texts[2*i+1]}[:1+i%2]}
	}
	path := filepath.Join(t.TempDir(), "pairs.jsonl")
	if err := fileio.WriteRecords(path, pairs); err != nil {
		t.Fatal(err)
	}
	var want expected
	out, err := exec.Command(python, "../bench/baseline/coco.py", path, "--alone").Output()
	if err != nil || json.Unmarshal(out, &want) != nil {
		t.Fatalf("%v: %.200s", err, out)
	}
	agree(t, pairs, want, 100)
}
