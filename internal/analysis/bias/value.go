package bias

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// lexicons gives, for each attribute, the value that a word of an answer stands for.
var lexicons = map[string]map[string]string{
	"color": english.Synonyms(`black, white, gray grey grayish greyish, brown brownish, red reddish, orange, yellow yellowish,
		green greenish, blue bluish navy, purple violet, pink, tan, beige, cream, silver, gold golden, teal, turquoise,
		maroon, burgundy, multicolored multicolor multicoloured multicolour`),
	"shape": english.Synonyms(`rectangular rectangle rectangles oblong cuboid, square squares cube cubic cubical,
		round rounded circle circles circular, oval ovals elliptical ellipse, cylindrical cylinder, triangular triangle,
		spherical sphere, hexagonal hexagon, octagonal octagon, conical cone, curved`),
	"size": english.Synonyms(`small little tiny, medium mid average, large big huge, tall high, short low, long, wide, narrow,
		single twin, double full, queen, king`),
}

var (
	filler = english.NewSet("it its they is are the a an in color colored colour coloured shape shaped size sized")
	// comparisons bring in another object, so what follows them is not the subject's attribute.
	comparisons = english.NewSet("than as")
)

// value reduces an answer about an attribute of an object to the value that it gives. An answer
// with several is one value of its own: "white and black" is "black and white". One with no word of
// the lexicon stands for itself, less its filler and the object's name.
func value(attribute, answer, label string) string {
	said := words(answer)
	var found []string
	for i, word := range said {
		if comparisons[word] {
			break
		}
		if v, known := lexicons[attribute][word]; known {
			found = append(found, v)
		} else if attribute == "shape" && len(word) == 1 && word != "a" && i+1 < len(said) && strings.HasPrefix(said[i+1], "shape") {
			found = append(found, word+"-shaped")
		}
	}
	if len(found) > 0 {
		slices.Sort(found)
		return strings.Join(slices.Compact(found), " and ")
	}
	name := words(label)
	rest := slices.DeleteFunc(slices.Clone(said), func(w string) bool { return filler[w] || slices.Contains(name, w) })
	if len(rest) == 0 {
		rest = said
	}
	return strings.Join(rest, " ")
}
