package question

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

func TestParseBare(t *testing.T) {
	for question, want := range map[string]string{
		"Is there an oven in this 3D scene? Answer yes or no.": "existence oven",
		"Have you spotted any floor lamps here?":               "existence floor lamps",
		"Does the room contain any sinks?":                     "existence sinks",
		"Is a piano present in the room?":                      "existence piano",
		"Is a piano in the room?":                              "existence piano",
		"Can a bed be found in the scan?":                      "existence bed",
		"Tell me if there is a TV.":                            "existence tv",
		"How many stools are there in the room?":               "count stools",
		"How many stools are in the room?":                     "count stools",
		"What's the colour of the rug?":                        "color rug",
		"Is there a lamp on the desk?":                         " ",
		"Is there no bed?":                                     " ",
		"Are there two beds in the room?":                      " ",
		"Is the door visible?":                                 " ",
		"How many stools are by the counter?":                  " ",
	} {
		if topic, noun := ParseBare(question); string(topic)+" "+noun != want {
			t.Errorf("%q: got %q %q, want %q", question, topic, noun, want)
		}
	}
}

// FuzzParseBare checks that a noun is a run of the question's words, and that an instruction after the question changes nothing.
func FuzzParseBare(f *testing.F) {
	for _, seed := range []string{"Is there an oven in this 3D scene", "How many bar stools are there?", "What's the colour of the rug", "Tell me if there is no TV."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, question string) {
		topic, noun := ParseBare(question)
		if (topic == "") != (noun == "") || noun != "" && !strings.Contains(" "+strings.Join(english.Words(question), " ")+" ", " "+noun+" ") {
			t.Errorf("got %q, %q", topic, noun)
		}
		if again, same := ParseBare(question + "? Answer briefly."); again != topic || same != noun {
			t.Errorf("got %q, %q, and with an instruction %q, %q", topic, noun, again, same)
		}
	})
}
