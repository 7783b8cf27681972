package reword

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// A pattern is a regular expression that few texts match. Most are ruled out by a search for plain
// words, which is many times faster.
type pattern struct {
	regexp func() *regexp.Regexp
	cues   func() []string
}

func newPattern(expr string) pattern {
	compile := func() *regexp.Regexp { return regexp.MustCompile(expr) }
	return pattern{sync.OnceValue(compile), sync.OnceValue(func() []string {
		tree, err := syntax.Parse(expr, syntax.Perl)
		if err != nil {
			panic(err)
		}
		return cuesOf(tree)
	})}
}

func (p pattern) cued(text string) bool {
	return slices.ContainsFunc(p.cues(), func(cue string) bool { return strings.Contains(text, cue) })
}

func (p pattern) matches(text string) bool { return p.cued(text) && p.regexp().MatchString(text) }

// cuesOf returns texts of which every match holds one. Where it knows of none, that is the empty text.
func cuesOf(re *syntax.Regexp) (cues []string) {
	switch {
	case re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase == 0:
		return []string{string(re.Rune)}
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			cues = append(cues, cuesOf(sub)...)
		}
		return cues
	case re.Op == syntax.OpConcat || re.Op == syntax.OpCapture:
		for _, sub := range re.Sub {
			if own := cuesOf(sub); cues == nil || shortest(own) > shortest(cues) {
				cues = own
			}
		}
		return cues
	}
	return []string{""}
}

func shortest(texts []string) int {
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}
