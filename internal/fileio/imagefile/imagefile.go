// Package imagefile finds pictures on disk, and checks that an edited one differs from its source.
package imagefile

import (
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"
	"os"
	"path/filepath"

	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// maxPixels bounds the memory that one picture takes.
const maxPixels = 64 << 20

// Find returns the absolute path of a picture in the first folder that has it, or "". The name may
// lack its extension, and must stay within the folder.
func Find(dirs []string, name string) string {
	if !filepath.IsLocal(name) {
		return ""
	}
	for _, dir := range dirs {
		for _, extension := range []string{"", ".jpg", ".png", ".jpeg", ".webp"} {
			if path, err := filepath.Abs(filepath.Join(dir, name+extension)); err == nil && isFile(path) {
				return path
			}
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Decode reads a PNG, JPEG or WebP file.
func Decode(path string) (image.Image, error) {
	fileio.NoteInput(path)
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // without the path, which the caller words
	}
	defer f.Close()
	size, _, err := image.DecodeConfig(f)
	if err != nil || size.Width*size.Height > maxPixels {
		return nil, errors.New("not a PNG, JPEG or WebP image of up to 64 megapixels")
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(f)
	return picture, err
}

// CheckEdited reports why the file at edited cannot be an edit of the one at source: it is no image,
// or it shows the same. A source of "" is not compared.
func CheckEdited(edited, source string) error {
	after, err := Decode(edited)
	if err != nil {
		return fmt.Errorf("the edited picture cannot be read: %w", err)
	}
	if source == "" {
		return nil
	}
	before, err := Decode(source)
	if err != nil {
		return fmt.Errorf("its source %s cannot be read: %w", source, err)
	}
	if same(before, after) {
		return errors.New("the edited picture is the same as its source")
	}
	return nil
}

// same reports whether two pictures have one size, and every block of 4 by 4 pixels the same mean
// colour to within 12 of 255. The slack is for a JPEG file that was only decoded and saved again.
func same(a, b image.Image) bool {
	if a.Bounds() != b.Bounds() {
		return false
	}
	const block, tolerance = 4, 12 << 8
	for top := a.Bounds().Min.Y; top < a.Bounds().Max.Y; top += block {
		for left := a.Bounds().Min.X; left < a.Bounds().Max.X; left += block {
			area := image.Rect(left, top, left+block, top+block).Intersect(a.Bounds())
			first, second := mean(a, area), mean(b, area)
			for k := range first {
				if max(first[k]-second[k], second[k]-first[k]) > tolerance {
					return false
				}
			}
		}
	}
	return true
}

// mean returns an area's mean red, green and blue, from 0 to 65,535.
func mean(picture image.Image, area image.Rectangle) [3]int {
	var red, green, blue int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			red, green, blue = red+int(r), green+int(g), blue+int(b)
		}
	}
	n := area.Dx() * area.Dy()
	return [3]int{red / n, green / n, blue / n}
}
