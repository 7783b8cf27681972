package views

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// A Shoot says which pictures to take of a scan, and where they go.
type Shoot struct {
	// Output is a .png file, which gets one picture or a contact sheet, or else a folder.
	Output string
	// Names are of [Names], "inside" or "all". The default is the dollhouse for a file and all for a folder.
	Names  []string
	Focus  *int               // in place of Names, a close view of the object with this id
	Camera *pointcloud.Camera // or one from this camera
	Style  Style
}

func (sh *Shoot) toFile() bool { return strings.EqualFold(filepath.Ext(sh.Output), ".png") }

// Check finds what is wrong with the shoot before any scan is read.
func (sh *Shoot) Check() error {
	if info, err := os.Stat(sh.Output); sh.Output == "" || !sh.toFile() && filepath.Ext(sh.Output) != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("Shoot.Output %q: pictures are PNG; end a file's name with .png, or a folder's with /", sh.Output)
	}
	for _, name := range sh.Names {
		if name != "all" && name != "inside" && !slices.Contains(Names, name) {
			return fmt.Errorf("unknown view %q; choose from %s, inside, all", name, strings.Join(Names, ", "))
		}
	}
	if sh.Camera != nil {
		return sh.Camera.Validate()
	}
	return nil
}

func (sh *Shoot) views(s *Scan) ([]View, error) {
	names := sh.Names
	switch {
	case sh.Camera != nil:
		return []View{{Name: "camera", Camera: *sh.Camera}}, nil
	case sh.Focus != nil:
		v, err := s.Focus(*sh.Focus, sh.Style.Size)
		return []View{v}, err
	case len(names) == 0 && sh.toFile():
		names = []string{"dollhouse"}
	case len(names) == 0:
		names = []string{"all"}
	}
	return slices.DeleteFunc(s.Views(sh.Style.Size), func(v View) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return name == "all" || strings.HasPrefix(v.Name, name) })
	}), nil
}

// Take draws the pictures, and writes them once all are drawn. It returns the views and the files.
func (sh *Shoot) Take(s *Scan) (chosen []View, paths []string, err error) {
	if chosen, err = sh.views(s); err != nil {
		return nil, nil, err
	}
	pictures := make([]*image.RGBA, len(chosen))
	for i, v := range chosen {
		if pictures[i], err = s.Draw(v.Camera, sh.Style); err != nil {
			return nil, nil, err
		}
	}
	if sh.toFile() && len(pictures) > 1 {
		pictures = []*image.RGBA{Sheet(chosen, pictures)}
	}
	for i, picture := range pictures {
		path := sh.Output
		if !sh.toFile() {
			path = filepath.Join(path, s.FileName(chosen[i]))
		}
		if err := Save(path, picture); err != nil {
			return nil, nil, err
		}
		paths = append(paths, path)
	}
	return chosen, paths, nil
}

// MaxSide is the most pixels on a side of a picture that is drawn.
const MaxSide = 4096

// ParseSize reads a picture's size in pixels: "WIDTHxHEIGHT", or the width alone for 4:3.
func ParseSize(text string) (image.Point, error) {
	w, h, both := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(w) // what is not a number fails the range below
	height := width * 3 / 4
	if both {
		height, _ = strconv.Atoi(h)
	}
	if min(width, height) < 16 || max(width, height) > MaxSide {
		return image.Point{}, fmt.Errorf("give WIDTHxHEIGHT, each from 16 to %d", MaxSide)
	}
	return image.Pt(width, height), nil
}
