package pointcloud

import (
	"encoding/binary"
	"math"
	"slices"
)

// packedBytes is the length of what a packed row starts with: float x, y, z and uchar red, green, blue.
const packedBytes = 15

// packed reports whether rows are of one length, and start as most scanners write them.
func (l *vertexLayout) packed(e *element) bool {
	if !l.colored || l.xyz != [3]int{0, 1, 2} || l.rgb != [3]int{3, 4, 5} {
		return false
	}
	for k := range 3 {
		if e.fields[k].value != scalarFloat || e.fields[3+k].value != scalarUchar {
			return false
		}
	}
	return !slices.ContainsFunc(e.fields, field.isList)
}

// readPacked decodes packed little-endian rows straight from the input's buffer, with room reserved for
// so many. The mesh has a property for each further field, or none.
func (m *Mesh) readPacked(rows *rowReader, e *element, room int, want portion) error {
	if want.visit != nil {
		room = blockRows
	}
	m.Points, m.Colors = make([]Vec, 0, room), make([][3]uint8, 0, room)
	stride := e.rowBytes()
	done, err := rows.blocks(e.count, stride, func(block []byte) {
		kept, n := len(m.Points), len(block)/stride
		m.Points, m.Colors = slices.Grow(m.Points, n)[:kept+n], slices.Grow(m.Colors, n)[:kept+n]
		unpack(m.Points[kept:], m.Colors[kept:], block, stride)
		rest := block[packedBytes:]
		for i := range m.Properties {
			stored := e.fields[6+i].value
			m.Properties[i].Values = stored.appendEvery(m.Properties[i].Values, rest, stride, rows.order)
			rest = rest[stored.size:]
		}
		if want.visit != nil {
			want.visit(m.Points, m.Colors)
			m.Points, m.Colors = m.Points[:0], m.Colors[:0]
		}
	})
	if err != nil {
		return rowError(e, done, err)
	}
	return nil
}

func unpack(points []Vec, colors [][3]uint8, block []byte, stride int) {
	colors = colors[:len(points)]
	for i := range points {
		row, p := (*[packedBytes]byte)(block[i*stride:]), &points[i]
		p[0] = float64(math.Float32frombits(binary.LittleEndian.Uint32(row[0:])))
		p[1] = float64(math.Float32frombits(binary.LittleEndian.Uint32(row[4:])))
		p[2] = float64(math.Float32frombits(binary.LittleEndian.Uint32(row[8:])))
		colors[i] = [3]uint8(row[12:])
	}
}
