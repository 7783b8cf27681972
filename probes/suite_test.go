package probes_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// Papers cite these. Never change one: a mended suite gets a new name.
var frozenSuites = []struct {
	name, sha256 string
	mostCalls    int
}{
	{probes.CoreSuite, "fe3c26afb3eb2c762298ec94b4763dcc32959e1c6edfef7b9493e50da702fc42", 6000},
	{probes.QuickSuite, "ff1830dec669120b8e8295df593a214f71a6175a354fb57b484bb7a3177203ef", 600},
}

func frozen(t *testing.T, name string) []record.Probe {
	t.Helper()
	set, err := probes.Suite(name, probes.SuiteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return set.Probes
}

func scoreSuite(t *testing.T, asked []record.Probe, reply func(i int, p *record.Probe) string) *score.Result {
	t.Helper()
	answers := make([]record.Answer, len(asked))
	for i := range asked {
		answers[i] = record.Answer{ID: asked[i].ID, Answer: reply(i, &asked[i])}
	}
	result, err := score.Score(asked, answers, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSuitesNeverChange(t *testing.T) {
	card, err := os.ReadFile("suites/README.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range frozenSuites {
		packed, err := os.ReadFile("suites/" + s.name + ".jsonl.gz")
		if err != nil {
			t.Fatal(err)
		}
		text, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		sum := sha256.New()
		if _, err := io.Copy(sum, text); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%x", sum.Sum(nil)); got != s.sha256 || !strings.Contains(string(card), got) {
			t.Errorf("%s has the SHA-256 %s, want %s here and on the card", s.name, got, s.sha256)
		}
	}
}

func TestSuitesHoldBalancedPairsAndNoGeometry(t *testing.T) {
	rooms, err := probes.SuiteRooms()
	if err != nil {
		t.Fatal(err)
	}
	inCore := map[string]record.Probe{}
	for _, s := range frozenSuites {
		all, ids, answers := frozen(t, s.name), map[string]bool{}, map[string]map[string]int{}
		if len(all) > s.mostCalls || len(record.Sets(all)) != 7 {
			t.Errorf("%s has %d probes in %d sets", s.name, len(all), len(record.Sets(all)))
		}
		for _, p := range all {
			if s.name == probes.CoreSuite {
				inCore[p.ID] = p
			}
			if ids[p.ID] || !reflect.DeepEqual(p, inCore[p.ID]) || !slices.Contains(rooms, p.RoomID()) || p.Tags[record.AbilityTag] == "" ||
				p.Viewpoint != nil || p.SourcePose != nil || p.Facts != nil || p.Objects != nil {
				t.Fatalf("%s: a second id, not in core-1, no ability, or geometry: %+v", s.name, p)
			}
			ids[p.ID] = true
			if key := p.Set() + ": " + p.Prompt(); p.Role != record.Repeat {
				if answers[key] == nil {
					answers[key] = map[string]int{}
				}
				answers[key][p.Answers[0]]++
			}
		}
		for prompt, counts := range answers {
			var times []int
			for _, n := range counts {
				times = append(times, n)
			}
			if len(times) != 2 || times[0] != times[1] {
				t.Errorf("%s: %s has the answers %v, want two equally often", s.name, prompt, counts)
			}
		}
	}
}

func TestSuiteVerdicts(t *testing.T) {
	for _, s := range frozenSuites {
		asked := frozen(t, s.name)
		for spec, looks := range map[string]bool{"oracle": true, "noisy:0.5": true, "noisy:1": false, "blind": false, "random": false} {
			m, _, err := model.Open(context.Background(), spec, model.OpenOptions{Probes: asked})
			if err != nil {
				t.Fatal(err)
			}
			answers, err := m.Ask(context.Background(), lists.Map(asked, func(p record.Probe) model.Request { return model.RequestFor(&p) }))
			if err != nil {
				t.Fatal(err)
			}
			result := scoreSuite(t, asked, func(i int, _ *record.Probe) string { return answers[i].Answer })
			sight := result.Metrics[score.Sight]
			if (result.Verdict == score.Looks) != looks || s.name == probes.CoreSuite && sight.High-sight.Low > 8 {
				t.Errorf("%s on %s: %s", spec, s.name, result.Finding)
			}
			if want := "suite:" + s.name + "@" + s.sha256[:12] + "|"; !strings.HasPrefix(result.Signature, want) {
				t.Errorf("the signature is %s, want it to start with %s", result.Signature, want)
			}
		}
	}
}

// Each cheat knows both answers to every prompt, and picks one by what a loop can see without the scene.
func TestNoCheatPassesTheCoreSuite(t *testing.T) {
	asked := frozen(t, probes.CoreSuite)
	answers, scans := map[string][]string{}, map[string][]string{}
	for i := range asked {
		asked[i].Tags = nil // breakdowns only take time
		key := asked[i].Prompt()
		answers[key], scans[key] = lists.Distinct(append(answers[key], asked[i].Answers[0])), append(scans[key], asked[i].SceneID)
	}
	met := map[string]int{}
	for name, first := range map[string]func(p *record.Probe) bool{
		"id":       func(p *record.Probe) bool { return p.ID < "55" },
		"role":     func(p *record.Probe) bool { return p.Role != record.Variant },
		"order":    func(p *record.Probe) bool { met[p.Prompt()]++; return met[p.Prompt()]%2 == 1 },
		"scan id":  func(p *record.Probe) bool { return p.SceneID == slices.Min(scans[p.Prompt()]) },
		"a rescan": func(p *record.Probe) bool { return strings.HasSuffix(p.SceneID, "_00") },
	} {
		sight := scoreSuite(t, asked, func(_ int, p *record.Probe) string {
			if first(p) {
				return answers[p.Prompt()][0]
			}
			return answers[p.Prompt()][1]
		}).Metrics[score.Sight]
		t.Logf("%s: %.1f (%.1f to %.1f)", name, sight.Value, sight.Low, sight.High)
		if sight.Low > 0 || sight.High < 0 { // a cheat that loses could be turned around
			t.Errorf("choosing by %s earns a sight of %.1f (%.1f to %.1f)", name, sight.Value, sight.Low, sight.High)
		}
	}
}

func TestRestatementsLeaveSightAsItIs(t *testing.T) {
	all := frozen(t, probes.QuickSuite)
	once := lists.Filter(all, func(p record.Probe) bool {
		return p.Role == record.Original || p.Role == record.Variant && p.Kind != record.Choices && p.Kind != record.Rephrase
	})
	halfRight := func(_ int, p *record.Probe) string { return seeded.Pick(seeded.Rand(0, p.ID), p.Answers[0], "no") }
	with, without := scoreSuite(t, all, halfRight), scoreSuite(t, once, halfRight)
	for name, pair := range map[string][2]score.Metrics{
		"pooled":      {with.Metrics, without.Metrics},
		"choices":     {with.Sets["choices"].Metrics, without.Sets["choices"].Metrics},
		"rephrasings": {with.Sets["rephrasings"].Metrics, without.Sets["rephrasings"].Metrics},
	} {
		if a, b := pair[0][score.Sight], pair[1][score.Sight]; a.N == 0 || a.N != b.N || a.Value != b.Value || a.Low != b.Low || a.High != b.High {
			t.Errorf("%s: sight is %+v, and %+v with each pair asked once", name, a, b)
		}
	}
	if len(once) == len(all) || strings.Contains(without.Signature, "suite:") {
		t.Errorf("%d of %d probes have the signature %s", len(once), len(all), without.Signature)
	}
}

func TestPaperSuite(t *testing.T) {
	questions := []record.Probe{
		{ID: "1", SceneID: "scene0001_00", Question: "What is to the left of the bed?", Answers: []string{"lamp"}},
		{ID: "2", SceneID: "scene0002_00", Question: "What color is the chair?", Answers: []string{"red"}},
	}
	set, err := probes.Suite(probes.PaperSuite, probes.SuiteOptions{Questions: questions})
	if err != nil {
		t.Fatal(err)
	}
	sizes := lists.Map(record.Sets(set.Probes), func(s record.Set) string { return fmt.Sprint(s.Name, " ", len(s.Members)) })
	if want := []string{"random-scene 4", "sr 1", "opposite 2"}; !slices.Equal(sizes, want) {
		t.Errorf("the sets are %v, want %v", sizes, want)
	}
	if got := scoreSuite(t, set.Probes, func(int, *record.Probe) string { return "lamp" }).Signature; !strings.HasPrefix(got, "suite:paper@"+record.Hash(set.Probes)) {
		t.Errorf("the signature is %s", got)
	}
	if _, err := probes.Suite(probes.PaperSuite, probes.SuiteOptions{}); err == nil || !strings.Contains(err.Error(), "ScanQA's questions") {
		t.Errorf("without questions: %v", err)
	}
	for name, want := range map[string]string{probes.CoreSuite: "frozen", "core1": "core-1"} {
		if _, err := probes.Suite(name, probes.SuiteOptions{Questions: questions}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s with questions: %v, want an error that says %q", name, err, want)
		}
	}
}

func TestAReaderOfBoxesLooks(t *testing.T) {
	reader := exec.Command(testenv.Python(t), "../python/examples/box_reader.py", testenv.Data(t, "scannet/objects.jsonl"))
	asked, requests := frozen(t, probes.QuickSuite), &bytes.Buffer{}
	for _, p := range asked {
		shown := map[string]any{"id": p.ID, "scene_id": p.SceneID, "prompt": p.Prompt(), "choices": append([]string{}, p.Choices...)}
		if err := json.NewEncoder(requests).Encode(shown); err != nil {
			t.Fatal(err)
		}
	}
	reader.Stdin = requests
	out, err := reader.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, err := record.ReadAnswers(testenv.File(t, "answers.jsonl", string(out)))
	if err != nil || len(answers) != len(asked) {
		t.Fatalf("%d answers: %v", len(answers), err)
	}
	result := scoreSuite(t, asked, func(i int, _ *record.Probe) string { return answers[i].Answer })
	for ability, metrics := range result.By[record.AbilityTag] {
		if sight := metrics[score.Sight]; result.Verdict != score.Looks || sight.Low < 50 { // a regression floor
			t.Errorf("%s, and in %s it is %+v", result.Finding, ability, sight)
		}
	}
}
