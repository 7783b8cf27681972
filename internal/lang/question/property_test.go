package question

import (
	"errors"
	"strings"
	"testing"
)

func TestParseProperty(t *testing.T) {
	for _, c := range []struct {
		text     string
		property Property
		noun     string
		err      error
	}{
		{"What colour is the kettle by the toaster?", Color, "the kettle by the toaster", nil},
		{"What's the shape of the rug?", Shape, "the rug", nil},
		{"What shape does the globe have?", Shape, "the globe", nil},
		{"The helmet is what color?", Color, "the helmet", nil},
		{"What color kettle sits on the stove?", Color, "the kettle sitting on the stove", nil},
		{"What color bench is the helmet on?", Color, "the bench under the helmet", nil},
		{"How many green stools are there?", Count, "the green stools", nil},
		{"How many stools surround the piano?", Count, "the stools around the piano", nil},
		{"How many wheels does the cart have?", "", "", ErrWording},
		{"What color leather bench is by the piano?", "", "", ErrWording},
		{"Where is the cream colored stool?", "", "", ErrForm},
		{"What color?", "", "", ErrForm},
		{"How many", "", "", ErrWording},
		{"", "", "", ErrForm},
	} {
		property, n, err := ParseProperty(c.text)
		if !errors.Is(err, c.err) {
			t.Errorf("%q: error %v, want %v", c.text, err, c.err)
		} else if err == nil && (property != c.property || strings.Join(n.Words(), " ") != c.noun) {
			t.Errorf("%q: %s of %q, want %s of %q", c.text, property, n.Words(), c.property, c.noun)
		}
	}
}
