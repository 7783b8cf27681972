package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

func scanName(i int) string { return fmt.Sprintf("scene%04d_00", i) }

// linkScans fills the folder tree with n scans whose files are links to those of one.
func linkScans(scan, tree string, n int) error {
	if scan == "" {
		return errors.New("give -scan, the folder of one ScanNet scan")
	}
	scan, err := filepath.Abs(scan)
	if err != nil {
		return err
	}
	files, err := os.ReadDir(scan)
	if err != nil {
		return err
	}
	for i := range n {
		dir := filepath.Join(tree, scanName(i))
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
		for _, f := range files {
			name := strings.Replace(f.Name(), filepath.Base(scan), scanName(i), 1)
			if err := os.Symlink(filepath.Join(scan, f.Name()), filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// linkWalks gives each of n scans a link to one folder of frames.
func linkWalks(frames, tree string, n int) error {
	if frames == "" {
		return errors.New("give -poses, the folder of the scan's frames")
	}
	frames, err := filepath.Abs(frames)
	err = cmp.Or(err, os.MkdirAll(tree, 0o750))
	for i := 0; i < n && err == nil; i++ {
		err = os.Symlink(frames, filepath.Join(tree, scanName(i)))
	}
	return err
}

// listTrainingScans writes the ids of the scans whose rooms no suite uses, for n copies of a table of scenes.
func listTrainingScans(table, to string, n int) error {
	d, err := dataset.Load([]string{table}, dataset.Options{})
	tested, suiteErr := probes.SuiteRooms()
	if err = cmp.Or(err, suiteErr); err != nil {
		return err
	}
	ids := lo.FilterMap(d.Scenes, func(s scene.Scene, _ int) (string, bool) { return s.ID, !slices.Contains(tested, s.RoomID()) })
	if err := os.WriteFile(to, []byte(strings.Join(ids, "\n")), 0o600); err != nil {
		return err
	}
	return copyRecords(to, to, n)
}

// copyRecords writes a JSON list or a JSONL file n times over. Copy k has scenek011 for scene0011,
// in the ids of scans and of questions alike, so it is about rooms of its own.
func copyRecords(from, to string, n int) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	text = bytes.TrimSpace(text)
	start, between, end := "", "\n", "\n"
	if inner, isList := bytes.CutPrefix(text, []byte("[")); isList {
		text, start, between, end = bytes.TrimSuffix(inner, []byte("]")), "[", ",", "]"
	}
	copies := lo.Times(n, func(k int) string { return strings.ReplaceAll(string(text), "scene0", fmt.Sprint("scene", k)) })
	return os.WriteFile(to, []byte(start+strings.Join(copies, between)+end), 0o600)
}

// tileScan writes one scan that holds n copies of another side by side, each with objects of its own.
func tileScan(from, to string, n int) error {
	const spacing = 8 // metres, which keeps the large cloud within what edit takes
	s, err := scannet.ReadScan(from)
	if err != nil {
		return err
	}
	tiled := scannet.Scan{ID: scanName(0), Type: s.Type}
	mesh, columns := s.Aligned(), int(math.Ceil(math.Sqrt(float64(n))))
	for k := range n {
		first, shift := len(tiled.Mesh.Points), pointcloud.Vec{float64(k % columns * spacing), float64(k / columns * spacing), 0}
		tiled.Mesh.Colors = append(tiled.Mesh.Colors, mesh.Colors...)
		for _, p := range mesh.Points {
			tiled.Mesh.Points = append(tiled.Mesh.Points, p.Add(shift))
		}
		for _, f := range mesh.Faces {
			tiled.Mesh.Faces = append(tiled.Mesh.Faces, [3]int{f[0] + first, f[1] + first, f[2] + first})
		}
		tiled.Segments = append(tiled.Segments, shifted(s.Segments, first)...) // a segment's id is one of its vertices
		for _, g := range s.Groups {
			g.ID, g.Segments = len(tiled.Groups), shifted(g.Segments, first)
			tiled.Groups = append(tiled.Groups, g)
		}
	}
	return scannet.WriteScan(to, &tiled)
}

func shifted(ids []int, by int) []int {
	return lists.Map(ids, func(id int) int { return id + by })
}
