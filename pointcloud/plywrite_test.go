package pointcloud

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// randomMesh is larger than the reader's buffer, and has the extremes of every integer type.
func randomMesh() *Mesh {
	const n = 6000
	random := rand.New(rand.NewPCG(1, 2))
	m := new(Mesh)
	for range n {
		m.Points = append(m.Points, Vec{float64(random.Float32()), float64(-9 * random.Float32()), 0})
		m.Colors = append(m.Colors, [3]uint8{uint8(random.Int()), uint8(random.Int()), 7})
		m.Faces = append(m.Faces, [3]int{random.IntN(n), random.IntN(n), random.IntN(n)})
	}
	for kind, values := range map[string][]float64{
		"char": {-128, 127}, "uchar": {0, 255}, "short": {-32768, 32767}, "ushort": {0, 65535}, "int": {math.MinInt32, math.MaxInt32},
		"uint": {0, math.MaxUint32}, "int64": {-1 << 40, 1}, "uint64": {0, 1 << 50}, "float": {-0.5, 1 << 30}, "double": {0.1, -1e300},
	} {
		m.Properties = append(m.Properties, Property{"a_" + kind, kind, slices.Repeat(values, n/2)})
	}
	return m
}

func TestWritePLYReadsBack(t *testing.T) {
	far := &Mesh{Points: []Vec{{4500000.123, 1, 2}}}
	for _, m := range []*Mesh{randomMesh(), far, {}} {
		for _, encoding := range []Encoding{LittleEndian, BigEndian, ASCII} {
			var file bytes.Buffer
			if err := WritePLY(&file, m, encoding); err != nil {
				t.Fatal(err)
			}
			var got Mesh
			err := got.decode(bufio.NewReaderSize(bytes.NewReader(file.Bytes()), bufferBytes), -1, portion{faces: true})
			if err != nil || !reflect.DeepEqual(&got, m) {
				t.Errorf("%d points, encoding %d: differs, error %v", len(m.Points), encoding, err)
			}
			var streamed Mesh
			err = new(Mesh).decode(bufio.NewReaderSize(&file, bufferBytes), -1, portion{visit: streamed.gather})
			if err != nil || !reflect.DeepEqual(streamed, Mesh{Points: m.Points, Colors: m.Colors}) {
				t.Errorf("%d points, encoding %d: streamed points differ, error %v", len(m.Points), encoding, err)
			}
		}
	}
}

func TestWritePLYRefusesWhatItWouldGarble(t *testing.T) {
	one := []Vec{{}}
	for name, m := range map[string]Mesh{
		"colours":  {Points: one, Colors: make([][3]uint8, 2)},
		"face":     {Points: one, Faces: [][3]int{{0, 0, 1}}},
		"overflow": {Points: one, Properties: []Property{{"label", "uchar", []float64{256}}}},
		"name":     {Points: one, Properties: []Property{{"a b", "uchar", []float64{1}}}},
		"repeat":   {Points: one, Properties: []Property{{"x", "uchar", []float64{1}}}},
		"type":     {Points: one, Properties: []Property{{"a", "", []float64{1}}}},
	} {
		if WritePLY(io.Discard, &m, ASCII) == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
