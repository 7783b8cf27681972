package scene

import (
	"strings"
	"testing"
)

func FuzzLexiconFile(f *testing.F) {
	f.Add("version 1\nbed\n  gurney, stretcher; like: cart # wheels\ncart; small\nsyringe; is: cart; vague\n")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := new(Lexicon).extend("classes.txt", text)
		if err == nil {
			l.Find(text)
		} else if !strings.HasPrefix(err.Error(), "classes.txt") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
