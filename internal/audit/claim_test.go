package audit

import "testing"

func TestParse(t *testing.T) {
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
		if topic, noun := parse(question); string(topic)+" "+noun != want {
			t.Errorf("%q: got %q %q, want %q", question, topic, noun, want)
		}
	}
}
