package claims

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

// labelled is a line of testdata/heldout.jsonl or testdata/labels.jsonl.
type labelled struct {
	Index    int
	Scene    string `json:"scene_id"`
	Mentions []string
	Claims   [][]any
}

// agreement counts distinct statements, description by description.
type agreement struct{ both, read, labelled int }

func (a *agreement) add(read, labelled map[string]bool) (extra, missed []string) {
	a.read += len(read)
	a.labelled += len(labelled)
	for key := range read {
		if labelled[key] {
			a.both++
		} else {
			extra = append(extra, key)
		}
	}
	for key := range labelled {
		if !read[key] {
			missed = append(missed, key)
		}
	}
	return extra, missed
}

// require holds the reading to regression floors, which were set under what it measured.
func (a *agreement) require(t *testing.T, what string, precision, recall float64) {
	t.Helper()
	p, r := float64(a.both)/float64(a.read), float64(a.both)/float64(a.labelled)
	t.Logf("%s: precision %.1f%% (%d/%d), recall %.1f%% (%d/%d)", what, 100*p, a.both, a.read, 100*r, a.both, a.labelled)
	if !(p >= precision && r >= recall) {
		t.Errorf("%s: the regression floors are a precision of %v and a recall of %v", what, precision, recall)
	}
}

// claimKey writes a claim so that two ways to say one thing are equal.
func claimKey(kind Kind, subject, value string, anchors []string) string {
	switch {
	case value == "contains":
		subject, value, anchors = anchors[0], "inside", []string{subject}
	case value == "near" && anchors[0] < subject:
		subject, anchors = anchors[0], []string{subject}
	case value == "on" && (strings.HasSuffix(anchors[0], "wall") || anchors[0] == "ceiling"):
		value = "attached"
	}
	return fmt.Sprint(kind, " ", subject, " ", value, " ", slices.Compact(slices.Sorted(slices.Values(anchors))))
}

func (l labelled) keys(lexicon *scene.Lexicon) (mentions, claims map[string]bool) {
	mentions, claims = map[string]bool{}, map[string]bool{}
	for _, name := range l.Mentions {
		mentions[lexicon.Class(name)] = true
	}
	for _, c := range l.Claims {
		var anchors []string
		for _, a := range c[3:] {
			anchors = append(anchors, lexicon.Class(a.(string)))
		}
		claims[claimKey(Kind(c[0].(string)), lexicon.Class(c[1].(string)), fmt.Sprint(c[2]), anchors)] = true
	}
	return mentions, claims
}

func readingKeys(r Reading) (mentions, claims map[string]bool) {
	mentions, claims = map[string]bool{}, map[string]bool{}
	for _, m := range r.Mentions {
		if !m.Negated {
			mentions[m.Class] = true
		}
	}
	for _, c := range r.Claims {
		if !c.Negated {
			claims[claimKey(c.Kind, c.Subject, c.Value, c.Anchors)] = true
		}
	}
	return mentions, claims
}

func TestReadAgreesWithLabels(t *testing.T) {
	var descriptions []struct{ Answers []string }
	data, err := os.ReadFile(testenv.Data(t, "descriptions/3d_llm_scene_description_val.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &descriptions); err != nil {
		t.Fatal(err)
	}
	heldOut := readLabels(t, "testdata/heldout.jsonl")
	seen, unseen := splitByScan(heldOut)
	for _, set := range []struct {
		name           string
		labels         []labelled
		claimPrecision float64
	}{
		{"development", readLabels(t, "testdata/labels.jsonl"), 0.90},
		{"held-out-seen", seen, 0.90},
		{"held-out-unseen", unseen, 0.90},
		{"held-out-whole", heldOut, 0.90},
	} {
		t.Run(set.name, func(t *testing.T) {
			mentions, claims := compareWithLabels(t, set.labels, descriptions)
			mentions.require(t, "mentions", 0.95, 0.95)
			claims.require(t, "claims", set.claimPrecision, 0.70)
		})
	}
}

func readLabels(t *testing.T, path string) (labels []labelled) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var l labelled
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		labels = append(labels, l)
	}
	return labels
}

// splitByScan deals the scans alternately into two halves, in the order of their ids.
func splitByScan(labels []labelled) (first, second []labelled) {
	var ids []string
	for _, l := range labels {
		ids = append(ids, l.Scene)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	for _, l := range labels {
		if slices.Index(ids, l.Scene)%2 == 0 {
			first = append(first, l)
		} else {
			second = append(second, l)
		}
	}
	return first, second
}

func compareWithLabels(t *testing.T, labels []labelled, descriptions []struct{ Answers []string }) (mentions, claims agreement) {
	t.Helper()
	lexicon := scene.DefaultLexicon()
	for _, l := range labels {
		wantMentions, wantClaims := l.keys(lexicon)
		gotMentions, gotClaims := readingKeys(Read(lexicon, descriptions[l.Index].Answers[0]))
		extra, missed := mentions.add(gotMentions, wantMentions)
		extraClaims, missedClaims := claims.add(gotClaims, wantClaims)
		t.Logf("description %d: extra %q, missed %q", l.Index, append(extra, extraClaims...), append(missed, missedClaims...))
	}
	return mentions, claims
}
