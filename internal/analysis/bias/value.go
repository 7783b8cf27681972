package bias

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
)

var (
	filler = english.NewSet("it its they is are the a an in color colored colour coloured shape shaped size sized")
	// comparisons bring in another object, so what follows them is not the subject's attribute.
	comparisons = english.NewSet("than as")
)

// value reduces an answer about an attribute of an object to the value that it gives. An answer
// with several is one value of its own: "white and black" is "black and white". One with no word for
// the attribute stands for itself, less its filler and the object's name.
func value(attribute, answer, label string) string {
	said := words(answer)
	var found []string
	for i, word := range said {
		if comparisons[word] {
			break
		}
		if name := vocab.Lenient.Name(vocab.Attribute(attribute), word); name != "" {
			found = append(found, name)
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
