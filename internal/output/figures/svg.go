package figures

import (
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// SVG returns the figure as one svg element, which also stands as a file. It has no ids, styles or
// scripts, so a page may hold any number of them, and it takes the width of its container.
func (f Figure) SVG() []byte {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s" role="img" aria-label="%s"`+
		` font-family="Liberation Sans,Arial,Helvetica,sans-serif" fill="%s" stroke-width="%g">`,
		num(f.size.X), num(f.size.Y), escape(f.Title), hex(ink), lineWidth)
	fmt.Fprintf(&b, `<rect width="%s" height="%s" fill="#fff"/>`, num(f.size.X), num(f.size.Y))
	for _, m := range f.marks {
		m.svg(&b)
	}
	b.WriteString("</svg>\n")
	return []byte(b.String())
}

func (l line) svg(b *strings.Builder) {
	fmt.Fprintf(b, `<path d="M%s %sL%s %s" stroke="%s"`, num(l.from.X), num(l.from.Y), num(l.to.X), num(l.to.Y), hex(l.color))
	if l.dashed {
		b.WriteString(` stroke-dasharray="3 2"`)
	}
	b.WriteString("/>")
}

func (x box) svg(b *strings.Builder) {
	size := x.Size()
	fmt.Fprintf(b, `<rect x="%s" y="%s" width="%s" height="%s" fill="%s"`, num(x.Min.X), num(x.Min.Y), num(size.X), num(size.Y), hex(x.color))
	closeWithHint(b, "rect", x.hint)
}

func (d disc) svg(b *strings.Builder) {
	fmt.Fprintf(b, `<circle cx="%s" cy="%s" r="%s" fill="%s" opacity="%g"`, num(d.at.X), num(d.at.Y), num(d.radius), hex(d.color), discOpacity)
	closeWithHint(b, "circle", d.hint)
}

func (l label) svg(b *strings.Builder) {
	fmt.Fprintf(b, `<text x="%s" y="%s" font-size="%s"`, num(l.at.X), num(l.at.Y+baseline*l.size), num(l.size))
	switch l.anchor {
	case start:
	case middle:
		b.WriteString(` text-anchor="middle"`)
	case end:
		b.WriteString(` text-anchor="end"`)
	}
	// A fixed length keeps the layout where a browser has none of the fonts, and uses a wider one.
	if len(l.text) > len("100") && !lostInPDF(l) {
		fmt.Fprintf(b, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, num(width(l.text, l.size)))
	}
	if l.angle != 0 {
		fmt.Fprintf(b, ` transform="rotate(%g %s %s)"`, -l.angle, num(l.at.X), num(l.at.Y))
	}
	fmt.Fprintf(b, ">%s</text>", escape(l.text))
}

func closeWithHint(b *strings.Builder, element, hint string) {
	if hint == "" {
		b.WriteString("/>")
		return
	}
	fmt.Fprintf(b, "><title>%s</title></%s>", escape(hint), element)
}

func escape(text string) string { return html.EscapeString(oneLine(text)) }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// num prints a length to a tenth of a point.
func num(x vg.Length) string { return strconv.FormatFloat(math.Round(x.Points()*10)/10, 'f', -1, 64) }
