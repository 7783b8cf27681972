package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"
	"io"
	"os"
	"regexp"
	"strconv"

	"github.com/klauspost/compress/zlib"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// stored says where a frame's picture is. The zero value is no picture.
type stored struct {
	path         string
	offset, size int64 // within a .sens file; size is 0 for a file of its own
	packing      packing
	perMetre     float32 // of depth
}

type packing uint8

const (
	imageFile packing = iota // JPEG, PNG or PGM
	rawPixels                // three bytes a pixel, or little-endian depth
	zlibPixels
)

const millimetres = 1000

// HasColor reports whether the frame has a photograph.
func (f *Frame) HasColor() bool { return f.color.path != "" }

// HasDepth reports whether the frame has the sensor's depth.
func (f *Frame) HasDepth() bool { return f.depth.path != "" }

// ColorBytes returns the upright photograph as the contents of a file, with its extension: ".jpg" or ".png".
// They are the stored bytes, unless the picture has to be turned or was stored as bare pixels.
func (f *Frame) ColorBytes() (data []byte, extension string, err error) {
	if f.turns == 0 && f.color.packing == imageFile {
		if data, err = f.bytesOf(f.color, "photograph"); bytes.HasPrefix(data, []byte("\x89PNG")) {
			return data, ".png", err
		}
		return data, ".jpg", err
	}
	picture, err := f.ColorImage()
	if err != nil {
		return nil, "", err
	}
	var b bytes.Buffer
	err = png.Encode(&b, picture)
	return b.Bytes(), ".png", err
}

// ColorImage returns the upright photograph, whose size is that of [Frame.Color].
func (f *Frame) ColorImage() (image.Image, error) {
	data, err := f.bytesOf(f.color, "photograph")
	if err != nil {
		return nil, err
	}
	k := f.Color.turned((4 - f.turns) % 4)
	picture, err := decodeColor(data, f.color.packing, k)
	if err != nil {
		return nil, fileio.Errorf(f.color.path, 0, "the photograph of frame %s: %w; export the frames again", f.Name, err)
	}
	if f.turns == 0 {
		return picture, nil
	}
	upright := image.NewRGBA(image.Rect(0, 0, f.Color.Width, f.Color.Height))
	for y := range k.Height {
		for x := range k.Width {
			u, v := turnPixel(x, y, k.Width, k.Height, f.turns)
			upright.Set(u, v, picture.At(x, y))
		}
	}
	return upright, nil
}

// DepthImage returns the sensor's depth in metres along the camera's z, upright and row by row, at the size of
// [Frame.Depth]. It is 0 where there is no reading. The memory of buffer is reused if it is large enough.
func (f *Frame) DepthImage(buffer []float32) ([]float32, error) {
	data, err := f.bytesOf(f.depth, "depth")
	if err != nil {
		return nil, err
	}
	k := f.Depth.turned((4 - f.turns) % 4)
	pixels, highByte, err := decodeDepth(data, f.depth.packing, k)
	if err == nil && len(pixels) < 2*k.Width*k.Height {
		err = io.ErrUnexpectedEOF
	}
	if err == nil && f.depth.packing != imageFile && len(pixels) > 2*k.Width*k.Height {
		err = fmt.Errorf("it has more than the %dx%d pixels of its camera", k.Width, k.Height)
	}
	if err != nil {
		return nil, fileio.Errorf(f.depth.path, 0, "the depth of frame %s: %w; export the frames again", f.Name, err)
	}
	buffer = append(buffer[:0], make([]float32, k.Width*k.Height)...)
	for y := range k.Height {
		u, v := turnPixel(0, y, k.Width, k.Height, f.turns)
		nextU, nextV := turnPixel(1, y, k.Width, k.Height, f.turns)
		at, step, row := v*f.Depth.Width+u, (nextV-v)*f.Depth.Width+nextU-u, pixels[2*y*k.Width:][:2*k.Width]
		for x := 0; x < len(row); x, at = x+2, at+step {
			buffer[at] = float32(int32(row[x+highByte])<<8|int32(row[x+1-highByte])) / f.depth.perMetre
		}
	}
	return buffer, nil
}

