package figures

import (
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// sans is Liberation Sans, whose widths are those of Arial and Helvetica. It covers Latin, Greek and Cyrillic.
func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func width(text string, size vg.Length) vg.Length {
	face := font.DefaultCache.Lookup(sans(size), size)
	return face.Width(text)
}

// printable puts a square for each character that a PDF cannot show: the font lacks it, or it runs from right to left.
func printable(text string) string {
	face := font.DefaultCache.Lookup(sans(1), 1).Face
	return strings.Map(func(r rune) rune {
		if glyph, err := face.GlyphIndex(nil, r); err != nil || glyph == 0 || r > 0xffff || unicode.Is(unicode.Hebrew, r) {
			return '□'
		}
		return r
	}, text)
}

// className puts a name on one line, and cuts it with an ellipsis where it is too wide for a note.
// Spaces after it make room for what a browser takes from another font, at one em a character.
func className(name string) string {
	const widest = 84
	runes := []rune(oneLine(name))
	runes = runes[:min(len(runes), widest)]
	for text := string(runes); ; text = strings.TrimSpace(string(runes)) + "…" {
		shown := printable(text)
		need := width(shown, noteSize) + vg.Length(strings.Count(shown, "□"))*(noteSize-width("□", noteSize))
		if need <= widest {
			return text + strings.Repeat(" ", max(0, int(math.Ceil(float64((need-width(text, noteSize))/width(" ", noteSize))))))
		}
		runes = runes[:len(runes)-1]
	}
}

// oneLine makes users' text valid UTF-8 on one line, without the characters that XML forbids.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
	}), " ")
}
