package wording

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/relations"
)

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, e := range table {
		texts := []string{Brief(e.means), Spoken(e.means)}
		for _, write := range each(e.common, e.rarer, e.asked) {
			texts = append(texts, write)
		}
		for _, text := range texts {
			if p, n := Match(strings.Fields(text)); p.Relation != e.means || n != len(strings.Fields(text)) {
				t.Errorf("%q is written for %q, but read as %+v", text, e.means, p)
			}
		}
	}
}

func TestNoWordingIsListedTwice(t *testing.T) {
	seen := map[string]bool{}
	for _, e := range table {
		for read := range each(e.common, e.rarer, e.asked, e.told) {
			if seen[read] {
				t.Errorf("%q is listed twice", read)
			}
			seen[read] = true
		}
		if e.claims != "" && !slices.Contains(relations.Spatial(), e.claims) {
			t.Errorf("no graph can check %q", e.claims)
		}
	}
}

func TestQuestionsAndDescriptionsReadAWording(t *testing.T) {
	for text, want := range map[string][2]relations.Relation{
		"on left side of": {relations.Left, relations.Left},
		"beneath":         {Below, relations.Under},
		"against":         {Touching, relations.Near},
		"fixed to":        {Touching, relations.Attached},
		"besides":         {relations.Near, ""},
		"built into":      {"", relations.Attached},
	} {
		words := strings.Fields(text)
		p, _ := Match(words)
		got := [2]relations.Relation{p.Relation}
		for _, l := range Links(words[0]) {
			if slices.Equal(l.Words, words) {
				got[1] = l.Relation
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPredicate(t *testing.T) {
	for r, want := range map[relations.Relation]string{relations.On: "is on", relations.Left: "is left of", relations.Supports: "supports"} {
		if got := Predicate(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
