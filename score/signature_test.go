package score

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// inputs are all that a score is made from.
type inputs struct {
	probes  []record.Probe
	answers []record.Answer
	Options
}

// signatureAfter scores two pairs and a description, once they are changed, and checks that Compare signs alike.
func signatureAfter(t *testing.T, change func(*inputs)) string {
	t.Helper()
	var in inputs
	in.probes, in.answers = pairsOf([2]string{"left", "right"}, [2]string{"left", "left"})
	in.probes = append(in.probes, record.Probe{ID: "d", Group: "d", Kind: record.Describe, Role: record.Original, SceneID: "loft", Question: "Describe it."})
	in.answers = append(in.answers, record.Answer{ID: "d", Answer: "A bed."})
	in.probes[0].Seed, in.probes[4].Seed = new(uint64(1)), new(uint64(2))
	in.Scenes = &scene.Dataset{Scenes: []scene.Scene{{ID: "loft", Objects: []scene.Object{{Label: "bed"}}}}}
	change(&in)
	signature := mustScore(t, in.probes, in.answers, in.Options).Signature
	model := Contender{Runs: [][]record.Answer{in.answers}}
	if c, err := Compare(in.probes, []Contender{model, model}, in.Options); err != nil || c.Signature != signature {
		t.Errorf("the comparison is %+v, %v; want the signature %s", c, err, signature)
	}
	return signature
}

func withLexicon(t *testing.T, text string) func(*inputs) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lexicon.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	l, err := scene.DefaultLexicon().Extend(path)
	if err != nil {
		t.Fatal(err)
	}
	return func(in *inputs) { in.Lexicon = l }
}

func TestWhatChangesANumberChangesTheSignature(t *testing.T) {
	without := func(i int) func(*inputs) {
		return func(in *inputs) { in.Partial, in.answers = true, slices.Delete(in.answers, i, i+1) }
	}
	seen := map[string]string{}
	for name, change := range map[string]func(*inputs){
		"nothing":           func(*inputs) {},
		"a reference":       func(in *inputs) { in.probes[0].Answers = []string{"right"} },
		"a room":            func(in *inputs) { in.probes[0].Room = "hall" },
		"a tag":             func(in *inputs) { in.probes[0].Tags["type"] = "color" },
		"a role":            func(in *inputs) { in.probes[1].Role = record.Repeat },
		"a kind":            func(in *inputs) { in.probes[0].Kind = record.Opposite },
		"the groups":        func(in *inputs) { in.probes[1].Group, in.probes[3].Group = "1", "0" },
		"one form":          func(in *inputs) { in.probes[1].Form = record.YesNoForm },
		"another form":      func(in *inputs) { in.probes[3].Form = record.YesNoForm },
		"a label":           func(in *inputs) { in.Scenes.Scenes[0].Objects[0].Label = "sink" },
		"a box":             func(in *inputs) { in.Scenes.Scenes[0].Objects[0].Max[2] = 1 },
		"completeness":      func(in *inputs) { in.Scenes.Scenes[0].Incomplete = true },
		"the threshold":     func(in *inputs) { in.Threshold = 0.5 },
		"the protocol":      func(in *inputs) { in.Protocol = "video-3d-llm" },
		"SQA3D's script":    func(in *inputs) { in.Protocol, in.Benchmark = "video-3d-llm", "sqa3d" },
		"metrics' protocol": func(in *inputs) { in.MetricsProtocol = "theirs" },
		"both protocols":    func(in *inputs) { in.MetricsProtocol, in.Protocol = "theirs", "leo" },
		"one gap":           without(1),
		"another gap":       without(3),
		"a class":           withLexicon(t, "gurney"),
		"a synonym":         withLexicon(t, "gurney, trundle"),
		"a parent":          withLexicon(t, "gurney; is: bed"),
		"a likeness":        withLexicon(t, "gurney; like: bed"),
		"small":             withLexicon(t, "gurney; small"),
		"structural":        withLexicon(t, "gurney; structural"),
		"vague":             withLexicon(t, "gurney; vague"),
		"shell":             withLexicon(t, "gurney; shell"),
		"fixed":             withLexicon(t, "gurney; fixed"),
	} {
		signature := signatureAfter(t, change)
		if other, ok := seen[signature]; ok {
			t.Errorf("changing %s and changing %s both give %s", name, other, signature)
		}
		seen[signature] = name
	}
}

func TestTheSameContentKeepsTheSignature(t *testing.T) {
	want := signatureAfter(t, func(*inputs) {})
	for name, change := range map[string]func(*inputs){
		"the order of probes":  func(in *inputs) { slices.Reverse(in.probes) },
		"the replies":          func(in *inputs) { in.answers[0].Answer, in.answers[4].Answer = "", "A sink." },
		"an unused scene":      func(in *inputs) { in.Scenes.Scenes = append(in.Scenes.Scenes, scene.Scene{ID: "shed"}) },
		"stated defaults":      func(in *inputs) { in.Protocol, in.Threshold, in.Partial = "Default", DefaultThreshold, true },
		"an idle benchmark":    func(in *inputs) { in.Benchmark = "sqa3d" },
		"a lexicon of no news": withLexicon(t, "# known\ncouch, sofa\n"),
	} {
		if got := signatureAfter(t, change); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if signatureAfter(t, withLexicon(t, "gurney\nsyringe")) != signatureAfter(t, withLexicon(t, "syringe\ngurney")) {
		t.Error("the order of a lexicon's lines changed the signature")
	}
}

func TestALexiconIsSignedWhicheverMetricUsesIt(t *testing.T) {
	in := inputs{}
	in.probes, in.answers = pairsOf([2]string{"left", "right"})
	plain := mustScore(t, in.probes, in.answers, in.Options).Signature
	if withLexicon(t, "gurney, trundle")(&in); mustScore(t, in.probes, in.answers, in.Options).Signature == plain {
		t.Errorf("the signature is still %s", plain)
	}
}
