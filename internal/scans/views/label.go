package views

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// labeller writes labels on a picture, none over another.
type labeller struct {
	picture *image.RGBA
	face    font.Face
	height  int // of a label, in pixels
	taken   []image.Rectangle
	hidden  int // pixels under labels
}

func newLabeller(picture *image.RGBA) *labeller {
	size := max(11, float64(picture.Rect.Dx())/75)
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is built in
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	return &labeller{picture: picture, face: face, height: int(size * 1.35)}
}

// place writes text at the free spot nearest to a mark, with a line back to it. It writes nothing if
// there is no such spot within a few lines' height, or if labels already hide a tenth of the picture.
func (l *labeller) place(text string, m *mark) {
	pad, bounds, anchor, c := l.height/4, l.picture.Rect, m.anchor, m.color()
	if !m.highlighted && 10*l.hidden > bounds.Dx()*bounds.Dy() {
		return
	}
	size := image.Pt(font.MeasureString(l.face, text).Ceil()+2*pad, l.height)
	first := 0
	if m.pixels < size.X*size.Y {
		first = 2 // beside a small thing, not over it
	}
	for ring := first; ring < 8; ring++ {
		for spoke := range 8 {
			sin, cos := math.Sincos(float64(spoke) * math.Pi / 4)
			reach := float64(ring*l.height) * 0.6
			corner := anchor.Sub(size.Div(2)).Add(image.Pt(int(2*reach*sin), int(-reach*cos)))
			corner = image.Pt(max(0, min(corner.X, bounds.Dx()-size.X)), max(0, min(corner.Y, bounds.Dy()-size.Y)))
			area := image.Rectangle{corner, corner.Add(size)}
			if slices.ContainsFunc(l.taken, area.Inset(-1).Overlaps) {
				continue
			}
			l.leader(anchor, corner.Add(size.Div(2)), c)
			l.taken, l.hidden = append(l.taken, area), l.hidden+size.X*size.Y
			draw.Draw(l.picture, area, image.NewUniform(c), image.Point{}, draw.Src)
			pen := font.Drawer{Dst: l.picture, Src: image.White, Face: l.face, Dot: fixed.P(corner.X+pad, area.Max.Y-pad)}
			pen.DrawString(text)
			return
		}
	}
}

// leader draws a line that passes under the labels so far.
func (l *labeller) leader(from, to image.Point, c color.RGBA) {
	const steps = 200
	for i := range steps {
		at := from.Add(to.Sub(from).Mul(i).Div(steps))
		if !slices.ContainsFunc(l.taken, at.In) {
			dot(l.picture, float64(at.X), float64(at.Y), float64(l.height)/18, c)
		}
	}
}

// Sheet lays pictures of one size side by side, in rows, each under its name.
func Sheet(views []View, pictures []*image.RGBA) *image.RGBA {
	const gap = 6
	columns := int(math.Ceil(math.Sqrt(float64(len(pictures)))))
	rows, tile := (len(pictures)+columns-1)/columns, pictures[0].Rect.Size()
	caption := newLabeller(pictures[0])
	pitch := tile.Add(image.Pt(gap, gap+caption.height))
	sheet := image.NewRGBA(image.Rect(0, 0, columns*pitch.X-gap, rows*pitch.Y-gap))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	for i, p := range pictures {
		corner := image.Pt(i%columns*pitch.X, i/columns*pitch.Y+caption.height)
		draw.Draw(sheet, p.Rect.Add(corner), p, image.Point{}, draw.Src)
		pen := font.Drawer{Dst: sheet, Src: image.Black, Face: caption.face, Dot: fixed.P(corner.X+gap, corner.Y-caption.height/4)}
		pen.DrawString(views[i].Name)
	}
	return sheet
}
