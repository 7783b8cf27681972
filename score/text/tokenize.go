package text

import "github.com/sceneprobe/sceneprobe/internal/scoring/ptb"

// Tokenize returns what pycocoevalcap's PTBTokenizer makes of one text: Penn
// Treebank tokens in lower case, joined by single spaces, without the
// punctuation tokens. Line breaks count as spaces. A few tokens, such as the
// fraction "1 1/2", hold a no-break space (U+00A0).
//
// The reference peeks at the next text to decide whether a final "B." is an
// initial. Here it is decided as if the next text began like this one.
//
// Tokenize takes time linear in len(s) and is safe for concurrent use.
func Tokenize(s string) string {
	return ptb.Tokenize(s)
}
