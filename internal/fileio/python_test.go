package fileio

import (
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

func FuzzPythonList(f *testing.F) {
	for _, seed := range []string{`['a' "b's", None, (2., nan)]`, `{'text': array([np.str_('\xe9\n')], dtype=object)}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if out := fromPython(text); len(out) > 8*len(text) {
			t.Errorf("grew to %q", out)
		}
		// Go quotes ASCII as Python does.
		if list := fromPython("[" + strconv.QuoteToASCII(text) + "]"); utf8.ValidString(text) && (!gjson.Valid(list) || gjson.Get(list, "0").Str != text) {
			t.Errorf("as an item of a list, it became %s", list)
		}
	})
}