// turnPixel returns where a pixel goes when its picture is turned clockwise.
func turnPixel(x, y, width, height, quarters int) (u, v int) {
	for range quarters {
		x, y, width, height = height-1-y, x, height, width
	}
	return x, y
}

func (f *Frame) bytesOf(s stored, what string) ([]byte, error) {
	switch {
	case s.path == "":
		return nil, fmt.Errorf("frame %s has a pose but no %s; give frames that were exported with their pictures", f.Name, what)
	case s.size == 0:
		return fileio.ReadBytes(s.path)
	}
	file, err := os.Open(s.path)
	if err != nil {
		return nil, fileio.OpenError(s.path, err)
	}
	defer file.Close()
	data := make([]byte, s.size)
	if _, err := file.ReadAt(data, s.offset); err != nil {
		return nil, fileio.Errorf(s.path, 0, "the %s of frame %s: %w; download the file again", what, f.Name, err)
	}
	return data, nil
}

func decodeColor(data []byte, p packing, k Intrinsics) (image.Image, error) {
	if p == imageFile {
		return decodeSized(data, k)
	}
	if len(data) != 3*k.Width*k.Height {
		return nil, fmt.Errorf("%d bytes are not %dx%d pixels", len(data), k.Width, k.Height)
	}
	picture := image.NewRGBA(image.Rect(0, 0, k.Width, k.Height))
	for i := range k.Width * k.Height {
		copy(picture.Pix[4*i:], data[3*i:3*i+3])
		picture.Pix[4*i+3] = 255
	}
	return picture, nil
}

// decodeDepth returns two bytes a pixel, and which of the two is the high one.
func decodeDepth(data []byte, p packing, k Intrinsics) (_ []byte, highByte int, _ error) {
	switch {
	case p == rawPixels:
		return data, 1, nil
	case p == zlibPixels:
		r, err := zlib.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, 0, err
		}
		pixels, err := io.ReadAll(io.LimitReader(r, int64(2*k.Width*k.Height+1)))
		return pixels, 1, err
	case pgmHeader.Match(data):
		size, start, err := pictureSize(data)
		if err == nil {
			err = checkSize(size, k)
		}
		return data[start:], 0, err
	}
	picture, err := decodeSized(data, k)
	if err != nil {
		return nil, 0, err
	}
	grey, ok := picture.(*image.Gray16)
	if !ok {
		return nil, 0, errors.New("it is not 16-bit grey")
	}
	return grey.Pix, 0, nil
}

// decodeSized checks a picture's size before any memory is spent on its pixels.
func decodeSized(data []byte, k Intrinsics) (image.Image, error) {
	size, _, err := pictureSize(data)
	if err == nil {
		err = checkSize(size, k)
	}
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

func checkSize(size image.Point, k Intrinsics) error {
	if size.X != k.Width || size.Y != k.Height {
		return fmt.Errorf("it is %dx%d, and its camera's pictures are %dx%d", size.X, size.Y, k.Width, k.Height)
	}
	return nil
}

// pgmHeader matches the start of a binary PGM file of 16-bit values.
var pgmHeader = regexp.MustCompile(`^P5(?:\s|#[^\n]*\n)+(\d{1,5})(?:\s|#[^\n]*\n)+(\d{1,5})(?:\s|#[^\n]*\n)+\d{4,5}\s`)

// pictureSize reads the size of a JPEG, PNG or PGM file. For the last, start is where its pixels are.
func pictureSize(data []byte) (size image.Point, start int, err error) {
	if m := pgmHeader.FindSubmatch(data); m != nil {
		size.X, _ = strconv.Atoi(string(m[1])) // five digits at most
		size.Y, _ = strconv.Atoi(string(m[2]))
		return size, len(m[0]), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	return image.Pt(config.Width, config.Height), 0, err
}
