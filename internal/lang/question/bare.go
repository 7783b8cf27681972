package question

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// The patterns match whole questions, so that one about a part of the room, or about
// something that it describes further, is not taken for one about the class.
const (
	theRoom  = `(?:the|this|that|my|your) (?:3d |given |current |whole |entire )?(?:room|scene|scan|space|environment|image|picture|photo)`
	anywhere = `(?: (?:present|visible|anywhere|somewhere|here|in here|at all|in total|altogether|(?:in|inside|within) ` + theRoom + `))*`
	some     = `(?:(?:a|an|any|some|at least one|one or more) )?`
	bareNoun = `(.+?)`
	perceive = `(?:see|seen|find|found|spot|spotted|notice|noticed|observe|observed|detect|detected|locate|identify)`
	preamble = `^(?:in ` + theRoom + ` )?(?:please )?(?:(?:can you |could you )?(?:tell me|check|confirm) (?:if|whether) )?`
)

type barePattern struct {
	property Property
	pattern  *regexp.Regexp
}

var barePatterns = sync.OnceValue(func() []barePattern {
	return []barePattern{
		{Existence, whole(`(?:is there|are there|there is|there are) ` + some + bareNoun)},
		{Existence, whole(`(?:do|did|can|could|have) (?:you|i|we|one) ` + perceive + ` ` + some + bareNoun)},
		{Existence, whole(`(?:does )?` + theRoom + ` (?:have|has|contains?|includes?|features?|holds?|shows?) ` + some + bareNoun)},
		{Existence, whole(`is ` + theRoom + ` (?:equipped|furnished) with ` + some + bareNoun)},
		{Existence, whole(`(?:is|are) ` + some + bareNoun + ` (?:present|visible|(?:in|inside|part of) ` + theRoom + `)`)},
		{Existence, whole(`(?:do|does) ` + some + bareNoun + ` (?:exist|appear)`)},
		{Existence, whole(`can ` + some + bareNoun + ` be ` + perceive)},
		{Count, whole(`how many ` + bareNoun + ` (?:are there|are present|are (?:in|inside) ` + theRoom + `|does ` + theRoom + ` (?:have|contain))`)},
		{Count, whole(`what is the (?:total )?number of ` + bareNoun)},
		{Color, whole(`(?:what|which) colou?r (?:is|are) the ` + bareNoun)},
		{Color, whole(`what(?: is|'s) the colou?r of the ` + bareNoun)},
	}
})

func whole(pattern string) *regexp.Regexp {
	return regexp.MustCompile(preamble + pattern + anywhere + `$`)
}

// beyondClass holds the words that make a phrase more than the name of a class.
var beyondClass = english.NewSet(`the a an this that my your me i you it no not and or but on in at by to from with without
	under above below behind near next beside between inside outside left right front than more fewer other another
	is are which two three four five multiple several many`)

// ParseBare reads a question about a class and nothing more: whether the room has one, how many, or of what
// colour. It returns what is asked and the noun, which may be any, or "" for any other question.
func ParseBare(question string) (Property, string) {
	question, _, _ = strings.Cut(question, "?") // an instruction may follow
	text := strings.Join(english.Words(question), " ")
	for _, p := range barePatterns() {
		m := p.pattern.FindStringSubmatch(text)
		if m != nil && !slices.ContainsFunc(strings.Fields(m[1]), func(word string) bool { return beyondClass[word] }) {
			return p.property, m[1]
		}
	}
	return "", ""
}
