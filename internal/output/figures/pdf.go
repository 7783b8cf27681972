package figures

import (
	"bytes"
	"fmt"
	"image/color"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

type pdfPage struct{ *fpdf.Fpdf }

// PDF returns the figure as one page of vectors, cropped to it, with the font embedded. It carries a
// fixed date, so that the same figure gives the same bytes.
func (f Figure) PDF() ([]byte, error) {
	page := pdfPage{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: f.size.X.Points(), Ht: f.size.Y.Points()}})}
	epoch := time.Unix(0, 0).UTC()
	page.SetCreationDate(epoch)
	page.SetModificationDate(epoch)
	page.SetCatalogSort(true)
	page.SetTitle(printable(f.Title), true)
	// The library writes into the font's bytes as it makes the subset.
	page.AddUTF8FontFromBytes("LiberationSans", "", bytes.Clone(liberationsansregular.TTF))
	page.AddPage()
	page.SetFont("LiberationSans", "", tickSize.Points())
	page.SetLineWidth(lineWidth)
	page.SetTextColor(channels(ink))
	for _, m := range f.marks {
		m.pdf(page)
	}
	var out bytes.Buffer
	if err := page.Output(&out); err != nil {
		return nil, fmt.Errorf("figure %s: %w", f.Name, err)
	}
	return out.Bytes(), nil
}

func (l line) pdf(page pdfPage) {
	if l.dashed {
		page.SetDashPattern([]float64{3, 2}, 0)
		defer page.SetDashPattern(nil, 0)
	}
	page.SetDrawColor(channels(l.color))
	page.Line(l.from.X.Points(), l.from.Y.Points(), l.to.X.Points(), l.to.Y.Points())
}

func (x box) pdf(page pdfPage) {
	page.SetFillColor(channels(x.color))
	page.Rect(x.Min.X.Points(), x.Min.Y.Points(), x.Size().X.Points(), x.Size().Y.Points(), "F")
}

func (d disc) pdf(page pdfPage) {
	page.SetFillColor(channels(d.color))
	page.SetAlpha(discOpacity, "Normal")
	page.Circle(d.at.X.Points(), d.at.Y.Points(), d.radius.Points(), "F")
	page.SetAlpha(1, "Normal")
}

func (l label) pdf(page pdfPage) {
	text, x, y := printable(l.text), l.at.X.Points(), l.at.Y.Points()
	page.SetFontSize(l.size.Points())
	if l.angle != 0 {
		page.TransformBegin()
		page.TransformRotate(l.angle, x, y)
		defer page.TransformEnd()
	}
	page.Text(x-float64(l.anchor)*page.GetStringWidth(text), y+baseline*l.size.Points(), text)
}

func channels(c color.RGBA) (r, g, b int) { return int(c.R), int(c.G), int(c.B) }
