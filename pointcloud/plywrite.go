package pointcloud

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// WritePLY writes the mesh. Positions are floats, or doubles if a float would move some point by
// more than 0.01 mm.
func WritePLY(w io.Writer, m *Mesh, encoding Encoding) error {
	if encoding < LittleEndian || encoding > ASCII {
		return fmt.Errorf("unknown PLY encoding %d", encoding)
	}
	vertex, err := m.vertexElement()
	if err != nil {
		return err
	}
	out := rowWriter{out: bufio.NewWriterSize(w, bufferBytes)}
	switch encoding {
	case LittleEndian:
		out.order = binary.LittleEndian
	case BigEndian:
		out.order = binary.BigEndian
	}
	fmt.Fprintf(out.out, "ply\nformat %s 1.0\ncomment sceneprobe v1\nelement vertex %d\n", encodingNames[encoding], len(m.Points))
	for _, f := range vertex.fields {
		fmt.Fprintf(out.out, "property %s %s\n", f.value.name, f.name)
	}
	fmt.Fprintf(out.out, "element face %d\nproperty list uchar int vertex_indices\nend_header\n", len(m.Faces))
	var values []float64
	for i, p := range m.Points {
		values = append(values[:0], p[:]...)
		if len(m.Colors) > 0 {
			c := m.Colors[i]
			values = append(values, float64(c[0]), float64(c[1]), float64(c[2]))
		}
		for _, property := range m.Properties {
			values = append(values, property.Values[i])
		}
		out.write(vertex.fields, values...)
	}
	triangle := []field{{value: scalarUchar}, {value: scalarInt}, {value: scalarInt}, {value: scalarInt}}
	for _, f := range m.Faces {
		out.write(triangle, 3, float64(f[0]), float64(f[1]), float64(f[2]))
	}
	return out.out.Flush()
}

// vertexElement declares the columns of the mesh, checking that each can hold its values.
func (m *Mesh) vertexElement() (element, error) {
	e := element{name: "vertex"}
	if err := m.check(); err != nil {
		return e, err
	}
	position := positionType(m.Points)
	for _, axis := range []string{"x", "y", "z"} {
		e.fields = append(e.fields, field{name: axis, value: position})
	}
	if len(m.Colors) > 0 {
		for _, channel := range []string{"red", "green", "blue"} {
			e.fields = append(e.fields, field{name: channel, value: scalarUchar})
		}
	}
	for _, p := range m.Properties {
		if words := strings.Fields(p.Name); len(words) != 1 || words[0] != p.Name {
			return e, fmt.Errorf("property name %q must be one word", p.Name)
		}
		if err := e.declare([]string{p.Type, p.Name}); err != nil {
			return e, err
		}
		stored := scalars[p.Type]
		for i, v := range p.Values {
			if !stored.holds(v) {
				return e, fmt.Errorf("property %q of point %d is %v, which is not a %s", p.Name, i, v, p.Type)
			}
		}
	}
	return e, nil
}

func positionType(points []Vec) scalar {
	for _, p := range points {
		for _, v := range p {
			if math.Abs(float64(float32(v))-v) > 1e-5 {
				return scalarDouble
			}
		}
	}
	return scalarFloat
}

type rowWriter struct {
	out   *bufio.Writer
	order binary.AppendByteOrder // nil for ASCII
}

func (w rowWriter) write(fields []field, values ...float64) {
	row := w.out.AvailableBuffer()
	for i, v := range values {
		switch s := fields[i].value; {
		case w.order != nil:
			row = s.encode(row, v, w.order)
		case s.kind == 'f':
			row = append(strconv.AppendFloat(row, v, 'g', -1, 8*s.size), ' ')
		default:
			row = append(strconv.AppendFloat(row, v, 'f', 0, 64), ' ')
		}
	}
	if w.order == nil {
		row[len(row)-1] = '\n'
	}
	_, _ = w.out.Write(row) // Flush reports the first error
}
