package question

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

const (
	towards = `\b(?:on|to|at|towards?|off to) `
	aSide   = `(?:(?:immediate|direct|far|very|near|front|back|rear|upper|lower)[ -])*(?:left|right)(?:[ -]hand)?(?: side)?`
	anHour  = `\w+ ?o'? ?clock`
)

// fromViewer matches a direction that needs no anchor, because it is taken from where the speaker stands.
var fromViewer = compiledOnUse(towards + `(?:my|your|our|his|her|their|its) ` + aSide + `\b|` + towards + `the ` + aSide + `$|` +
	`\b(?:on|to|at|in) (?:my |your |our |the )?` + anHour + `\b|\bahead(?: of|$)`)

// anchorViewer rewords each such direction as a relation to the speaker, so that "on my left" is not taken
// for "on" something. The side that it writes is always the left, so its result serves only to find a type.
func anchorViewer(words []string) []string {
	if !mayBeFromViewer(words) {
		return words
	}
	return strings.Fields(fromViewer().ReplaceAllString(strings.Join(words, " "), "to the left of me"))
}

var possessives = english.NewSet("my your our his her their its")

// mayBeFromViewer is the quick test before fromViewer: a side counts only after a possessive or near the end.
func mayBeFromViewer(words []string) bool {
	owned := false
	for i, word := range words {
		owned = owned || possessives[word]
		side := strings.Contains(word, "left") || strings.Contains(word, "right")
		if side && (owned || i >= len(words)-3 && !slices.Contains(words[i:], "of")) || strings.HasSuffix(word, "clock") || word == "ahead" {
			return true
		}
	}
	return false
}
