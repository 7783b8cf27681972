package protocol

import "github.com/sceneprobe/sceneprobe/score/text"

// The scorers in this file report only the two matches, so the n-gram metrics beside them follow ScanQA's protocol.

// real3DQA matches as LEO does, and takes the best of a list of replies.
func real3DQA(bool) Protocol {
	rules := refinedRules{reply: cleanAnswer, reference: cleanAnswer, firstDecides: true, emptyMatches: true}
	return Protocol{
		Candidate: text.Tokenize, Reference: text.Tokenize, Match: rules.match, HasRefined: true, BestOfRanked: true,
		Quirks: []Quirk{rules.firstReference(), rules.emptyAnswer(), rules.byCharacters(), {
			"of a list of replies the best counts, so a longer list scores more",
			func(p *Protocol) { p.BestOfRanked = false },
		}},
	}
}

func msqa(bool) Protocol {
	rules := refinedRules{reply: cleanAnswer, reference: cleanAnswer, firstOnly: true, emptyMatches: true}
	return Protocol{
		Candidate: text.Tokenize, Reference: text.Tokenize, Match: rules.match, HasRefined: true,
		Quirks: []Quirk{
			rules.quirk("only the first reference counts", func(r *refinedRules) { r.firstOnly = false }),
			rules.emptyAnswer(),
			rules.byCharacters(),
		},
	}
}
