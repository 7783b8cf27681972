package reply

import (
	"strings"
	"testing"
)

const unitCube = "[0.5, 0.5, 0.5, 1, 1, 1]"

var boxReplies = []struct {
	text string
	byID bool
	want string // the answer, or the rule by which there is none
}{
	{"<OBJ008>.", true, "<OBJ008>"},
	{"Yes. <OBJ003>, <OBJ003>, and <OBJ012>.", true, "<OBJ003>, <OBJ012>"},
	{"It is obj_7, one of 3 chairs.", true, "<OBJ007>"},
	{"Objects 4, 5 and 6", true, "<OBJ004>, <OBJ005>, <OBJ006>"},
	{`{"object_ids": [4, 5]}`, true, "<OBJ004>, <OBJ005>"},
	{"<OBJ001> is red, so it is the other.\nAnswer: <OBJ002>", true, "<OBJ002>"},
	{"12.", true, "<OBJ012>"},
	{"[1, 2, 3, 4, 5, 6]", true, "<OBJ001>, <OBJ002>, <OBJ003>, <OBJ004>, <OBJ005>, <OBJ006>"},
	{"[1, 2, 3, 4, 5, 6]", false, "[1, 2, 3, 4, 5, 6]"},
	{"The chair is at (0.5, 0.5, .5, 1, 1.0, 1e0).", true, unitCube},
	{"0.5 0.5 0.5 1 1 1", false, unitCube},
	{"[[-1, 0, 0, 1, 1, 1], " + unitCube + "]", false, "[-1, 0, 0, 1, 1, 1], " + unitCube},
	{`{"min": [0, 0, 0], "max": [1, 1, 1]}`, false, unitCube},
	{`{"extent": [1, 1, 1], "centroid": [0.5, 0.5, 0.5], "score": 0.9}`, false, unitCube},
	{"[[0,0,0],[0,0,1],[0,1,0],[0,1,1],[1,0,0],[1,0,1],[1,1,0],[1,1,1]]", false, unitCube},
	{"<OBJ002> at " + unitCube, true, "<OBJ002>"},
	{"<OBJ002> at " + unitCube, false, unitCube},
	{"No.", true, Nowhere},
	{"[]", true, Nowhere},
	{"There is no such chair in the room.", true, Nowhere},
	{"I cannot tell.", true, ruleAbstained},
	{"No idea.", true, ruleAbstained},
	{"Yes.", true, ruleUnparsed},
	{"an object 2.5 m away", true, ruleUnparsed},
	{"[[0, 0, 0], [1, 1, 1]]", false, ruleUnparsed}, // corners, or a centre and a size
	{"[0, 0, 0, -1.5, 1, 1]", false, ruleUnparsed},
	{"[0, 0, 0, 1e999, 1, 1]", false, ruleUnparsed},
	{"[0.5, 0.5, 0.5, 1, 1, 1, 0.0]", false, unitCube},
	{"0.5 0.5 0.5 1 1 1 0 -0.0 0", true, unitCube},
	{"[1, 2, 3, 4, 5, 6, 0]", true, "<OBJ001>, <OBJ002>, <OBJ003>, <OBJ004>, <OBJ005>, <OBJ006>, <OBJ000>"},
	{"[0.5, 0, 0, 1, 1, 1, 0, 0, 0.3]", false, ruleUnparsed},
	{"[0, 0, 0, 1, 1, 1, 0.3]", false, ruleUnparsed},
	{strings.Repeat(unitCube, MaxBoxes+1), false, ruleOutOfRange},
}

func TestBoxes(t *testing.T) {
	for _, c := range boxReplies {
		found, got := Boxes(c.text, c.byID)
		if got == "" {
			got = found.String()
		}
		if got != c.want {
			t.Errorf("%.80q (by id: %v) is read as %.80q, want %q", c.text, c.byID, got, c.want)
		}
	}
}

func FuzzBoxes(f *testing.F) {
	for _, c := range boxReplies[:len(boxReplies)-1] {
		f.Add(c.text, c.byID)
	}
	f.Fuzz(func(t *testing.T, text string, byID bool) {
		found, rule := Boxes(text, byID)
		if found.Len() > MaxBoxes || rule != "" && found.Len() > 0 || len(found.IDs) > 0 && len(found.Boxes) > 0 {
			t.Fatalf("%q gives %v by the rule %q", text, found, rule)
		}
		again, _ := Boxes(found.String(), false)
		if len(again.IDs) > len(found.IDs) || len(again.Boxes) != len(found.Boxes) {
			t.Fatalf("%q gives %v, which is read back as %v", text, found, again)
		}
		if id := ObjectID(text); id != "" && id != ObjectID("Object "+text) && text[0] != '-' {
			t.Fatalf("a word before %q changes its object from %s", text, id)
		}
		for _, b := range found.Boxes {
			if size := b.Size(); !(min(size[0], size[1], size[2]) >= 0) {
				t.Fatalf("%q gives the size %v", text, size)
			}
		}
	})
}
