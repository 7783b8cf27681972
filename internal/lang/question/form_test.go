package question

import "testing"

func TestIsYesOrNo(t *testing.T) {
	for text, want := range map[string]bool{
		"Is there a crib?":                                         true,
		"is there a crib":                                          true,
		"Is there a crib? Answer yes or no.":                       true,
		"Is the crib 1.5 m long or not?":                           true,
		"Look at the crib. And is it red?":                         true,
		"I face the easel, which is red. Should I turn?":           true,
		"Apart from the rug, is it left of the crib, as I see it?": true,
		"Can I see the crib from where I stand?":                   true,
		"Can you tell me whether the crib is red?":                 true,
		"Can you tell me where I left the globe?":                  false,
		"Do you know where I left the globe?":                      false,
		"Can you tell what color the crib is?":                     false,
		"Can I see the crib where I am standing?":                  true,
		"Do you know if the crib is red?":                          true,
		"Do you know where I am?":                                  false,
		"Is the crib made or not made?":                            false,
		"Is the crib red or blue?":                                 false,
		"What is on the crib? Do not guess.":                       false,
		"Have a look at the crib.":                                 false,
		"":                                                         false,
	} {
		if got := IsYesOrNo(text); got != want {
			t.Errorf("IsYesOrNo(%q) = %v", text, got)
		}
	}
}

func TestSought(t *testing.T) {
	for text, want := range map[string]string{
		"Where's the crib?":             "place",
		"Give the crib's position.":     "place",
		"Count the cribs, and say why.": "count cause",
		"What is on the counter?":       "",
	} {
		if got := Sought(text); got != want {
			t.Errorf("Sought(%q) = %q, want %q", text, got, want)
		}
	}
}
