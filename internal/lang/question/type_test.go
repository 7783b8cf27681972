package question

import "testing"

func TestTypeOf(t *testing.T) {
	for question, want := range map[string]string{
		"What color is the easel left of the crib?":     "color",
		"The largest vase is what colour?":              "color",
		"What's the shape of the rug under the crib?":   "shape",
		"How tall is the easel?":                        "size",
		"How many vases are on the piano?":              "quantity",
		"Which vase is taller?":                         "comparison",
		"What is the taller vase next to?":              "distance",
		"What is the same color as the crib?":           "comparison",
		"What is the easel used for?":                   "usage",
		"Where is the globe?":                           "direction",
		"What is on the left of the crib?":              "direction",
		"What is on my left?":                           "direction",
		"What is to my right?":                          "direction",
		"What's on your right-hand side?":               "direction",
		"Which object is to my immediate left?":         "direction",
		"What is to the right?":                         "direction",
		"What is at my 6 o'clock?":                      "direction",
		"What is directly ahead of me?":                 "direction",
		"What is behind me?":                            "direction",
		"What is on the wall to my left?":               "direction",
		"What is on the piano to my left?":              "contact",
		"What is on the left piano?":                    "contact",
		"What is the crib on my right next to?":         "distance",
		"What color is the crib on my left?":            "color",
		"What is on the left?":                          "direction",
		"What is on the wall above the crib?":           "direction",
		"What is the vase on the piano in front of?":    "direction",
		"What is right next to the crib?":               "distance",
		"What is on the piano to the left of the crib?": "contact",
		"What is inside the crate?":                     "containment",
		"What kind of appliance is beside the crib?":    "distance",
		"What kind of rug is beside the crib?":          "other",
		"What is the crib by the door made of?":         "other",
		"":                                              "other",
	} {
		if got := TypeOf(question); got != want {
			t.Errorf("TypeOf(%q) = %s, want %s", question, got, want)
		}
	}
}
