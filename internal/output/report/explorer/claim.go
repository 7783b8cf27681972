package explorer

import (
	"unicode/utf16"

	"github.com/sceneprobe/sceneprobe/score"
)

// A claim is a part of a description that the annotation contradicts.
type claim struct {
	// Start and End count UTF-16 units, as the script does.
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Why     string `json:"why"`
	Objects []int  `json:"objects,omitempty"`
}

// description returns a description, without any thinking before it, and its false claims in order.
func description(it score.Item) reply {
	r := reply{Text: it.Answer}
	units := func(offset int) int { return len(utf16.Encode([]rune(r.Text[:offset]))) }
	for _, c := range it.FalseClaims {
		r.Verdict, r.Claims = "wrong", append(r.Claims, claim{units(c.Start), units(c.End), c.Why, c.Objects})
	}
	return r
}
