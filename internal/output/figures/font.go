package figures

import (
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// sans is Liberation Sans, whose widths are those of Arial and Helvetica. It covers Latin, Greek,
// Cyrillic and Hebrew.
var sans = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		panic("figures: the built-in font is damaged: " + err.Error())
	}
	return parsed
})

// unprintable reports whether a PDF cannot show r: the font lacks it, or it runs from right to left.
func unprintable(r rune) bool {
	glyph, err := sans().GlyphIndex(nil, r)
	return err != nil || glyph == 0 || r > 0xffff || unicode.Is(unicode.Hebrew, r)
}

// printable replaces each unprintable character with a square.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unprintable(r) {
			return '□'
		}
		return r
	}, text)
}

// width measures text. A character that a browser takes from another font counts as one em.
func width(text string, size vg.Length) vg.Length {
	var foreign vg.Length
	known := strings.Map(func(r rune) rune {
		if unprintable(r) {
			foreign += size
			return -1
		}
		return r
	}, text)
	face := font.Face{Font: font.Font{Size: size}, Face: sans()}
	return face.Width(known) + foreign
}

// shorten puts text on one line, and cuts it with an ellipsis where it is wider than limit.
func shorten(text string, size, limit vg.Length) string {
	text = oneLine(text)
	if width(text, size) <= limit {
		return text
	}
	runes := []rune(text)
	n := 0
	for n < len(runes) && width(string(runes[:n+1])+"…", size) <= limit {
		n++
	}
	return strings.TrimSpace(string(runes[:n])) + "…"
}
