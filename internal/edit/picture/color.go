package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/relations"
)

// leastPainted is the share of a recoloured object that must have the new colour, or one near it.
const leastPainted = 0.7

// checkColor returns why the object in the mask does not have a colour, or "". Its median must have
// that very name. Shade moves single pixels to a neighbouring one.
func checkColor(sourcePath, picturePath, maskPath, name string) (refusal string, err error) {
	source, err := imagefile.Decode(sourcePath)
	if err != nil {
		return "", err
	}
	picture, err := imagefile.Decode(picturePath)
	if err != nil {
		return "", err
	}
	mask, err := imagefile.Decode(maskPath)
	if err != nil {
		return "", fmt.Errorf("its mask cannot be read: %w", err)
	}
	if mask.Bounds() != picture.Bounds() {
		return "", errors.New("its mask is of another size than the picture")
	}
	pixels := masked(picture, mask)
	if len(pixels) == 0 {
		return "", errors.New("its mask is empty")
	}
	painted := 0
	for _, rgb := range pixels {
		if vocab.Strict.Near(relations.NameColor(rgb), name) {
			painted++
		}
	}
	switch {
	case float64(painted) < leastPainted*float64(len(pixels)):
		return "too little of the object has the new colour", nil
	case relations.NameColor(median(pixels)) != name:
		return "the new colour does not measure as named", nil
	case source.Bounds() == mask.Bounds() && relations.NameColor(median(masked(source, mask))) == name:
		return "the object looked that colour already", nil
	}
	return "", nil
}

// masked returns the colours of the pixels at which the mask is light.
func masked(picture, mask image.Image) (pixels [][3]uint8) {
	for y := mask.Bounds().Min.Y; y < mask.Bounds().Max.Y; y++ {
		for x := mask.Bounds().Min.X; x < mask.Bounds().Max.X; x++ {
			if light, _, _, _ := color.GrayModel.Convert(mask.At(x, y)).RGBA(); light >= 0x8000 {
				r, g, b, _ := picture.At(x, y).RGBA()
				pixels = append(pixels, [3]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)})
			}
		}
	}
	return pixels
}

func median(pixels [][3]uint8) (rgb [3]uint8) {
	values := make([]uint8, len(pixels))
	for channel := range rgb {
		for i := range pixels {
			values[i] = pixels[i][channel]
		}
		slices.Sort(values)
		rgb[channel] = values[len(values)/2]
	}
	return rgb
}
