package scene

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// LabelTable gives the class of each raw label in other vocabularies:
// table["nyu40"]["couch"] is "sofa". A raw label with no class in a vocabulary has no entry there.
// A nil table knows only [Raw].
type LabelTable map[string]map[string]string

// Vocabularies returns [Raw], then the table's vocabularies in alphabetical order.
func (t LabelTable) Vocabularies() []string {
	return append([]string{Raw}, slices.Sorted(maps.Keys(t))...)
}

// Translator returns a function that gives a label of vocabulary from its class in vocabulary to.
// Case, spacing, underscores and how an accent is encoded do not matter. Where the label has no class, the
// function returns the label itself and false.
//
// A class of a vocabulary other than [Raw] has a translation only if all its raw labels agree on one.
func (t LabelTable) Translator(from, to string) func(label string) (class string, ok bool) {
	if from == to {
		return func(label string) (string, bool) { return label, true }
	}
	exact, loose := map[string]string{}, map[string]string{}
	agree := func(classes map[string]string, label, class string) {
		if earlier, seen := classes[label]; seen && earlier != class {
			class = ""
		}
		classes[label] = class
	}
	for raw, class := range t[to] {
		label := raw
		if from != Raw {
			label = t[from][raw]
		}
		agree(exact, label, class)
		agree(loose, fold(label), class)
	}
	return func(label string) (string, bool) {
		class, found := exact[label]
		if !found {
			class = loose[fold(label)]
		}
		if class == "" || label == "" {
			return label, false
		}
		return class, true
	}
}

func fold(label string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(norm.NFC.String(label), "_", " "))), " ")
}
