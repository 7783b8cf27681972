package protocol

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/score/text"
)

// The code bases in this file pass a reply through cleanAnswer, and add a refined match.

// refinedRules are the ways in which the refined matches differ.
type refinedRules struct {
	reply, reference func(string) string
	firstDecides     bool // a partial match with one reference hides an exact match with a later one
	firstOnly        bool
	emptyMatches     bool
	wholeWords       bool
}

func (r refinedRules) match(reply string, references []string) (m Match) {
	if reply = r.reply(reply); reply == "" && !r.emptyMatches {
		return m
	}
	if r.firstOnly {
		references = references[:min(1, len(references))]
	}
	for _, reference := range references {
		if reference = r.reference(reference); reply == reference {
			return Match{Exact: true, Refined: true}
		}
		a, b := strings.Join(strings.Fields(reply), ""), strings.Join(strings.Fields(reference), "")
		if r.wholeWords && a != b && a != "" {
			a, b = " "+text.Tokenize(reply)+" ", " "+text.Tokenize(reference)+" "
		}
		if m.Refined = m.Refined || strings.Contains(a, b) || strings.Contains(b, a); m.Refined && r.firstDecides {
			break
		}
	}
	return m
}

// quirk describes what a change to the rules would take out.
func (r refinedRules) quirk(says string, change func(*refinedRules)) Quirk {
	change(&r)
	return Quirk{says, func(p *Protocol) { p.Match = r.match }}
}

func (r refinedRules) byCharacters() Quirk {
	return r.quirk(`the refined match looks for characters, not words ("ten" is in "kitten")`, func(r *refinedRules) { r.wholeWords = true })
}

func (r refinedRules) emptyAnswer() Quirk {
	return r.quirk("an empty answer is a refined match", func(r *refinedRules) { r.emptyMatches = false })
}

func (r refinedRules) firstReference() Quirk {
	return r.quirk("the first reference that matches in part decides, even where a later one is equal", func(r *refinedRules) { r.firstDecides = false })
}

func leo(bool) Protocol {
	rules := refinedRules{reply: cleanAnswer, reference: cleanAnswer, firstDecides: true, emptyMatches: true}
	return Protocol{
		Candidate: cleanAnswer, Reference: cleanAnswer, Match: rules.match, HasRefined: true,
		ForMeteor: func(s string) string { return strings.Join(strings.Fields(s), " ") },
		Quirks: []Quirk{
			rules.firstReference(),
			rules.emptyAnswer(),
			rules.byCharacters(),
			noTokenizer,
		},
	}
}

func chatScene(sqa3d bool) Protocol {
	clean := func(reply string) string { return cleanAnswer(strings.TrimSuffix(reply, ".")) }
	rules := refinedRules{reply: clean, reference: unchanged}
	if sqa3d {
		rules.reference = cleanAnswer
	}
	cleaned := rules
	cleaned.reference = cleanAnswer
	return Protocol{
		Candidate: then(clean, text.Tokenize), Reference: then(rules.reference, text.Tokenize), Match: rules.match, HasRefined: true,
		OwnScript: sqa3d,
		Quirks: []Quirk{rules.byCharacters(), {
			`the answer is cleaned and the references are not, so "2" becomes "two" and misses "2"`,
			func(p *Protocol) { p.Match, p.Reference = cleaned.match, then(cleanAnswer, text.Tokenize) },
		}},
	}
}

// llava3D scores SQA3D as it does ScanQA.
func llava3D(bool) Protocol {
	rules, tokens := refinedRules{reply: cleanAnswer, reference: cleanAnswer, emptyMatches: true}, then(cleanAnswer, text.Tokenize)
	return Protocol{
		Candidate: tokens, Reference: tokens, Match: rules.match, HasRefined: true,
		Quirks: []Quirk{rules.emptyAnswer(), rules.byCharacters()},
	}
}
