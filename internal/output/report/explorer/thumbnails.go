package explorer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"slices"

	"github.com/samber/lo"
	"golang.org/x/image/draw"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
)

const (
	thumbnailSide  = 160 // pixels, along the longer side
	mostThumbnails = 600 // about 3 MB of the page
)

// An album holds the frames that failures name, as small JPEG files, by scene id and name.
type album struct {
	pictures map[string]map[string][]byte
	note     string
}

// newAlbum pictures the frames of the first failures, as far as the limit allows.
func newAlbum(c *catalog, o Options, limit int) (album, error) {
	a := album{pictures: map[string]map[string][]byte{}}
	wanted, named := c.frames(limit)
	switch {
	case named == 0:
		return a, nil
	case o.NoGeometry:
		a.note = "Frames are named, and not shown."
		return a, nil
	case len(o.Frames) == 0:
		a.note = "Give --frames to see the frames that these questions name."
		return a, nil
	}
	shown := 0
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		frames, err := findFrames(o.Frames, id, wanted[id])
		if err != nil {
			return a, err
		}
		pictures := make([][]byte, len(frames))
		parallel.For(len(frames), func(i int) { pictures[i] = thumbnail(&frames[i]) })
		a.pictures[id] = map[string][]byte{}
		for i, picture := range pictures {
			if picture != nil {
				a.pictures[id][frames[i].Name], shown = picture, shown+1
			}
		}
	}
	taken := lo.SumBy(slices.Collect(maps.Values(wanted)), func(names []string) int { return len(names) })
	a.note = fmt.Sprintf("Shown as thumbnails: %s of %s.", table.Count(shown), table.Plural(named, "frame"))
	if shown < taken {
		a.note += fmt.Sprintf(" The pictures of %s are not in --frames, or could not be read.", table.Count(taken-shown))
	}
	if taken < named {
		a.note += " Those of the later failures were left out " + overBudget + "."
	}
	return a, nil
}

// frames returns, by scene id, the frames of as many of the first questions as fit the limit, and counts those of all.
func (c *catalog) frames(limit int) (wanted map[string][]string, all int) {
	wanted = map[string][]string{}
	seen := map[[2]string]bool{}
	for _, q := range c.Questions {
		fresh := lists.Filter(lo.Uniq(q.Frames), func(name string) bool { return !seen[[2]string{q.Scene, name}] })
		for _, name := range fresh {
			seen[[2]string{q.Scene, name}] = true
		}
		if len(fresh) > 0 && len(seen) <= limit {
			wanted[q.Scene] = append(wanted[q.Scene], fresh...)
		}
	}
	return wanted, len(seen)
}

// findFrames returns the named frames of a scan, from the first folder that has the scan.
func findFrames(dirs []string, id string, names []string) ([]dataset.Frame, error) {
	frames, err := view.Source{Dirs: dirs}.Frames(id)
	if errors.Is(err, dataset.ErrNoFrames) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return lists.Filter(frames.List, func(f dataset.Frame) bool { return f.HasColor() && slices.Contains(names, f.Name) }), nil
}

// thumbnail returns nil where the picture cannot be read.
func thumbnail(f *dataset.Frame) []byte {
	picture, err := f.ColorImage()
	if err != nil {
		return nil
	}
	size := picture.Bounds().Size()
	small := size.Mul(thumbnailSide).Div(max(size.X, size.Y, thumbnailSide))
	// A filter over every pixel of a photograph would cost more than decoding it.
	var file bytes.Buffer
	if jpeg.Encode(&file, scaled(scaled(picture, small.Mul(2)), small), &jpeg.Options{Quality: 60}) != nil {
		return nil
	}
	return file.Bytes()
}

func scaled(picture image.Image, size image.Point) image.Image {
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(out, out.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	return out
}
