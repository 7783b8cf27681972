package relations_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/relations"
)

// No rule was tuned to 3DSSG. With -v, this prints the table of docs/evidence.md, and each miss.
func TestAgreesWith3DSSG(t *testing.T) {
	d, err := dataset.Load([]string{testenv.Data(t, "datasets/3rscan")}, dataset.Options{Warn: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(testenv.Data(t, "datasets/3rscan/3dssg_relationships.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Scans []struct {
			Scan          string
			Relationships [][4]any
		}
	}
	if err := json.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	ours := map[string]relations.Relation{
		"standing on": relations.On, "lying on": relations.On, "hanging on": relations.Attached, "attached to": relations.Attached,
	}
	type tally struct{ facts, hold, reversed, ofShell, shellHold int }
	tallies, seen, confirmed := map[string]tally{}, map[[2]any]bool{}, 0
	for _, part := range file.Scans {
		s := d.Scene(part.Scan)
		g := relations.New(s, relations.Options{})
		for _, fact := range part.Relationships {
			name, subject, anchor := fact[3].(string), int(fact[0].(float64)), int(fact[1].(float64))
			if ours[name] == "" || seen[[2]any{part.Scan, fact}] {
				continue
			}
			seen[[2]any{part.Scan, fact}] = true
			n, verdict, shell := tallies[name], g.Test(subject, ours[name], anchor), g.Lexicon().Shell(s.Object(subject).Label)
			if n.facts++; shell {
				n.ofShell++
			}
			if g.Test(anchor, ours[name], subject).Holds() {
				n.reversed++
			}
			if !verdict.Holds() {
				t.Logf("%.8s: %s %d %s %s %d: %v", s.ID, s.Object(subject).Label, subject, name, s.Object(anchor).Label, anchor, verdict)
			} else if n.hold, confirmed = n.hold+1, confirmed+1; shell {
				n.shellHold++
			}
			tallies[name] = n
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		t.Logf("%s: %+v", name, tallies[name])
	}
	if floor := 26; confirmed < floor { // a regression floor
		t.Errorf("%d of %d facts hold, want at least %d", confirmed, len(seen), floor)
	}
}
