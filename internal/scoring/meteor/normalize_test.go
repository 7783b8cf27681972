package meteor

import (
	"strings"
	"testing"
)

func TestNormalize(t *testing.T) {
	prefixes := map[string]prefixKind{"Mr": always, "No": beforeNumber}
	for in, want := range map[string]string{
		"a-b-c-d a--b a–b -lrb-":       "a b-c d a b a - b -lrb-",
		"u.s.-based 3. a end.":         "us based 3. a end .",
		"Mr. X mr. X No. 5 No. X":      "mr. x mr . x no. 5 no . x",
		"a... 1,2 a,1 a,b,c,d":         "a ... 1,2 a , 1 a , b,c , d",
		"it’s dogs' 1's “a” ``a`` n't": `it 's dogs ' 1 's " a " " a " n 't`,
		"1\u00a01/2 $5 中文 İa":          "1 1 / 2 $ 5 中 文 i\u0307a",
	} {
		if got := strings.Join(normalize(in, prefixes), " "); got != want {
			t.Errorf("normalize(%q) = %q, want %q", in, got, want)
		}
	}
}
