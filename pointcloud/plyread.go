package pointcloud

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// ReadPLY reads a PLY file in any encoding, plain or gzip. Polygons are cut into fans of
// triangles. Vertex properties other than position and colour go to Properties; other elements,
// and lists on vertices, are checked and dropped. A file without vertices gives an empty Mesh.
func ReadPLY(path string) (*Mesh, error) { return readMesh(path, portion{faces: true}) }

// ReadPLYVertices is like [ReadPLY], but stops after the vertices and leaves Faces empty.
func ReadPLYVertices(path string) (*Mesh, error) { return readMesh(path, portion{}) }

// StreamPLY calls visit with the points and colours of a PLY file, in order and some at a time. Colours
// are empty or one per point, and both slices are reused. It is the fastest way to go through many
// files: one in the layout of ScanNet and most scanners is never held in memory.
func StreamPLY(path string, visit func(points []Vec, colors [][3]uint8)) error {
	_, err := readMesh(path, portion{visit: visit})
	return err
}

// portion says how much of a file is wanted.
type portion struct {
	faces bool
	visit func([]Vec, [][3]uint8) // if set, takes the points and colours, and nothing else is kept
}

func readMesh(path string, want portion) (*Mesh, error) {
	m := new(Mesh)
	if err := withInput(path, func(in *bufio.Reader, size int64) error { return m.decode(in, size, want) }); err != nil {
		return nil, err
	}
	return m, nil
}

// decode reads a PLY file of size bytes; size is -1 if unknown.
func (m *Mesh) decode(in *bufio.Reader, size int64, want portion) error {
	switch {
	case startsWith(in, "\xef\xbb\xbf"):
		skipped, _ := in.Discard(3) // cannot fail: the bytes are buffered
		size -= int64(skipped)
	case startsWith(in, "\xff\xfe"), startsWith(in, "\xfe\xff"):
		utf16 := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		in = bufio.NewReaderSize(utf16.Reader(in), bufferBytes)
	}
	h, err := readHeader(in)
	if err != nil {
		if h.lines > 0 {
			err = fmt.Errorf("line %d: %w", h.lines, err)
		}
		return err
	}
	vertex := slices.IndexFunc(h.elements, func(e element) bool { return strings.EqualFold(e.name, "vertex") })
	vertices := 0
	if vertex >= 0 {
		vertices = h.elements[vertex].count
	}
	// A file too short for its header is read on to the place where it ends, to name that place.
	short := size >= 0 && size < h.leastBytes()
	rows := newRowReader(in, h.encoding)
	for i := range h.elements {
		switch e := &h.elements[i]; {
		case i == vertex:
			err = m.readVertices(rows, e, size, want)
		case want.faces && e.corners() >= 0:
			err = rows.each(e, func() error { return m.addPolygon(rows.list, vertices) })
		case want.faces || i < vertex || short:
			err = rows.each(e, func() error { return nil })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leastBytes returns the least size of a whole file, given that a face has three corners or more.
func (h *header) leastBytes() int64 {
	total := int64(h.bytes)
	for _, e := range h.elements {
		row := e.rowBytes()
		if i := e.corners(); i >= 0 {
			row += 3 * e.fields[i].value.size
		}
		if h.encoding == ASCII {
			row = len(e.fields)
		}
		total += int64(e.count) * int64(row)
	}
	return total
}

// addPolygon adds a fan of triangles about the first corner.
func (m *Mesh) addPolygon(corners []float64, vertices int) error {
	for i, c := range corners {
		if !scalarInt.holds(c) || c < 0 || int(c) >= vertices {
			return fmt.Errorf("the face names vertex %v, but there are %d vertices; export the file again", c, vertices)
		}
		if i >= 2 {
			m.Faces = append(m.Faces, [3]int{int(corners[0]), int(corners[i-1]), int(c)})
		}
	}
	return nil
}
