package meshedit

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scannet"
)

// Remove takes an object out of the scan. It leaves the hole open.
func Remove(scan *scannet.Scan, id int) (*Result, error) {
	at, err := findGroup(scan, id)
	if err != nil {
		return nil, err
	}
	g := scan.Groups[at]
	s := *scan
	s.Mesh, s.Segments, s.Groups = pointcloud.Mesh{}, nil, slices.Delete(slices.Clone(s.Groups), at, at+1)
	index := make([]int, len(scan.Segments))
	for v, segment := range scan.Segments {
		if index[v] = -1; !slices.Contains(g.Segments, segment) {
			index[v] = len(s.Segments)
			s.Segments = append(s.Segments, segment)
			s.Mesh.Points = append(s.Mesh.Points, scan.Mesh.Points[v])
			if len(scan.Mesh.Colors) > 0 {
				s.Mesh.Colors = append(s.Mesh.Colors, scan.Mesh.Colors[v])
			}
		}
	}
	for _, f := range scan.Mesh.Faces {
		if f = [3]int{index[f[0]], index[f[1]], index[f[2]]}; min(f[0], f[1], f[2]) >= 0 {
			s.Mesh.Faces = append(s.Mesh.Faces, f)
		}
	}
	return newResult(&s, fmt.Sprintf("remove %d (%s)", id, g.Label)), nil
}

// Move shifts an object by an offset. It has no test for collisions, so it refuses every move.
func Move(scan *scannet.Scan, id int, offset pointcloud.Vec) (*Result, error) {
	return nil, refuse("cannot tell whether object %d of %s is free to move by %v", id, scan.ID, offset)
}

// Swap replaces an object by one of the donor's. It has no test for collisions, so it refuses every swap.
func Swap(scan *scannet.Scan, id int, donor *scannet.Scan, donorID int) (*Result, error) {
	return nil, refuse("cannot tell whether object %d of %s fits the place of %d in %s", donorID, donor.ID, id, scan.ID)
}
