package ptb

import "slices"

// A rule describes one kind of token. At each place the rule with the longest
// match wins, what must follow included, and the earlier rule wins a tie.
// Patterns are in regexp syntax over the alphabet of alphabet.go.
type rule struct {
	token  string
	before string              // what must follow the token
	spell  func(string) string // nil keeps the token as it is
}

const (
	space   = `[ \t\x{a0}\x{2003}]`
	gap     = `[ \t\n\x{a0}\x{2003}]`
	oneGap  = `[ \x{a0}]`
	anyChar = `[\x00-\x{fffd}]`

	digit     = `[0-9٣]`
	letter    = `[A-Za-zé]`
	alnum     = `[A-Za-zé0-9٣]`
	wordStart = `([A-Za-zé\x{301}\x{ad}]|&[aeiouAEIOU](?i:acute|grave|uml);)`
	wordPart  = `(` + wordStart + `|` + digit + `)`
	word      = wordStart + wordPart + `*([.!?]` + wordStart + wordPart + `*)*`

	curlyApostrophe = `([’\x{92}]|(?i:&apos;))`
	apostrophe      = `('|` + curlyApostrophe + `)`
	apostropheLike  = `([\x60‘‛\x{91}]|` + apostrophe + `)`
	cliticLetters   = `(?i:[smd]|re|ve|ll)`
	clitic          = apostrophe + cliticLetters
	negation        = `[nN]` + apostropheLike + `[tT]`
	negated         = `[A-Za-z\x{ad}]*[A-MO-Za-mo-z]\x{ad}*`

	initials     = `[A-Za-z](\.[A-Za-z])+`
	compoundPart = `([dDlLoO]` + apostropheLike + alnum + `)?` + alnum + `+`
	compound     = compoundPart + `([-_\x{2010}]` + compoundPart + `)*`
	hyphenated   = `[A-Za-z0-9][A-Za-z0-9.,\x{ad}]*(-(` + initials + `\.|[A-Za-z0-9\x{ad}]+))+`
	capitals     = `[A-Z]+(([+&]|(?i:&amp;))[A-Z]+)+`
	slashPart    = `[A-Za-z0-9]+(-[A-Za-z]+){0,2}`
	midSentence  = `[,;:、]`

	tagName = `[A-Za-z][A-Za-z0-9_:.-]*`
	tag     = `<([!?][A-Za-z-][^>\n]*|/` + tagName + ` *|` +
		tagName + `( +` + tagName + `( *= *("[^"\n]*"|'[^'\n]*'))?)* */? *)>`
	urlEnd   = `[^ \t\n"<>|.!?(){},-]`
	urlPath  = `/[^ \t\n"<>|()]+` + urlEnd
	mailPart = `[^ \t\n"<>|(){}.\x{a0}]+`
	eye      = `[-^x=~<>']`
)

func allRules() []rule {
	return slices.Concat(wordRules(), numberRules(), abbreviationRules(), signRules())
}

func wordRules() []rule {
	return []rule{
		// Words that are two tokens.
		{token: `(?i:can)`, before: `(?i:not)`},
		{token: `(?i:gon|wan)`, before: `(?i:na)`},
		{token: `(?i:got)`, before: `(?i:ta)`},
		{token: `(?i:lem|gim)`, before: `(?i:me)`},
		{token: `'[tT]`, before: `(?i:is|was)`},

		// Markup.
		{token: tag, spell: joinSpaces},
		{token: `(?i:&(md|mdash|ndash);)|[–—―\x{96}\x{97}]`, spell: omit},
		{token: `(?i:&(amp|lt|gt);)`, spell: unescape},
		{token: `(?i:&(ht|tl|ur|lr|qc|ql|qr|odq|cdq|#[0-9]+);)`},

		// Words, and words with an apostrophe of their own.
		{token: word, before: clitic, spell: dropSoftHyphens},
		{token: negated, before: negation, spell: dropSoftHyphens},
		{token: word, spell: dropSoftHyphens},
		{token: apostrophe + `((?i:n)` + apostrophe + `?|(?i:em|till?|cause|[2-9]0s))`},
		{token: `(?i:[ldj]|dunkin|somethin|ol)` + apostrophe},
		{token: `[A-HJ-XZn]` + apostropheLike + letter + `{2,}`},
		{token: letter + `+[aeiouyAEIOUY]` + apostropheLike + `[aeiouA-Z]` + letter + `*`},
		{token: `(?i:cont'd\.?|nor'easter|c'mon|e'er|s'mores|ev'ry|li'l|nat'l|o` + apostropheLike + `o)`},
		{token: `[yY]` + apostrophe, before: letter},

		// Addresses.
		{token: `(?i:https?)://[^ \t\n"<>|(){}]+` + urlEnd},
		{token: `((?i:www)\.([^ \t\n"<>|.!?(){},]+\.)+[a-zA-Z]{2,4}|` +
			`([^ \t\n"\x60'<>|.!?(){},-_$]+\.)+(?i:com|net|org|edu))(` + urlPath + `)?`},
		{token: `(<|(?i:&lt;))?[a-zA-Z0-9][^ \t\n"<>|(){}\x{a0}]*@(` + mailPart + `\.)*` + mailPart + `(>|(?i:&gt;))?`},
		{token: `@[a-zA-Z_][a-zA-Z_0-9]*|#` + wordStart + `+`},

		// The second halves of contractions.
		{token: clitic, before: `[^A-Za-z]`, spell: plainQuotes},
		{token: negation, before: `[^A-Za-z]`, spell: plainQuotes},
	}
}

