package audit

import (
	"regexp"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// Topic is what a question asks of a class.
type Topic string

// The topics that the annotation can speak to.
const (
	Existence Topic = "existence"
	Count     Topic = "count"
	Color     Topic = "color"
)

// The patterns match whole questions, so that one about a part of the room, or about
// something that it describes further, is not taken for one about the class.
const (
	place    = `(?:the|this|that|my|your) (?:3d |given |current |whole |entire )?(?:room|scene|scan|space|environment|image|picture|photo)`
	anywhere = `(?: (?:present|visible|anywhere|somewhere|here|in here|at all|in total|altogether|(?:in|inside|within) ` + place + `))*`
	some     = `(?:(?:a|an|any|some|at least one|one or more) )?`
	noun     = `(.+?)`
	perceive = `(?:see|seen|find|found|spot|spotted|notice|noticed|observe|observed|detect|detected|locate|identify)`
	preamble = `^(?:in ` + place + ` )?(?:please )?(?:(?:can you |could you )?(?:tell me|check|confirm) (?:if|whether) )?`
)

type topicPattern struct {
	topic   Topic
	pattern *regexp.Regexp
}

var patterns = sync.OnceValue(func() []topicPattern {
	return []topicPattern{
		{Existence, whole(`(?:is there|are there|there is|there are) ` + some + noun)},
		{Existence, whole(`(?:do|did|can|could|have) (?:you|i|we|one) ` + perceive + ` ` + some + noun)},
		{Existence, whole(`(?:does )?` + place + ` (?:have|has|contains?|includes?|features?|holds?|shows?) ` + some + noun)},
		{Existence, whole(`is ` + place + ` (?:equipped|furnished) with ` + some + noun)},
		{Existence, whole(`(?:is|are) ` + some + noun + ` (?:present|visible|(?:in|inside|part of) ` + place + `)`)},
		{Existence, whole(`(?:do|does) ` + some + noun + ` (?:exist|appear)`)},
		{Existence, whole(`can ` + some + noun + ` be ` + perceive)},
		{Count, whole(`how many ` + noun + ` (?:are there|are present|are (?:in|inside) ` + place + `|does ` + place + ` (?:have|contain))`)},
		{Count, whole(`what is the (?:total )?number of ` + noun)},
		{Color, whole(`(?:what|which) colou?r (?:is|are) the ` + noun)},
		{Color, whole(`what(?: is|'s) the colou?r of the ` + noun)},
	}
})

func whole(pattern string) *regexp.Regexp {
	return regexp.MustCompile(preamble + pattern + anywhere + `$`)
}

// Words that make a phrase more than the name of a class.
var qualifiers = english.NewSet(`the a an this that my your me i you it no not and or but on in at by to from with without
	under above below behind near next beside between inside outside left right front than more fewer other another
	is are which two three four five multiple several many`)

// parse returns what a question asks and the noun that it asks about, or "" for any other question.
func parse(question string) (Topic, string) {
	question, _, _ = strings.Cut(question, "?") // an instruction may follow
	text := strings.Join(english.Words(question), " ")
patterns:
	for _, p := range patterns() {
		m := p.pattern.FindStringSubmatch(text)
		if m == nil {
			continue
		}
		for _, word := range strings.Fields(m[1]) {
			if qualifiers[word] {
				continue patterns
			}
		}
		return p.topic, m[1]
	}
	return "", ""
}

// AskedToExist returns the noun whose existence a probe asks about, and the probe's label: "yes",
// "no", or "" where it has neither. The noun is "" for any other question.
func AskedToExist(p *record.Probe) (noun, label string) {
	if class := p.Tags[record.ClassTag]; p.Kind == record.Exist && class != "" {
		return class, reply.Label(p.Answers)
	}
	if topic, noun := parse(p.Question); topic == Existence {
		return noun, reply.Label(p.Answers)
	}
	return "", ""
}
