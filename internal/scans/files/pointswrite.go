package files

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// SavePoints writes a cloud as a .npy file, and returns the number of rows. If sample is above 0, it
// draws exactly so many points, which repeat only if the cloud has fewer.
func SavePoints(path string, cloud *pointcloud.Mesh, sample int, seed uint64) (int, error) {
	rows := PointRows(cloud)
	if sample > 0 {
		rows = seeded.Fill(seeded.Rand(seed, "points"), rows, sample)
	}
	return len(rows), fileio.WriteFile(path, func(w io.Writer) error { return WritePoints(w, rows) })
}

// PointRows returns x, y, z, red, green and blue for each point. Missing colours are 0.
func PointRows(cloud *pointcloud.Mesh) [][6]float32 {
	rows := lists.Map(cloud.Points, func(p pointcloud.Vec) [6]float32 { return [6]float32{float32(p[0]), float32(p[1]), float32(p[2])} })
	for i, c := range cloud.Colors {
		rows[i][3], rows[i][4], rows[i][5] = float32(c[0]), float32(c[1]), float32(c[2])
	}
	return rows
}

// WritePoints writes rows as a .npy file. npyio, which reads them for us, writes a value at a time by reflection.
func WritePoints(w io.Writer, rows [][6]float32) error {
	// Version 1.0. The header is padded to the 118 bytes that it claims, so that the values start at 128.
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, 6), }", len(rows))
	if _, err := fmt.Fprintf(w, "\x93NUMPY\x01\x00\x76\x00%-117s\n", header); err != nil {
		return err
	}
	values := make([]float32, 0, 6*len(rows)) // encoding/binary is quick only for a flat slice
	for i := range rows {
		values = append(values, rows[i][:]...)
	}
	return binary.Write(w, binary.LittleEndian, values)
}
