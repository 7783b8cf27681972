package awkward

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTextsDependOnSeedAlone(t *testing.T) {
	if !slices.Equal(Texts(1, 50), Texts(1, 100)[:50]) {
		t.Error("one seed gave different texts")
	}
	if slices.Equal(Texts(1, 50), Texts(2, 50)) {
		t.Error("two seeds gave the same texts")
	}
}

func TestTextsAreSingleLines(t *testing.T) {
	for _, s := range Texts(1, 2000) {
		if strings.TrimSpace(s) == "" || strings.ContainsAny(s, "\r\n") || !utf8.ValidString(s) {
			t.Errorf("%q is not one line of text", s)
		}
	}
}
