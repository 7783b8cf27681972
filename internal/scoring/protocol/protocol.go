// Package protocol reproduces how each public code base prepares answers for scoring.
//
// They all share pycocoevalcap's arithmetic, and differ in the text that they feed it and in what
// they call an exact match.
package protocol

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// Default names our own protocol.
const Default = "default"

// Protocol is one way to score free text.
type Protocol struct {
	Name string
	// Candidate and Reference prepare a text for the n-gram metrics.
	Candidate, Reference func(string) string
	// ForMeteor, if set, is what the code base's METEOR wrapper then does to each text.
	ForMeteor func(string) string
	// Match judges a reply. It is nil where the code base computes no exact match.
	Match      func(reply string, references []string) Match
	HasRefined bool
	// BestOfRanked says that a list of replies is matched by its best entry, and not by its first.
	BestOfRanked bool
	// OwnScript says that the code base scores this benchmark otherwise than it does ScanQA.
	OwnScript bool
	Quirks    []Quirk
}

// Match says whether a reply is an exact match, and a refined one.
type Match struct{ Exact, Refined bool }

// Quirk is a trait of a protocol that its users may not expect.
type Quirk struct {
	Says    string
	Without func(*Protocol) // takes the trait out of a copy of the protocol
}

// protocols holds a constructor for each name. SQA3D has a script of its own in some code bases.
var protocols = []struct {
	name  string
	build func(sqa3d bool) Protocol
}{
	{Default, ours},
	{"scanqa", scanQA},
	{"3d-llm", threeDLLM},
	{"ll3da", ll3da},
	{"video-3d-llm", video3DLLM},
	{"leo", leo},
	{"chat-scene", chatScene},
	{"llava-3d", llava3D},
	{"real-3dqa", real3DQA},
	{"msqa", msqa},
}

// Names lists the protocols.
func Names() []string {
	names := make([]string, len(protocols))
	for i, p := range protocols {
		names[i] = p.name
	}
	return names
}

// Named returns a protocol as it applies to a benchmark, such as "scanqa" or "sqa3d".
func Named(name, benchmark string) (Protocol, error) {
	i := slices.Index(Names(), strings.ToLower(name))
	if i < 0 {
		return Protocol{}, suggest.Unknown("protocol", name, Names())
	}
	p := protocols[i].build(benchmark == "sqa3d")
	p.Name = protocols[i].name
	return p, nil
}

// ours takes ScanQA's n-gram protocol, and an exact match that a correct answer cannot fail by its form.
func ours(bool) Protocol {
	tokens := then(norm.NFC.String, text.Tokenize) // an accent is one character, however the file spells it
	return Protocol{Candidate: tokens, Reference: tokens, Match: lenientMatch}
}

func lenientMatch(said string, references []string) Match {
	answer := reply.Normalize(reply.Short(said))
	return Match{Exact: slices.ContainsFunc(references, func(reference string) bool {
		return answer != "" && reply.Normalize(reference) == answer || said != "" && said == reference
	})}
}

// equalsAny matches a reply that, once prepared, is a reference as it stands.
func equalsAny(prepare func(string) string) func(string, []string) Match {
	return func(reply string, references []string) Match {
		return Match{Exact: slices.Contains(references, prepare(reply))}
	}
}

func unchanged(s string) string { return s }

// then composes two preparations.
func then(first, second func(string) string) func(string) string {
	return func(s string) string { return second(first(s)) }
}

// Quirks that several code bases share.
var (
	rawMatch = Quirk{
		"exact match compares raw strings, so case, punctuation, articles and the spelling of numbers count",
		func(p *Protocol) { p.Match = lenientMatch },
	}
	noTokenizer = Quirk{
		"there is no tokenizer, so case or punctuation keeps words from matching",
		func(p *Protocol) {
			p.Candidate, p.Reference = then(p.Candidate, text.Tokenize), then(p.Reference, text.Tokenize)
		},
	}
)
