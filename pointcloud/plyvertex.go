package pointcloud

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// vertexLayout gives the positions, among an element's fields, of what a Mesh keeps.
type vertexLayout struct {
	xyz, rgb [3]int
	colored  bool
	splat    bool // rgb are a Gaussian splat's coefficients of degree 0, which also stay as properties
	others   []int
}

func layoutOf(e *element, want portion) (vertexLayout, error) {
	l := vertexLayout{colored: true}
	for k, axis := range []string{"x", "y", "z"} {
		if l.xyz[k] = e.find(axis); l.xyz[k] < 0 || e.fields[l.xyz[k]].isList() {
			return l, fmt.Errorf("element %q has no number named %q; a point needs x, y and z", e.name, axis)
		}
	}
	for k, channel := range []string{"red", "green", "blue"} {
		if l.rgb[k] = e.find(channel); l.rgb[k] < 0 {
			l.rgb[k] = e.find(channel[:1], "diffuse_"+channel)
		}
		l.colored = l.colored && l.rgb[k] >= 0 && !e.fields[l.rgb[k]].isList()
	}
	if dc := [3]int{e.find("f_dc_0"), e.find("f_dc_1"), e.find("f_dc_2")}; !l.colored &&
		!slices.ContainsFunc(dc[:], func(i int) bool { return i < 0 || e.fields[i].isList() }) {
		l.rgb, l.colored, l.splat = dc, true, true
	}
	for i, f := range e.fields {
		used := slices.Contains(l.xyz[:], i) || l.colored && !l.splat && slices.Contains(l.rgb[:], i)
		if want.visit == nil && !used && !f.isList() {
			l.others = append(l.others, i)
		}
	}
	return l, nil
}

// color returns a row's colour. A splat's is the fraction 1/2 + Y₀·f_dc, where Y₀ = 1/(2√π) is the constant spherical harmonic.
func (l *vertexLayout) color(row []float64) (rgb [3]float32) {
	for k, i := range l.rgb {
		if rgb[k] = float32(row[i]); l.splat {
			rgb[k] = float32(min(0.5+row[i]/(2*math.SqrtPi), 1))
		}
	}
	return rgb
}

// readVertices reads element e of a file of size bytes.
func (m *Mesh) readVertices(rows *rowReader, e *element, size int64, want portion) error {
	if e.count == 0 {
		return nil
	}
	l, err := layoutOf(e, want)
	if err != nil {
		return err
	}
	// Reserve no more than the file could fill. Past that, memory grows as rows arrive.
	room := int(min(int64(e.count), max(size, 0)/int64(e.rowBytes())))
	for _, i := range l.others {
		m.Properties = append(m.Properties, Property{e.fields[i].name, e.fields[i].value.name, make([]float64, 0, room)})
	}
	if rows.order == binary.LittleEndian && l.packed(e) {
		return m.readPacked(rows, e, room, want)
	}
	m.Points = make([]Vec, 0, room)
	var colors [][3]float32
	if l.colored {
		colors = make([][3]float32, 0, room)
	}
	err = rows.each(e, func() error {
		v := rows.values
		m.Points = append(m.Points, Vec{v[l.xyz[0]], v[l.xyz[1]], v[l.xyz[2]]})
		if l.colored {
			colors = append(colors, l.color(v))
		}
		for k, i := range l.others {
			m.Properties[k].Values = append(m.Properties[k].Values, v[i])
		}
		return nil
	})
	if err != nil {
		return err
	}
	if l.colored {
		m.addColors(colors, e.fields[l.rgb[0]].value)
	}
	if want.visit != nil {
		want.visit(m.Points, m.Colors)
	}
	return nil
}

// addColors brings colours of the given type to 0..255. Floating-point colours that stay within 1
// are fractions, and colours above 255 have 16 bits.
func (m *Mesh) addColors(colors [][3]float32, stored scalar) {
	var top float32
	for _, c := range colors {
		for _, v := range c {
			if v > top {
				top = v
			}
		}
	}
	scale := 1.0
	switch {
	case stored.kind == 'f' && top <= 1.001:
		scale = 255
	case top >= 256:
		scale = 1.0 / 257
	}
	m.Colors = slices.Grow(m.Colors, len(colors))
	for _, c := range colors {
		var rgb [3]uint8
		for k, v := range c {
			if v > 0 {
				rgb[k] = uint8(min(math.Round(float64(v)*scale), 255))
			}
		}
		m.Colors = append(m.Colors, rgb)
	}
}