func numberRules() []rule {
	return []rule{
		{token: digit + `{1,2}[-/]` + digit + `{1,2}[-/]` + digit + `{2,4}`},
		{token: `[-+]?(` + digit + `+|` + digit + `*([.:,\x{ad}\x{66b}\x{66c}]` + digit + `+)+)`, spell: dropSoftHyphens},
		{token: `[⁺⁻₊₋]?(²+|₂+)`},
		{token: `(` + digit + `{1,4}[- \x{a0}])?` + digit + `{1,4}(\\?/|⁄)` + digit + `{1,4}`, spell: joinSpaces},
		{token: `[¼½¾⅓⅔¢£¤₠€\x{80}]`, spell: plainSigns},
		{token: `(?i:-[lr][rcs]b-|c\.d\.s|pro-|anti-|s&(amp;)?(p-500|ls)|cap` + apostrophe + `n|c` + apostrophe + `est)`, spell: unescape},
		{token: slashPart + `(\\?/` + slashPart + `){1,2}`},
		{token: `[A-Z]*\$|(?i:c\+\+|[cf]#)`},
	}
}

func abbreviationRules() []rule {
	return []rule{
		{token: `[A-Za-z]`, before: `\.` + gap + `+(` + exactly(upperCase, sentenceOpeners) + `|` + tag + `)` + gap},
		{token: `(?i:` + numberLabels + `)\.`, before: gap + `?` + digit},
		{token: `((?i:` + closers + `)|` + exactly(upperCase, capitalClosers) + `|` + exactly("ey", lowerClosers) + `)\.`, before: `(` + anyChar + anyChar + `)?`},
		{token: `((?i:` + titles + `)|` + exactly("ft", lowerTitles) + `|[A-Za-z]|` + initials + `)\.`},
		{token: `(?i:(canada|sino|korean|eu|japan|non)-u\.s|u\.s\.-(u\.k|u\.s\.s\.r))\.`},
		{token: `(?i:(canada|sino|korean|eu|japan|non)-u\.s|u\.s\.-(u\.k|u\.s\.s\.r))`, before: gap},
		{token: apostrophe + `[0-9][0-9]`, before: gap},
		{token: wordPart + `+(\.` + wordPart + `+)*\.(?i:` + extensions + `)`, before: `(` + gap + `|[.?!,])`},
		{token: word + `\.`, before: midSentence, spell: dropSoftHyphens},
	}
}

func signRules() []rule {
	return []rule{
		// Telephone numbers.
		{token: `(\([0-9]{2,3}\)` + oneGap + `?|\+{0,2}([0-9]{2,4}[- \x{a0}])?[0-9]{2,4}[- \x{a0}])[0-9]{3,4}[- \x{a0}]?[0-9]{3,5}`, spell: nameParentheses},
		{token: `(\+{0,2}[0-9]{2,4}\.)?[0-9]{2,4}\.[0-9]{3,4}\.[0-9]{3,5}`},

		// Emoticons.
		{token: `[<>]?[:;=][-o*']?[()DPdpO\\{@|\[\]]`, before: `[^A-Za-z0-9]`, spell: nameParentheses},
		{token: eye + `_` + eye + `|\(` + eye + `[_.]?` + eye + `\)|\([\^x=~<>']-[\^x=~<>'\x60]\)`, spell: nameParentheses},

		// Punctuation.
		{token: `[(){}\[\]]`, spell: nameBracket},
		{token: `"|&quot;|-{1,4}|\.{3,5}|(\.` + oneGap + `){2,4}\.|…`, spell: omit},
		{token: `(?i:&quot;)|-{5,}|@+|#+|_+|\*+|(\\\*){1,3}|[?!]+|<<|>>`},

		// Compounds.
		{token: `(` + hyphenated + `|` + compound + `)\.`, before: midSentence, spell: dropSoftHyphens},
		{token: hyphenated + `|` + compound, spell: dropSoftHyphens},
		{token: capitals + `\.`, before: midSentence, spell: unescape},
		{token: capitals, spell: unescape},

		// Quotation marks, and the rest.
		{token: `'`, before: `[A-Za-z][^ \t\n\x{a0}]`, spell: omit},
		{token: clitic + `|` + negation, spell: plainQuotes},
		{token: `''|` + apostrophe + `|[\x60‘’‛“”„‚‟«»‹›\x{91}-\x{94}]{1,2}`, spell: plainQuotes},
		{token: `[%&+/<=>\\^|~©⁄⁺⁻₊₋、]`},
		{token: space + `+|(?i:&nbsp;)`, spell: omit},
	}
}
