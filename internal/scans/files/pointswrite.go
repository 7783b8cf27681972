package files

import (
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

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

// WritePoints writes rows as a .npy file.
func WritePoints(w io.Writer, rows [][6]float32) error {
	if err := writeHeader(w, "<f4", []int{len(rows), 6}); err != nil {
		return err
	}
	values := make([]float32, 0, 6*len(rows)) // encoding/binary is quick only for a flat slice
	for i := range rows {
		values = append(values, rows[i][:]...)
	}
	return binary.Write(w, binary.LittleEndian, values)
}

// SaveArray writes an array of one or two dimensions as a .npy file.
func SaveArray(path string, a pointcloud.TypedArray) error {
	dtype, data, err := a.Encode()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return fileio.WriteFile(path, func(w io.Writer) error {
		if err := writeHeader(w, "<"+dtype, a.Shape); err != nil {
			return err
		}
		_, err := w.Write(data)
		return err
	})
}

// writeHeader starts a .npy file. npyio, which reads them for us, writes a value at a time by reflection.
func writeHeader(w io.Writer, dtype string, shape []int) error {
	sizes := strings.Join(lists.Map(shape, strconv.Itoa), ", ")
	if len(shape) == 1 {
		sizes += ","
	}
	// Version 1.0. The header is padded to the 118 bytes that it claims, so that the values start at 128.
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", dtype, sizes)
	_, err := fmt.Fprintf(w, "\x93NUMPY\x01\x00\x76\x00%-117s\n", header)
	return err
}
