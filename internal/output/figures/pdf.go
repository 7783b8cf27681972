package figures

import (
	"bytes"
	"image/color"
	"math"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// PDF returns the figure as one page of vectors, cropped to it, with the font embedded. It carries a
// fixed date, so that the same figure gives the same bytes. It goes to fpdf directly, since gonum's
// vgpdf garbles any text but ASCII.
func (f Figure) PDF() ([]byte, error) {
	top := f.Max.Y.Points()
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: f.Max.X.Points(), Ht: top}})
	page.SetCreationDate(time.Unix(0, 0).UTC())
	page.SetModificationDate(time.Unix(0, 0).UTC())
	page.SetCatalogSort(true)
	page.SetTitle(printable(f.Title), true)
	// The library writes into the font's bytes as it makes the subset.
	page.AddUTF8FontFromBytes("LiberationSans", "", bytes.Clone(liberationsansregular.TTF))
	page.AddPage()
	page.SetLineWidth(pen.Width.Points())
	trace := func(path vg.Path, style string) {
		var corners []fpdf.PointType
		for _, step := range path {
			if x, y := step.Pos.X.Points(), top-step.Pos.Y.Points(); step.Type == vg.ArcComp {
				page.Circle(x, y, step.Radius.Points(), style) // the only arcs are discs
			} else if step.Type != vg.CloseComp {
				corners = append(corners, fpdf.PointType{X: x, Y: y})
			}
		}
		if len(corners) == 2 {
			page.Line(corners[0].X, corners[0].Y, corners[1].X, corners[1].Y)
		}
		page.Polygon(corners, style)
	}
	for _, action := range f.record.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			c := color.NRGBAModel.Convert(a.Color).(color.NRGBA)
			page.SetDrawColor(int(c.R), int(c.G), int(c.B))
			page.SetFillColor(int(c.R), int(c.G), int(c.B))
			page.SetAlpha(float64(c.A)/0xff, "Normal")
		case *recorder.Push:
			page.TransformBegin()
		case *recorder.Pop:
			page.TransformEnd()
		case *recorder.Rotate:
			page.TransformRotate(a.Angle*180/math.Pi, 0, top)
		case *recorder.Stroke:
			trace(a.Path, "D")
		case *recorder.Fill:
			trace(a.Path, "F")
		case *recorder.FillString:
			page.SetFont("LiberationSans", "", a.Size.Points())
			page.Text(a.Point.X.Points(), top-a.Point.Y.Points(), printable(a.String))
		}
	}
	var out bytes.Buffer
	err := page.Output(&out)
	return out.Bytes(), err
}

func lostInPDF(t *recorder.FillString) bool { return printable(t.String) != t.String }
