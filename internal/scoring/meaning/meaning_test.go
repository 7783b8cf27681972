package meaning

import (
	"slices"
	"strings"
	"testing"

	replies "github.com/sceneprobe/sceneprobe/internal/scoring/reply"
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
		{"Where is the lamp?", "3 o'clock", "three o’clock|3|3:00|at your 3 o clock|2 meters away, at 3 oclock|not 9 o'clock but 3 o'clock",
			"9 o'clock|9|o'clock|clock|3 or 9 o'clock|9 or 3 o'clock|3 chairs|left"},
		{"Is it at 3 o'clock or 9 o'clock?", "9 o'clock", "At 9 o'clock.", "at 3 o'clock|3 o'clock or 9 o'clock"},
		{"What is on the wall?", "clock", "a clock", "9 o'clock"},
		{"Where is the bin?", "below the desk", "under the desk|beneath a desk, next to the wall|desk",
			"left of the desk|on the desk|next to the desk|under or above the desk|at 3 o'clock of the desk"},
		{"Where is the bin?", "left of desk|under window", "on the left side of the desk|below the window", "under the desk|left of the window|on the desk"},
		{"Where is the bin?", "next to the desk", "by the desk|right beside the desk|near the desk on my left", "on the desk|far from the desk|behind the desk"},
		{"The door is on my left. Where is the bin?", "right of the desk", "to the right of the desk", "left of the desk"},
		{"Where is the bin?", "in front of the desk", "right in front of the desk", "behind the desk|in the desk"},
		{"Where is the bin?", "front-left", "left front|front left", "left|front|back-left|front-right"},
		{"Where is the bin?", "below", "under it", "left of|above"},
		{"Where is the bin?", "behind", "at my back|backward", "in front"},
		{"What is by the desk?", "2 chairs", "two black chairs|chairs", "3 chairs|2 or 3 chairs"},
		{"What is ahead?", "a desk at 11 o'clock", "desk, 11 o'clock", "a desk at 1 o'clock"},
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

func TestSamePlace(t *testing.T) {
	r := NewReader(scene.DefaultLexicon(), "Where is the bin?", []string{"under the desk"})
	if !r.Read("under the desk").Same(r.Read("Below a desk.")) || r.Read("under the desk").Same(r.Read("left of the desk")) {
		t.Errorf("read %q, %q and %q", r.Read("under the desk"), r.Read("Below a desk."), r.Read("left of the desk"))
	}
	if right := r.Keywords("under the desk"); r.Keywords("below the desk") != right || r.Keywords("left of the desk") == right {
		t.Errorf("the keywords are %q, %q and %q", right, r.Keywords("below the desk"), r.Keywords("left of the desk"))
	}
}

// FuzzReader checks that a gist is a sorted set, and that replies which mean the same as an answer and add no bearing are right.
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
		named := bearingsOf(replies.Normalize(replies.Short(reply)))
		if r.Keywords(reply); len(named.places())+len(named.numbers) == 0 && gist.Same(r.Read(answer)) && r.Right(reply, []string{reply}) && !r.Right(reply, []string{answer}) {
			t.Errorf("both mean %q, but the reply is wrong", gist)
		}
	})
}
