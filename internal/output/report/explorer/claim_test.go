package explorer

import (
	"testing"
	"unicode/utf16"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestFalseClaimsAreSpansInUTF16(t *testing.T) {
	const text = "A café 🙂. There is a couch and a bathtub."
	probes := []record.Probe{{ID: "a", Kind: record.Describe, SceneID: "den"}, {ID: "b", Kind: record.Describe, SceneID: "den"}}
	result, err := score.Score(probes, []record.Answer{{ID: "a", Answer: text}, {ID: "b", Answer: "There is a couch."}}, score.Options{Scenes: den().Scenes})
	if err != nil {
		t.Fatal(err)
	}
	c := collect([]Run{{Items: result.Items()}}, den())
	if len(c.Failures) != 1 || c.Failures[0].Kinds[0] != "false claim" || len(c.Failures[0].Replies[0].Claims) != 1 {
		t.Fatalf("want one failure with one false claim, got %+v", c.Failures)
	}
	found := c.Failures[0].Replies[0].Claims[0]
	if got := string(utf16.Decode(utf16.Encode([]rune(text))[found.Start:found.End])); got != "bathtub" || found.Why == "" {
		t.Errorf("marked %q because %q", got, found.Why)
	}
}
