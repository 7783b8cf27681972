package protocol

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/score/text"
)

// The code bases in this file leave the references as they are, and clean a reply little or not at all.

func scanQA(bool) Protocol {
	return Protocol{Candidate: text.Tokenize, Reference: text.Tokenize, Match: equalsAny(unchanged), Quirks: []Quirk{rawMatch}}
}

func threeDLLM(bool) Protocol {
	markers := strings.NewReplacer("<pad>", "", "</s>", "")
	clean := func(reply string) string {
		line, _, _ := strings.Cut(strings.TrimSpace(markers.Replace(strings.ReplaceAll(reply, ",", ""))), "\n")
		return line
	}
	keepAll := then(markers.Replace, strings.TrimSpace)
	return Protocol{
		Candidate: then(clean, text.Tokenize), Reference: text.Tokenize, Match: equalsAny(clean),
		Quirks: []Quirk{rawMatch, {
			"a reply loses its commas and all but its first line, and the references do not",
			func(p *Protocol) { p.Candidate, p.Match = then(keepAll, text.Tokenize), equalsAny(keepAll) },
		}},
	}
}

func ll3da(bool) Protocol {
	return Protocol{
		Candidate: collapseSpaces, Reference: unchanged,
		ForMeteor: strings.NewReplacer("\n", "", "\r", "").Replace,
		Quirks:    []Quirk{noTokenizer},
	}
}

func video3DLLM(sqa3d bool) Protocol {
	p := Protocol{
		Candidate: func(reply string) string { return strings.TrimRight(strings.TrimSpace(reply), ".") },
		Reference: unchanged, Match: equalsAny(strings.TrimSpace), Quirks: []Quirk{rawMatch, noTokenizer},
	}
	if sqa3d {
		p.OwnScript, p.Quirks = true, []Quirk{noTokenizer}
		p.Match = func(reply string, references []string) Match {
			return Match{Exact: len(references) > 0 && cleanAnswer(strings.TrimSpace(reply)) == cleanAnswer(references[0])}
		}
	}
	return p
}

// collapseSpaces trims and collapses space characters, and no other white space.
func collapseSpaces(s string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(s, " "), func(word string) bool { return word == "" }), " ")
}
