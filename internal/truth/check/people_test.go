package check

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/relations"
)

// Planted truths hold by a margin. What people say does not, so it is the harder test of false alarms.
func TestColorsThatPeopleGaveAreSeldomContradicted(t *testing.T) {
	d := realdata.ScanNet(t, "")
	data, err := os.ReadFile(testenv.Data(t, "truth/colors_val.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	answers, denied := 0, 0
	for line := range strings.Lines(string(data)) {
		var a struct {
			SceneID string `json:"scene_id"`
			Object  int
			Colors  []string
		}
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			t.Fatal(err)
		}
		g := relations.New(d.Scene(a.SceneID), relations.Options{})
		var reading claims.Reading
		for _, color := range a.Colors {
			class := g.Lexicon().Class(g.Scene().Object(a.Object).Label)
			reading.Claims = append(reading.Claims, claims.Claim{Kind: claims.Color, Subject: class, Value: color})
		}
		answers++
		if !slices.ContainsFunc(judge(g, "", reading).Claims, func(f Finding) bool { return f.Verdict != Contradicted }) {
			denied++
		}
	}
	t.Logf("%d of %d answers are contradicted", denied, answers)
	if answers == 0 || 100*denied > 8*answers {
		t.Error("over 8%, the regression floor that the scene graph's own colours have too")
	}
}
