package dataset

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// sensFile reads ScanNet's recordings. It goes from one frame's header to the next, and leaves the pictures on disk.
type sensFile struct{}

const (
	sensSuffix  = ".sens"
	sensVersion = 4

	// The limits that docs/frames.md states.
	maxSensName    = 1024
	maxSensFrames  = 1_000_000
	maxSensPicture = 64 << 20 // bytes
	maxPerMetre    = 1_000_000
)

// sensHeader follows the version and the sensor's name. Matrices are listed row by row.
type sensHeader struct {
	Color, _, Depth, _                               [16]float32 // each camera's intrinsics and extrinsics
	ColorCodec, DepthCodec                           int32
	ColorWidth, ColorHeight, DepthWidth, DepthHeight uint32
	PerMetre                                         float32
	Frames                                           uint64
}

// sensFrame comes before the bytes of a frame's two pictures.
type sensFrame struct {
	Pose                   [16]float32
	_, _                   uint64 // times
	ColorBytes, DepthBytes uint64
}

var (
	sensColorCodecs = map[int32]packing{0: rawPixels, 1: imageFile, 2: imageFile}
	sensDepthCodecs = map[int32]packing{0: rawPixels, 1: zlibPixels}
)

func (sensFile) holds(at place, id string) string {
	paths := at.files(sensSuffix)
	if own := filepath.Join(at.path, id+sensSuffix); slices.Contains(paths, own) {
		return own
	}
	if len(paths) == 1 {
		return paths[0]
	}
	return ""
}

func (sensFile) read(path string, w *walk) error {
	fileio.NoteInput(path)
	file, err := os.Open(path)
	if err != nil {
		return fileio.OpenError(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return fileio.OpenError(path, err)
	}
	return walkSensFrames(path, io.NewSectionReader(file, 0, info.Size()), w)
}

func walkSensFrames(path string, file *io.SectionReader, w *walk) error {
	first, count, err := readSensHeader(file)
	if err != nil {
		return fileio.Errorf(path, 0, "%w", err)
	}
	for i := range count {
		var h sensFrame
		err := binary.Read(file, binary.LittleEndian, &h)
		if err == nil && max(h.ColorBytes, h.DepthBytes) > maxSensPicture {
			return fileio.Errorf(path, 0, "frame %d claims a picture of over %d MB; download the file again", i, maxSensPicture>>20)
		}
		var end int64
		if err == nil {
			end, err = file.Seek(int64(h.ColorBytes+h.DepthBytes), io.SeekCurrent)
		}
		if err != nil || end > file.Size() {
			return fileio.Errorf(path, 0, "ends within frame %d of %d; download the file again", i, count)
		}
		f := first
		f.Name, f.Stored = fmt.Sprintf("%05d", i), mgl64.Mat4(widen(h.Pose)).Transpose()
		f.depth.offset, f.depth.size = end-int64(h.DepthBytes), int64(h.DepthBytes)
		f.color.offset, f.color.size = f.depth.offset-int64(h.ColorBytes), int64(h.ColorBytes)
		for _, s := range []*stored{&f.color, &f.depth} {
			if s.size > 0 {
				s.path = path
			}
		}
		if err := w.add(path, f); err != nil {
			return err
		}
	}
	return nil
}

// readSensHeader returns what all the frames share, and their number.
func readSensHeader(r io.Reader) (f Frame, count int, err error) {
	var start struct {
		Version   uint32
		NameBytes uint64
	}
	if binary.Read(r, binary.LittleEndian, &start) != nil || start.Version != sensVersion || start.NameBytes > maxSensName {
		return f, 0, fmt.Errorf("is not a .sens file of version %d; give one that is not compressed, or a folder of frames", sensVersion)
	}
	var h sensHeader
	if _, err := io.CopyN(io.Discard, r, int64(start.NameBytes)); err != nil || binary.Read(r, binary.LittleEndian, &h) != nil {
		return f, 0, errors.New("ends within its header; download the file again")
	}
	camera := func(m [16]float32, width, height uint32) Intrinsics {
		return Intrinsics{int(width), int(height), float64(m[0]), float64(m[5]), float64(m[2]), float64(m[6])}
	}
	f.Color, f.Depth = camera(h.Color, h.ColorWidth, h.ColorHeight), camera(h.Depth, h.DepthWidth, h.DepthHeight)
	colorPacking, knownColor := sensColorCodecs[h.ColorCodec]
	depthPacking, knownDepth := sensDepthCodecs[h.DepthCodec]
	f.color, f.depth = stored{packing: colorPacking}, stored{packing: depthPacking, perMetre: h.PerMetre}
	switch err := cmp.Or(f.Color.Validate(), f.Depth.Validate()); {
	case err != nil:
		return f, 0, fmt.Errorf("%w; download the file again", err)
	case !knownColor || !knownDepth:
		return f, 0, fmt.Errorf("has colour codec %d and depth codec %d, and only raw, PNG, JPEG and zlib are read; export it with SensReader", h.ColorCodec, h.DepthCodec)
	case !(h.PerMetre >= 1 && h.PerMetre <= maxPerMetre):
		return f, 0, fmt.Errorf("has a depth shift of %g; download the file again", h.PerMetre)
	case h.Frames > maxSensFrames:
		return f, 0, fmt.Errorf("claims %d frames, and the limit is %d; download the file again", h.Frames, maxSensFrames)
	}
	return f, int(h.Frames), nil
}

func widen(values [16]float32) (wide [16]float64) {
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}
