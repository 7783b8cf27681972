package views

import (
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Write draws the standard set for showing a room to a vision-language model: one picture from above,
// then four from inside, without boxes or labels. The files lie directly in
// outDir, named by [Scan.FileName].
func Write(source dataset.Scan, outDir string) (pngPaths []string, err error) {
	s, err := Read(source)
	if err != nil {
		return nil, err
	}
	shoot := Shoot{Output: filepath.Clean(outDir) + "/", Names: []string{"top", "inside"}, Style: Style{Size: DefaultSize}}
	_, pngPaths, err = shoot.Take(s)
	return pngPaths, err
}

// FileName returns a name such as "scene0011_00_top.png". Whatever the scan's id, it names no folder.
func (s *Scan) FileName(v View) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, s.Scene.ID+"_"+v.Name) + ".png"
}

// Save writes a picture as a PNG file, whole or not at all.
func Save(path string, picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return fileio.WriteFile(path, func(w io.Writer) error { return encoder.Encode(w, picture) })
}
