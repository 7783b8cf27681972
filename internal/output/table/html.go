package table

import (
	"html"
	"strings"

	"github.com/samber/lo"
)

// HTML is a fragment for a notebook, which brings its own style.
const HTML Format = "html"

func (t *Table) html() string {
	var out strings.Builder
	element := func(name, style, text string) {
		out.WriteString("<" + name + ` style="` + style + `">` + html.EscapeString(oneLine(text)) + "</" + name + ">")
	}
	out.WriteString(`<div class="tex2jax_ignore mathjax_ignore">`) // or a notebook would typeset what lies between dollars
	for _, sentence := range lo.Compact(t.Lead) {
		element("p", "font-weight:bold", sentence)
	}
	out.WriteString("<table>")
	if t.Title != "" {
		element("caption", "caption-side:top;text-align:left", t.Title)
	}
	numeric := t.numeric()
	for i, row := range t.grid(oneLine) {
		out.WriteString("\n<tr>")
		for j, cell := range row {
			element(lo.Ternary(i == 0 && t.Header != nil, "th", "td"), "text-align:"+lo.Ternary(numeric[j], "right", "left"), cell)
		}
		out.WriteString("</tr>")
	}
	out.WriteString("\n</table>")
	for _, note := range t.Notes {
		element("p", "font-size:smaller;margin:0", note)
	}
	return out.String() + "</div>\n"
}
