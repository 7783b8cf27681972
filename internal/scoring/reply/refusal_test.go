package reply

import (
	"strings"
	"testing"
)

func TestRefuses(t *testing.T) {
	for _, c := range []struct {
		asking           Asking
		refusals, others string
	}{
		{Something,
			"Unanswerable.|there is no white chair here|There isn't a white chair in this room.|I don't see any kettle.|I can't tell.|N/A|" +
				"Sorry. There's no such lamp.|The stool does not exist.|No kettle in this room|The vase has been removed, so it has no color.|" +
				"There is no mug on the desk.|That question cannot be answered from the scan.|The chair is not in the image.",
			"Red.|It is red. There is no other color.|There is no doubt that it is red|A piano stool|no|The chair is not red but blue|"},
		{YesOrNo,
			"No, there is no brown bag in the picture.|No. There is no brown bag.|I cannot find a bag near anything in this scene|unanswerable",
			"No.|No, it is not.|No, the lamp is not on the desk.|There is no lamp on the desk.|Yes, though there is no shade on it."},
		{Existence, "Unanswerable|I cannot determine that.", "No, there is no sign.|I don't see a sign in the image.|Yes."},
	} {
		for want, replies := range map[bool]string{true: c.refusals, false: c.others} {
			for reply := range strings.SplitSeq(replies, "|") {
				if Refuses(reply, c.asking) != want {
					t.Errorf("asking %d, %q: want %v", c.asking, reply, want)
				}
			}
		}
	}
}
