package picture

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/image/draw"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
)

const (
	perSheet  = 16
	panelSide = 240 // pixels
	panelGap  = 2
)

func (o *Options) sheetPath(i int) string {
	return filepath.Join(o.Dir, fmt.Sprintf("contact_sheet_%03d.png", i+1))
}

// writeSheets shows each edit of the folder that has been made, before and after, and returns the number of sheets.
func (o *Options) writeSheets(jobs []Job) (int, error) {
	made := lists.Filter(jobs, func(j Job) bool { return j.Refused == "" && o.exists(&j) })
	sheets := slices.Collect(slices.Chunk(made, perSheet))
	errs := make([]error, len(sheets))
	parallel.For(len(sheets), func(i int) {
		captions := lists.Map(sheets[i], func(j Job) views.View { return views.View{Name: j.Output + "  " + j.instruction()} })
		sheet := views.Sheet(captions, lists.Map(sheets[i], o.beforeAndAfter))
		errs[i] = fileio.UpdateFile(o.sheetPath(i), func(w io.Writer) error { return png.Encode(w, sheet) })
	})
	return len(sheets), errors.Join(errs...)
}

// beforeAndAfter shows the surroundings of the box twice. A picture that cannot be read leaves its panel blank.
func (o *Options) beforeAndAfter(j Job) *image.RGBA {
	tile := image.NewRGBA(image.Rect(0, 0, 2*panelSide+panelGap, panelSide))
	draw.Draw(tile, tile.Rect, image.White, image.Point{}, draw.Src)
	var source, shown image.Rectangle
	for i, path := range []string{imagefile.Find(o.Images, j.Image), filepath.Join(o.Dir, j.Output)} {
		picture, err := imagefile.Decode(path)
		if err != nil {
			continue
		}
		if source.Empty() {
			source, shown = picture.Bounds(), surroundings(j.Box.rect(), picture.Bounds())
		}
		if shown.Empty() {
			continue
		}
		size := picture.Bounds().Size() // an editor may have changed it
		scaled := func(p image.Point) image.Point { return image.Pt(p.X*size.X/source.Dx(), p.Y*size.Y/source.Dy()) }
		panel := image.Rectangle{Max: shown.Size().Mul(panelSide).Div(max(shown.Dx(), shown.Dy()))}.Add(image.Pt(i*(panelSide+panelGap), 0))
		draw.BiLinear.Scale(tile, panel, picture, image.Rectangle{scaled(shown.Min), scaled(shown.Max)}, draw.Src, nil)
	}
	return tile
}

// surroundings returns a square about a box, moved and then cut to lie within the whole.
func surroundings(box, whole image.Rectangle) image.Rectangle {
	side := max(2*box.Dx(), 2*box.Dy(), whole.Dx()/3)
	corner := box.Min.Add(box.Max).Sub(image.Pt(side, side)).Div(2)
	corner = image.Pt(max(0, min(corner.X, whole.Dx()-side)), max(0, min(corner.Y, whole.Dy()-side)))
	return image.Rect(0, 0, side, side).Add(corner).Intersect(whole)
}
