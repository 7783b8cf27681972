package question

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		text, asked string
		gap         Gap
		relation    relations.Relation
		noun, head  string
	}{
		{"What kind of appliance is on the left of the two teal bar stools?", "appliance", Subject, relations.Left, "bar stools", "stool"},
		{"What's right next to the easel?", "", Subject, relations.Near, "easel", "easel"},
		{"What hangs on the wall above the crib by the door?", "", Subject, relations.Above, "crib", "crib"},
		{"What is at the foot of the futon?", "", Subject, wording.At, "futon", "futon"},
		{"Which shelf does the globe stand on?", "shelf", Object, relations.On, "globe", "globe"},
	} {
		q, err := Parse(c.text)
		if err != nil || q.AskedNoun() != c.asked || q.Gap != c.gap || q.Relation != c.relation ||
			q.Anchor.Noun != c.noun || q.Anchor.Head() != c.head {
			t.Errorf("Parse(%q) = %+v, %v", c.text, q, err)
		}
	}
}

// Any jumble of words is refused, or written in a form that reads back unchanged.
func TestParseJumbles(t *testing.T) {
	words := strings.Fields(`what where is are does can be the a of on to left right side top under in front and with that
		desk lamps wall corner row red two sit hanging closest between just kind`)
	rng := rand.New(rand.NewPCG(1, 2))
	parsed := 0
	for range 30000 {
		text := []string{"", "what ", "what is ", "what is on ", "where is ", "on what side of "}[rng.IntN(6)]
		for range rng.IntN(6) {
			text += words[rng.IntN(len(words))] + " "
		}
		_, _, _ = ParseSide(text)
		_, _ = ParseWhere(text)
		q, err := Parse(text)
		if err != nil {
			continue
		}
		parsed++
		if again, err := Parse(q.String()); err != nil || again.String() != q.String() {
			t.Errorf("%q is written %q, which reads back as %+v, %v", text, q, again, err)
		}
	}
	if parsed < 100 {
		t.Errorf("only %d jumbles parsed", parsed)
	}
}
