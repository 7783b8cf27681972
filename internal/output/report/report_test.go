package report

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// pairs returns a random-scene pair in each of 40 rooms, and a model that answers the first few pairs alike.
func pairs(name string, alike int) Set {
	set := Set{Name: "pairs", Models: []Model{{Name: name, Runs: make([]Run, 1)}}}
	run := &set.Models[0].Runs[0]
	for i := range 40 {
		id, second := fmt.Sprint("q", i), "green"
		if i < alike {
			second = "mauve"
		}
		p := record.Probe{ID: id, Group: id, Kind: record.RandomScene, Role: record.Original, SceneID: fmt.Sprint("room", i),
			Question: "What color is the stool?", Answers: []string{"mauve"}, Tags: map[string]string{record.TypeTag: "color"}}
		v := p
		v.ID, v.Role, v.SceneID, v.Answers = id+"v", record.Variant, fmt.Sprint("other", i), nil
		set.Probes = append(set.Probes, p, v)
		run.Answers = append(run.Answers, record.Answer{ID: p.ID, Answer: "mauve"}, record.Answer{ID: v.ID, Answer: second})
	}
	return set
}

func build(t *testing.T, in Input) (*Report, string) {
	t.Helper()
	r, err := Build(in)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return r, page.String()
}

func TestFindingStandsBesideTheReferences(t *testing.T) {
	r, page := build(t, Input{Sets: []Set{pairs("ours", 10)}})
	if v := r.page.Verdicts[0]; !strings.HasPrefix(v.Sentence, "On pairs, whether ours looks is unknown: its scene_gain") || !strings.Contains(page, "Does it look?") {
		t.Errorf("the verdict should come first: %+v", v)
	}
	f := r.page.Findings[0]
	if f.Value.Text != "25.0" || f.Blind.Text != "100.0" || f.Oracle != nil {
		t.Errorf("model %v, blind %v, oracle %v; want 25, 100 and none, as half the truths are unknown", f.Value, f.Blind, f.Oracle)
	}
	for _, want := range []string{"25.0% of questions", "Table 4", "own questions on other rooms", "probe dialogue"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if _, again := build(t, Input{Sets: []Set{pairs("ours", 10)}}); again != page {
		t.Error("a second build gave other bytes")
	}
}

func TestACoinIsNotSaidToBeatTheBlindModel(t *testing.T) {
	set, colors := pairs("coin", 0), []string{"red", "blue"}
	for i := range set.Probes { // every second pair gets both sides right, and the others neither
		p := &set.Probes[i]
		p.Answers, p.Tags = colors[i%2:][:1], map[string]string{record.PairTag: record.ScenePair}
		set.Models[0].Runs[0].Answers[i].Answer = colors[(i+i/2)%2]
	}
	train := set.Probes[0]
	train.SceneID = "elsewhere"
	r, _ := build(t, Input{Sets: []Set{set}, Train: []record.Probe{train}})
	if v := r.page.Verdicts[0]; v.Verdict != score.Unknown {
		t.Errorf("%+v", v)
	}
	if f := r.page.Findings[0]; f.Metric != "hr_verified" || !strings.Contains(f.Detail, "cannot be told from the blind model's") {
		t.Errorf("%+v", f)
	}
}

func TestBlindLearnsFromOtherRoomsOnly(t *testing.T) {
	set := pairs("ours", 0)
	blindEM := func(train []record.Probe) float64 {
		r, _ := build(t, Input{Sets: []Set{set}, Train: train})
		return r.sets[0].models[0].blind["em"].Value
	}
	if got := blindEM(nil); got != 100 {
		t.Errorf("where every room has one answer, the blind model has em %v", got)
	}
	var elsewhere []record.Probe
	for i := 0; i < len(set.Probes); i += 2 {
		p := &set.Probes[i]
		p.Question, p.Answers = fmt.Sprintf("What color is stool%d?", i), []string{fmt.Sprint("shade", i)}
		set.Probes[i+1].Question = p.Question
		elsewhere = append(elsewhere, record.Probe{ID: p.ID, SceneID: "elsewhere", Question: p.Question, Answers: p.Answers})
	}
	const constant = 2.5 // one answer of 40
	if own, other := blindEM(set.Probes), blindEM(elsewhere); own != constant || other != 100 {
		t.Errorf("the blind model has em %v when trained on the tested rooms, and %v on another", own, other)
	}
}

func TestAgainstBlindClaimsOnlyWhatIsShown(t *testing.T) {
	for _, c := range []struct {
		value, p float64
		rooms    int
		want     string
	}{
		{5, 0.01, 30, "5.0 points above"}, {-5, 0.01, 30, "5.0 points below"}, {5, 0.2, 30, "cannot be told"},
		{5, math.NaN(), 30, "cannot be told"}, {5, 0.01, 4, "too few rooms"},
	} {
		got := againstBlind("Accuracy", score.Change{Metric: score.Metric{Value: c.value, Rooms: c.rooms}, P: c.p})
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `</script></title><img src=x onerror=alert(1)>`
	set := pairs(markup, 10)
	set.Name, set.Probes[0].Tags[record.TypeTag], set.Models[0].Runs[0].Answers[0].Answer = markup, markup, markup
	_, page := build(t, Input{Title: markup, Note: markup, Sets: []Set{set}})
	if strings.Contains(page, "<img src=x") || !strings.Contains(page, "&lt;img src=x") {
		t.Error("the markup is not shown as text")
	}
}

func TestPolicyNamesOnlyTheSectionsScripts(t *testing.T) {
	sum := sha256.Sum256([]byte("go()"))
	got := policy([]section{{Body: `<script type="application/json">{}</script><script>go()</script>`}})
	if want := "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestGridAlignsNumbers(t *testing.T) {
	row := gridOf(table.Table{Rows: [][]string{{"1", "4.50 ± 0.10 [-1.0, 9.2]", "3 chairs", "-"}}}).Rows[0]
	if row[0].Number || row[1] != (gridCell{Text: "4.50 ± 0.10", Interval: "[-1.0, 9.2]", Number: true}) || row[2].Number || !row[3].Number {
		t.Errorf("got %+v", row)
	}
}

func TestFiguresStayInTheirFolder(t *testing.T) {
	set := pairs("../Ours", 10)
	for i := range set.Probes {
		set.Probes[i].Kind, set.Probes[i].Answers = record.Rephrase, []string{"mauve"}
	}
	r, _ := build(t, Input{Sets: []Set{set, set}})
	dir := t.TempDir()
	n, err := r.WriteFigures(dir)
	files, _ := os.ReadDir(dir)
	if err != nil || n == 0 || len(files) != 2*n {
		t.Fatalf("%d figures in %d files: %v", n, len(files), err)
	}
	if ok, _ := filepath.Match("pairs-ours-*.pdf", files[0].Name()); !ok {
		t.Errorf("the first file is %s", files[0].Name())
	}
}
