package figures

import (
	"fmt"
	"html"
	"strings"

	"github.com/samber/lo"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG returns the figure as one svg element, which also stands as a file. It has no ids, style sheets or
// scripts, so a page may hold any number of them, and it takes the width of its container.
func (f Figure) SVG() []byte {
	var drawn strings.Builder
	canvas := vgsvg.New(f.Max.X, f.Max.Y)
	_ = f.record.ReplayOn(canvas) // it fails only for a font that is not built in
	_, _ = canvas.WriteTo(&drawn)
	_, body, _ := strings.Cut(strings.TrimSuffix(drawn.String(), "</svg>\n"), `xlink">`) // after the library's own svg tag
	// The library names one font for each text, and no other to fall back on.
	body = strings.ReplaceAll(body, `style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `style="`)
	out := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.1f %.1f" role="img" aria-label="%s"`+
		` font-family="Liberation Sans,Arial,Helvetica,sans-serif"><rect width="100%%" height="100%%" fill="#fff"/>`, f.Max.X, f.Max.Y, html.EscapeString(f.Title))
	pieces := strings.SplitAfter(body, "<text ")
	for i, t := range f.texts() {
		// A fixed length keeps the layout where a browser has none of the fonts, and uses a wider one.
		if out = append(out, pieces[i]...); !lostInPDF(t) {
			out = fmt.Appendf(out, `textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, width(t.String, t.Size))
		}
	}
	out = append(out, pieces[len(pieces)-1]...)
	for _, h := range f.hints {
		out = fmt.Appendf(out, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" opacity="0"><title>%s</title></rect>`,
			h.Min.X, f.Max.Y-h.Max.Y, h.Size().X, h.Size().Y, html.EscapeString(oneLine(h.text)))
	}
	return append(out, "</svg>\n"...)
}

func (d *drawing) texts() []*recorder.FillString {
	return lo.FilterMap(d.record.Actions, func(action recorder.Action, _ int) (*recorder.FillString, bool) {
		text, ok := action.(*recorder.FillString)
		return text, ok
	})
}
