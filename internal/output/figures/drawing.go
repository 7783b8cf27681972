package figures

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// A drawing is a list of marks, painted in order on white. Lengths are in points, from the top left.
type drawing struct {
	size  vg.Point
	marks []mark
}

// A mark is one element of a drawing, in each of the two formats.
type mark interface {
	svg(*strings.Builder)
	pdf(pdfPage)
}

type line struct {
	from, to vg.Point
	color    color.RGBA
	dashed   bool
}

type box struct {
	vg.Rectangle
	color color.RGBA
	hint  string // shown under the pointer
}

// A disc is translucent, so that discs on top of each other all show.
type disc struct {
	at     vg.Point
	radius vg.Length
	color  color.RGBA
	hint   string
}

type label struct {
	text   string
	at     vg.Point // on the text's middle line
	size   vg.Length
	anchor anchor
	angle  float64 // in degrees, anticlockwise about at
}

// An anchor is the share of a label's width that comes before its position.
type anchor float64

const (
	start  anchor = 0
	middle anchor = 0.5
	end    anchor = 1
)

const (
	titleSize vg.Length = 9 // of an axis
	tickSize  vg.Length = 8
	noteSize  vg.Length = 7

	lineWidth   = 0.6
	discOpacity = 0.6
	// baseline is how far a text's baseline lies below its middle line, in ems.
	baseline = 0.35
)

// Blue and vermilion are from Okabe and Ito's palette, which colour-blind readers can tell apart.
var (
	blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	ink       = color.RGBA{0x22, 0x22, 0x22, 0xff}
	grey      = color.RGBA{0x99, 0x99, 0x99, 0xff}
	faint     = color.RGBA{0xe8, 0xe8, 0xe8, 0xff}
)

func (d *drawing) add(marks ...mark) { d.marks = append(d.marks, marks...) }

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func rect(x, y, width, height vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: pt(x, y), Max: pt(x+width, y+height)}
}

// oneLine makes users' text valid UTF-8 on one line, without the characters that XML forbids.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
	}), " ")
}
