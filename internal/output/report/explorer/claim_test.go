package explorer

import (
	"testing"
	"unicode/utf16"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestFalseClaimsAreSpansInUTF16(t *testing.T) {
	p := &record.Probe{ID: "d", Kind: record.Describe, SceneID: "den"}
	const text = "A café 🙂. There is a couch and a bathtub."
	c := collect([]Run{{Items: []score.Item{{Probe: p, Answer: text}}}, {Items: []score.Item{{Probe: p, Answer: "There is a couch."}}}}, den())
	if len(c.Failures) != 1 || c.Failures[0].Kinds[0] != falseClaim || len(c.Failures[0].Replies[0].Claims) != 1 {
		t.Fatalf("want one failure with one false claim, got %+v", c.Failures)
	}
	found := c.Failures[0].Replies[0].Claims[0]
	if got := string(utf16.Decode(utf16.Encode([]rune(text))[found.Start:found.End])); got != "bathtub" || found.Why == "" {
		t.Errorf("marked %q because %q", got, found.Why)
	}
}
