package meaning

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestRight(t *testing.T) {
	for _, c := range []struct{ question, answers, right, wrong string }{
		{"What is on the desk?", "couch|office chair|lamp",
			"A sofa.|couches|chair|a black lamp|There is a lamp on the desk.|On the desk is a lamp next to a mug.|lamp and sofa|No mug, just a lamp",
			"desk|mug|lamp, mug|a lamp or a mug|There is no lamp.|unanswerable|"},
		{"Which is taller, the lamp or the desk?", "lamp", "the lamp|The lamp is taller than the desk.", "The desk is taller than the lamp.|lamp or desk"},
		{"What color is the chair by the white wall?", "gray", "Grey.|dark gray|The chair by the white wall is gray.|Not black, gray", "white|gray or black"},
		{"What color is the bin?", "orange", "It is orange.", "red"},
		{"What color is the rug?", "red", "maroon|It is burgundy.", "orange|reddish brown"},
		{"What size is the rug?", "large", "huge|the bigger one", "tiny"},
		{"Where is the bin?", "next to", "beside it|adjacent to the desk", "on it|inside"},
		{"How many stools are there?", "3", "three|There are 3 stools.", "2|3 or 4|many"},
		{"Is the lamp to the left or to the right?", "left", "Left.|It is on the left side.", "right|left or right"},
		{"What shape is the rug?", "round", "circular|a circle", "oval"},
		{"Is the lamp on the desk?", "no", "No, it is on the floor.", "Yes.|I do not know"},
		{"What is it for?", "sitting on the sofa", "Sitting on a couch.", "sleeping"},
	} {
		answers := strings.Split(c.answers, "|")
		r := NewReader(scene.DefaultLexicon(), c.question, answers)
		for want, replies := range map[bool]string{true: c.right, false: c.wrong} {
			for reply := range strings.SplitSeq(replies, "|") {
				if r.Right(reply, answers) != want {
					t.Errorf("%s %q: read as %q, and right should be %v", c.question, reply, r.Read(reply), want)
				}
			}
		}
	}
}

func TestSame(t *testing.T) {
	r := NewReader(scene.DefaultLexicon(), "What is left of the bed?", []string{"desk", "lamp"})
	for pair, want := range map[[2]string]bool{
		{"couch", "The sofa."}: true,
		{"A lamp is to the left of the bed.", "A desk is to the left of the bed."}: false,
		{"On the left", "On the right"}:                                            false,
		{"Two things", "2 things"}:                                                 true,
	} {
		if r.Read(pair[0]).Same(r.Read(pair[1])) != want {
			t.Errorf("%q: same should be %v", pair, want)
		}
	}
}

// FuzzReader checks that a gist is a sorted set, and that replies which mean the same as an answer are right.
func FuzzReader(f *testing.F) {
	f.Add("What is on the desk?", "lamp", "No mug, just a glass table and 2 lamps on the desk.")
	f.Add("What color is the chair by the white wall?", "gray", "Not black: it's grey.")
	f.Add("Is the lamp on your left or right?", "left", "ASSISTANT: On the left.")
	f.Fuzz(func(t *testing.T, question, answer, reply string) {
		r := NewReader(scene.DefaultLexicon(), question, []string{answer})
		gist := r.Read(reply)
		if len(gist) == 0 || !slices.IsSorted(gist) || len(slices.Compact(slices.Clone(gist))) != len(gist) {
			t.Errorf("the gist is %q", gist)
		}
		if r.Keywords(reply); gist.Same(r.Read(answer)) && r.Right(reply, []string{reply}) && !r.Right(reply, []string{answer}) {
			t.Errorf("both mean %q, but the reply is wrong", gist)
		}
	})
}
