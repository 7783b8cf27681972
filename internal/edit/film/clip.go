// Package film shows scans and their edits as posed frames, for the models that never open a mesh. It draws colour and
// depth along the real camera path or a generated walk, or paints a recolouring into the real photographs.
//
// A clip is a folder of frames in the posed_images layout. Poses take a camera to the frame of the objects' boxes.
package film

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
)

// Folder holds the clips within a folder of edited scans.
const Folder = "posed_images"

// A Clip describes a folder of frames that has been written.
type Clip struct {
	Dir          string
	Names        []string
	Poses        []mgl64.Mat4 // as written: Alignment takes them to the frame of the boxes
	Alignment    mgl64.Mat4
	Color, Depth dataset.Intrinsics
}

// A shutter returns a frame's two files.
type shutter func(f *dataset.Frame) (color, depth []byte, err error)

// names returns the frames' numbers in five digits. If they are not whole numbers that rise, it numbers them afresh.
func names(frames []dataset.Frame) []string {
	all, last := make([]string, len(frames)), -1
	for i, f := range frames {
		number, err := strconv.Atoi(f.Name)
		if err != nil || number <= last {
			return lo.Times(len(frames), func(i int) string { return fmt.Sprintf("%05d", i) })
		}
		all[i], last = fmt.Sprintf("%05d", number), number
	}
	return all
}

// write puts frames into dir, all with the cameras of the first. Poses are written as ScanNet's are, in the frame
// of the scan's file, and the alignment goes beside them.
func write(dir string, frames []dataset.Frame, alignment mgl64.Mat4, shoot shutter) (*Clip, error) {
	if math.Abs(alignment.Det()-1) > 1e-3 { // there is none, or it converts units, which a pose cannot
		alignment = mgl64.Ident4()
	}
	c := &Clip{Dir: dir, Names: names(frames), Alignment: alignment, Color: frames[0].Color, Depth: frames[0].Depth}
	c.Poses = lists.Map(frames, func(f dataset.Frame) mgl64.Mat4 { return alignment.Inv().Mul4(f.Pose) })
	if err := c.checkFolder(); err != nil {
		return nil, err
	}
	errs := make([]error, len(frames))
	parallel.On(parallel.CoresFor(max(c.Color.Width*c.Color.Height, c.Depth.Width*c.Depth.Height)), len(frames), func(i int) {
		color, depth, err := shoot(&frames[i])
		if errs[i] = err; err == nil { // the pose comes last, since it is what makes a frame
			errs[i] = cmp.Or(c.save(c.Names[i]+".jpg", color), c.save(c.Names[i]+".png", depth))
		}
		if errs[i] == nil {
			errs[i] = c.save(c.Names[i]+".txt", matrixText(c.Poses[i], "\n"))
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return c, cmp.Or(
		c.save("intrinsic.txt", matrixText(Matrix(c.Color), "\n")),
		c.save("depth_intrinsic.txt", matrixText(Matrix(c.Depth), "\n")),
		c.save(filepath.Base(dir)+".txt", append([]byte("axisAlignment = "), matrixText(alignment, " ")...)),
	)
}

// checkFolder refuses a folder that holds the scan or the frames that were read, or other frames, which would pass
// for part of the clip.
func (c *Clip) checkFolder() error {
	entries, _ := os.ReadDir(c.Dir) // writing reports what is wrong with the folder
	ours := slices.Sorted(slices.Values(c.Names))
	for _, entry := range entries {
		name, isPose := strings.CutSuffix(entry.Name(), ".txt")
		if err := fileio.CheckOutput(filepath.Join(c.Dir, entry.Name())); err != nil {
			return fmt.Errorf("%s: holds what the frames are made from; write them to another folder", c.Dir)
		}
		_, known := slices.BinarySearch(ours, name)
		if _, err := strconv.Atoi(name); isPose && err == nil && !known && name != filepath.Base(c.Dir) {
			return fmt.Errorf("%s: holds other frames already, such as %s; remove it, or write to another folder", c.Dir, name)
		}
	}
	return nil
}

func (c *Clip) save(name string, data []byte) error {
	return fileio.WriteFile(filepath.Join(c.Dir, name), fileio.Bytes(data))
}

// Matrix returns a camera as ScanNet's files give it.
func Matrix(k dataset.Intrinsics) mgl64.Mat4 {
	return mgl64.Mat4{k.Fx, 0, 0, 0, 0, k.Fy, 0, 0, k.Cx, k.Cy, 1, 0, 0, 0, 0, 1}
}

func matrixText(m mgl64.Mat4, between string) []byte {
	rows := make([]string, 4)
	for i := range rows {
		rows[i] = fmt.Sprintf("%.6f %.6f %.6f %.6f", m.At(i, 0), m.At(i, 1), m.At(i, 2), m.At(i, 3))
	}
	return []byte(strings.Join(rows, between) + "\n")
}

func encodeColor(picture image.Image) ([]byte, error) {
	var b bytes.Buffer
	err := jpeg.Encode(&b, picture, &jpeg.Options{Quality: 90})
	return b.Bytes(), err
}

// encodeDepth takes metres, and writes millimetres. What is too far for 16 bits becomes 0, which is no reading.
func encodeDepth(metres []float32, k dataset.Intrinsics) ([]byte, error) {
	grey := image.NewGray16(image.Rect(0, 0, k.Width, k.Height))
	for i, depth := range metres {
		if mm := depth*1000 + 0.5; mm < math.MaxUint16 {
			binary.BigEndian.PutUint16(grey.Pix[2*i:], uint16(mm))
		}
	}
	var b bytes.Buffer
	err := depthEncoder.Encode(&b, grey)
	return b.Bytes(), err
}

var depthEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &pngBuffers{}}

type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}

// Copy writes frames, of any layout, as a clip in dir. Each needs a photograph and depth.
func Copy(dir string, frames []dataset.Frame, alignment mgl64.Mat4) (*Clip, error) {
	return write(dir, frames, alignment, func(f *dataset.Frame) (color, depth []byte, err error) {
		if !sameSizes(f, &frames[0]) {
			return nil, nil, fmt.Errorf("%s: frames %s and %s differ in size, and a clip has one camera; give frames that were held one way up", dir, frames[0].Name, f.Name)
		}
		color, extension, err := f.ColorBytes()
		if err == nil && extension != ".jpg" {
			var picture image.Image
			if picture, err = f.ColorImage(); err == nil {
				color, err = encodeColor(picture)
			}
		}
		if err == nil {
			depth, err = sensorDepth(f)
		}
		return color, depth, err
	})
}

func sameSizes(a, b *dataset.Frame) bool {
	return a.Color.Width == b.Color.Width && a.Color.Height == b.Color.Height && a.Depth.Width == b.Depth.Width
}

func sensorDepth(f *dataset.Frame) ([]byte, error) {
	metres, err := f.DepthImage(nil)
	if err != nil {
		return nil, err
	}
	return encodeDepth(metres, f.Depth)
}
