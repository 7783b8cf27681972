// Package awkward generates texts that are hard to tokenize, for tests that
// compare the text metrics with their reference.
package awkward

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// Texts returns n generated texts: everyday words about rooms mixed with
// quotes, brackets, contractions, numbers, markup and other scripts, some of
// them run together. No text is blank or holds a line break. The same seed gives
// the same texts, and a larger n only adds to them.
func Texts(seed uint64, n int) []string {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	texts := make([]string, n)
	for i := range texts {
		texts[i] = g.text()
	}
	return texts
}

type generator struct{ *rand.Rand }

// pick returns one of the space-separated choices.
func (g generator) pick(choices string) string {
	fields := strings.Split(choices, " ")
	return fields[g.IntN(len(fields))]
}

func (g generator) text() string {
	var b strings.Builder
	for i := range 1 + g.IntN(12) {
		if i > 0 {
			b.WriteString(g.separator())
		}
		b.WriteString(g.piece())
	}
	if g.IntN(2) == 0 {
		b.WriteString(g.pick(stops))
	}
	return b.String()
}

func (g generator) separator() string {
	switch g.IntN(20) {
	case 0:
		return ""
	case 1:
		return g.pick(joiners)
	case 2, 3, 4:
		return g.pick(stops) + " "
	case 5:
		return []string{"  ", "\t", "\u00a0", "\u2009", " - ", " . . . "}[g.IntN(6)]
	}
	return " "
}

func (g generator) piece() string {
	s := g.atom()
	switch g.IntN(16) {
	case 0:
		return strings.ToUpper(s)
	case 1, 2:
		runes := []rune(s)
		return strings.ToUpper(string(runes[:1])) + string(runes[1:])
	case 3, 4:
		return strings.Replace(g.pick(wrappers), "%", s, 1)
	}
	return s
}

func (g generator) atom() string {
	switch g.IntN(16) {
	case 0:
		return strings.ReplaceAll(g.pick(contractions), "'", g.pick("' ' ' ’"))
	case 1:
		return g.pick(words) + g.pick("'s ’s s' 'll 'd 're 've")
	case 2:
		return g.pick(abbreviations)
	case 3, 4:
		return g.number()
	case 5:
		return g.pick(words) + g.pick(joiners) + g.pick(words)
	case 6:
		return g.pick(markup)
	case 7:
		return g.pick(signs)
	case 8:
		return g.pick(foreign)
	}
	return g.pick(words)
}

func (g generator) number() string {
	var b strings.Builder
	for _, r := range g.pick(numberShapes) {
		switch r {
		case 'N':
			b.WriteString(strconv.Itoa(g.IntN([]int{10, 10, 100, 1000, 10000}[g.IntN(5)])))
		case '_':
			b.WriteByte(' ')
		default:
			b.WriteRune(r)
		}
	}
	if g.IntN(4) == 0 {
		b.WriteString(g.pick(units))
	}
	return b.String()
}

// Each list is separated by spaces.
const (
	words = "the a an it is are there this no yes not of on in to and or two three left right behind under next " +
		"chair chairs table desk sofa lamp door window shelf bed sink tv pillow wall floor cabinet art wash " +
		"brown white black grey colour wooden round large A B C I x"
	contractions = "it's isn't aren't can't won't don't couldn't've I'm we're they've she'd you'll let's cannot gonna " +
		"wanna gotta lemme gimme 'tis 'twas y'all ma'am o'clock O'Neil l'eau d'or rock'n'roll 'em 'til 'cause " +
		"'90s '07 ain't c'mon ol' nothin' ne'er Hawai'i"
	abbreviations = "e.g. i.e. etc. vs. approx. no. No. fig. Mr. Dr. St. ft. in. sq. cm. a.m. p.m. U.S. U.S.A. Ph.D. " +
		"Inc. Jan. Mass. A. B. c. w/ w/o n/a AT&T R&D C++ C# anti- pro- 3D 2nd"

	// In numberShapes, N is a whole number and _ a space.
	numberShapes = "N N N N.N N.N .N -N +N -N.N N,N N:N N/N N_N/N N-N/N N-N N–N N.N-N.N NxN N.NxN.N N_x_N N/N/N N-N-N " +
		"N.N.N N_N_N (N)_N-N $N $N.N US$N £N €N ¥N N¢ #N N½ ¾ ⅓ ⅛ N'N\" Ne-N (N,_N) [N.N,N.N] N. N)"
	units = "m cm mm ft kg % ° °C m² m^2 -inch -seater th s 's \" ' km/h"

	stops   = ". . . . , , , ? ! ; : ... … ?! !! .. ., .) .\""
	joiners = "- - - / / _ . , : ; -- --- — – & + = ' * | \\ @ \u2011 \u00ad \u200b"

	// In wrappers, % is the wrapped text.
	wrappers = "\"%\" \"%\" '%' “%” ‘%’ «%» „%“ ``%'' \"'%'\" “%.” (%) (%) [%] {%} <%> </%> **%** *%* _%_ __%__ `%` ~~%~~ $%$"

	markup = "<p> </s> <br/> <pad> <OBJ012> <|end|> <!--x--> &amp; &lt; &gt; &quot; &apos; &nbsp; &#39; " +
		"&mdash; caf&eacute; # ## > * ``` --- ------ |---| [a](b.html) https://example.com/a?b=1&c=2 " +
		"http://example.org www.example.com example.net/room me@example.com @user #room scan.ply view_1.png 2.txt \\n"
	signs = ":) :-( ;) :D :P ^_^ -_- <3 -> => <= != == + = % & / \\ ~ ^ × ± ≈ → • · © ™ § ✓ ★ ₹ ₩ ′ ″ " +
		"😀 👍🏽 🛋️ ❤️ 👨‍👩‍👧 ¿ ¡"
	foreign = "café naïve façade Stühle Straße cafe\u0301 İzmir ışık piñata ΟΔΟΣ καρέκλα стул Диван 椅子 桌子。 是，不是！ " +
		"ソファー 의자 كرسي ٣ כיסא कुर्सी เก้าอี้ ghế ＴＶ １２ （左） H₂O µm ﬁt"
)
